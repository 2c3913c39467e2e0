import { FORMULA } from "./mass";
import { numberOf, stated } from "./scanner";
import type { FoundProperty } from "./types";

const CUE =
  /\b(?:Anal(?:\.|ysis|ytical|\b)|[Ee]lement(?:al|ary) [Aa]nal|[Mm]icroanal|anal\.|[Cc]alc(?:ulate)?d?\.? for(?= C\d)|Found:? ?(?=C\b))/g;
const TOKEN =
  /([Cc]alc|[Rr]equire|[Tt]heor)|([Ff]ound|[Oo]bs)|(?<![A-Za-z\d])(Cl|Br|[CHNSOFPI])(?:[ ,:=%]{0,4})(\d{1,2}[.,]\d{1,2})(?!\d)%?(?: ?\((\d{1,2}[.,]\d{1,2})%?\))?/g;
const SOLVATE = /^(?: ?[·.×x*+] ?(?:\d+(?:[./]\d+)? ?)?[A-Z][A-Za-z\d]{1,10})*/;
const LONGEST = 330;

/** Per cent by element, calculated and found. */
export function findElementalAnalyses(text: string): FoundProperty[] {
  const analyses: FoundProperty[] = [];
  for (const { index: start } of text.matchAll(CUE)) {
    if (start < (analyses.at(-1)?.end ?? 0)) continue;
    const ahead = text.slice(start, start + LONGEST);
    const sets: Record<"calculated" | "found", Record<string, number>> = { calculated: {}, found: {} };
    let isAnnounced = false;
    let kind: keyof typeof sets = "calculated";
    let [first, end, announced] = [0, 0, kind as keyof typeof sets];
    for (const token of ahead.matchAll(TOKEN)) {
      const [written = "", isCalculated, isFound, element, number = "", second] = token as (
        string | undefined
      )[];
      if (token.index - end > (end ? 70 : 130)) break;
      if (!element) {
        // Numbers that come before any word, and then "calcd for", are the found ones.
        if (isCalculated && !isAnnounced && end) [sets.found, sets.calculated] = [sets.calculated, {}];
        isAnnounced = true;
        // In "found (calculated): C 21.64 (22.38)", the bracketed word is for the bracketed numbers.
        if (!/\($/.test(ahead.slice(0, token.index)) || end)
          announced = kind = isCalculated && !isFound ? "calculated" : "found";
        continue;
      }
      if (element in sets[kind]) kind = announced === "found" ? "calculated" : "found";
      if (element in sets[kind]) break;
      sets[kind][element] = numberOf(number);
      if (second) sets[kind === "found" ? "calculated" : "found"][element] = numberOf(second);
      [first, end] = [first || token.index, token.index + written.length];
    }
    if (
      Math.max(...Object.values(sets).map((set) => Object.keys(set).length)) < 2 ||
      /\d\.\d{4}/.test(ahead.slice(0, first))
    )
      continue;
    const formula = FORMULA.exec(ahead.slice(0, end));
    const solvate =
      formula &&
      SOLVATE.exec(ahead.slice(formula.index + formula[0].length))?.[0].replace(
        /\. ?(?:C|Calc\w*|Found|M[Wr])$/,
        "",
      );
    const filled = Object.fromEntries(Object.entries(sets).filter(([, set]) => Object.keys(set).length));
    const written =
      formula &&
      formula[0].replaceAll(" ", "") +
        (solvate ?? "").replace(/ ?(?:[·×x*+]|(?<!\d)\.|^\.) ?/g, "·").replaceAll(" ", "");
    analyses.push({
      type: "elementalAnalysis",
      value: [],
      unit: "%",
      ...stated({ formula: written ?? undefined }),
      ...filled,
      text: ahead.slice(0, end),
      start,
      end: start + end,
    });
  }
  return analyses;
}
