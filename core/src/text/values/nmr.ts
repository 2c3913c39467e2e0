import { conditionsIn } from "./conditions";
import { numberOf, Scanner, stated } from "./scanner";
import type { FoundSpectrum, Peak } from "./types";

const MASS_NUMBERS: Record<string, number | undefined> = {
  H: 1,
  C: 13,
  F: 19,
  P: 31,
  B: 11,
  N: 15,
  Si: 29,
  Se: 77,
  Sn: 119,
};
const DECOUPLING = String.raw`(?: ?[{(] ?(?:\d{1,2}[HFP],? ?)+[})])?`;
const CUE = new RegExp(
  String.raw`(?:(?<![\w.]|\d[ -])|(?<=[.,;]))(?:(\d{1,3}) ?-?([A-Z][a-z]?)|([HCFP]))${DECOUPLING}[ .-]{0,3}(?:NMR|nmr|N\.M\.R\.?|RMN|(?=\(\d+ ?MHz))|\bNMR|\bPMR|δ ?([HCFP])(?![a-zA-Z])`,
  "g",
);
const FILLER =
  /[ :;,=/.-]+|1H\b|13C\b|Î'|[δd∂σẟ] ?[HCFP]?(?![a-zA-Z])|δ?ppm\b|(?:delta|spectrum|spectra|data|in|at|shifts?|chemical|values?|J|Hz|TMS|major|minor|rotamers?|isomer|mixture|of|show(?:ed|s)|results|are|selected|from|the|isomers|(?:enol|keto) tautomer|was|as|follows|is|ext|int)\b/iy;
const CONDITION =
  /\d{2,4}(?:[.,]\d{1,3})? ?(?:M ?Hz|K\b|° ?C)|(?:\[D\d\]|[dD]\d-)?[A-Z(][\w()]{1,12}(?:-?[dD]\d?)?(?=[ ,;:])|[a-z]{5,12}-d\d?/y;
const SHIFT = String.raw`(?:[-+] ?)?\d{1,4}(?:\.\d{1,4}|,\d{1,2}(?![.\d])(?= ?[(-]))?`;
const PEAK = new RegExp(
  String.raw`(?:(?:[δd] ?[HCFP]? ?[=:]?|ca\.|~) ?)?(${SHIFT})(?: ?(?:-|~|to) ?(${SHIFT}))?(?!\.?\d)`,
  "y",
);
/** What shows that a number is not a shift. */
const NOT_A_SHIFT = / ?(?:[A-Z][a-z]?(?: ?[{(]\w+[})])?[ -]{0,3}(?:NMR|nmr)|M?Hz|m?g\b|mmol|%|°|\.\d)/y;
const SEPARATOR =
  /(?: ?ppm)?(?:[ ,;:&/)]|and\b|\.(?= ?-?\d+\.\d+(?: ?- ?\d+\.\d+)? ?\()|\.(?=,)|\.(?= \d{2,3}\.\d+,)|(?<=; )(?:Cq?|CH[23]?): )*/y;
/** Loose words in the middle of a list. */
const ASIDE = /[^.;:()δ]{1,30}\)?[,;] (?=-?\d+\.\d+(?: ?- ?\d+\.\d+)? ?\()/y;
const MULTIPLICITY =
  /^(?:(?:br|broad|b|app(?:arent)?|pseudo|v)[. -]{0,2})?(?:[sdtqmp]{1,5}|quint?(?:et)?|sext?(?:et)?|sept?(?:et)?|hept(?:et)?|h|singlet|doublet|triplet|quartet|multiplet|AB[qXd]?|br|broad)\.?(?: br\.?)?$/;
const LONGEST_HEADING = 140;

export function findNmr(text: string): FoundSpectrum[] {
  const spectra: FoundSpectrum[] = [];
  for (const cue of text.matchAll(CUE)) {
    if (cue.index < (spectra.at(-1)?.end ?? 0)) continue;
    const [, mass, symbol, bare, subscript] = cue as (string | undefined)[];
    const scanner = new Scanner(text, cue.index + cue[0].length);
    const heading = readHeading(scanner);
    const element =
      symbol ??
      bare ??
      subscript ??
      /δ ?([HCFP])\b|\b(?:1|13|19|31)([HCFP])\b/.exec(heading)?.slice(1).join("");
    const { peaks, end } = readPeaks(scanner, element);
    // In a discussion, "δH 7.26" is one signal among words and not a spectrum.
    const isList =
      peaks.length > (subscript ? 2 : element ? 0 : 1) ||
      (!!subscript && peaks.length > 0 && /MHz|CD/.test(heading));
    if (!isList) continue;
    const nucleus = element ?? (peaks.some(({ value }) => value[0] > 20) ? "C" : "H");
    const frequency = /(\d{2,4}(?:[.,]\d{1,3})?)[ -]?M? ?Hz/i.exec(
      text
        .slice(Math.max(0, cue.index - 10), cue.index)
        .replace(/.*[.;)] /, "")
        .replace(/(?<!M)Hz/, "") + heading,
    )?.[1];
    const type = `${(nucleus === "H" && mass !== "2" ? undefined : mass) ?? MASS_NUMBERS[nucleus] ?? ""}${nucleus} NMR`;
    spectra.push({
      type,
      peaks,
      ...conditionsIn(heading, type),
      ...stated({ frequency: frequency ? numberOf(frequency) : undefined }),
      text: text.slice(cue.index, end),
      start: cue.index,
      end,
    });
  }
  return spectra;
}

/** Everything between the name of the experiment and its first shift. */
function readHeading(scanner: Scanner): string {
  const start = scanner.at;
  const isNegative = (): boolean => !!scanner.sees(/- ?\d/y);
  while (
    scanner.at < start + LONGEST_HEADING &&
    !isNegative() &&
    !scanner.sees(/\. [A-Z]|(?:\d{1,2}[A-Z])?[ -]?NMR|and\b/y)
  ) {
    if (scanner.bracket() !== undefined) continue;
    if (scanner.take(/ ?[:;,=/)]| |\.(?!\d)|-(?! ?\d)/y)) continue;
    if (
      !(
        scanner.take(CONDITION) && !/^Table|^Fig/.test(scanner.text.slice(scanner.at - 6, scanner.at).trim())
      ) &&
      !scanner.take(FILLER)
    )
      break;
  }
  return scanner.text.slice(start, scanner.at);
}

function readPeaks(scanner: Scanner, element: string | undefined): { peaks: Peak[]; end: number } {
  const peaks: Peak[] = [];
  let end = scanner.at;
  for (;;) {
    const [, first, second] = (scanner.take(PEAK) ??
      (peaks.length > 1 && scanner.take(ASIDE) ? scanner.take(PEAK) : null) ??
      []) as (string | undefined)[];
    if (!first || scanner.sees(NOT_A_SHIFT)) break;
    const repeats = scanner.take(/ ?[×x*] ?(\d)(?![.\d])/y)?.[1];
    scanner.take(/ ?ppm/y);
    // A multiplicity may stand outside the bracket, or without one.
    const loose = scanner.take(/ ?(?:br )?[sdtqm]{1,3}\b(?!-)/y)?.[0].trim();
    scanner.take(/,(?= [([])/y);
    let details = scanner.bracket();
    if (loose) details = details ? `${loose}, ${details}` : loose;
    // Without a point or a bracket, a number after a list of shifts is something else.
    if (
      details === undefined &&
      !/[.,]/.test(first) &&
      (peaks.length
        ? peaks.some(({ value }) => value[0] % 1) && !scanner.sees(/, ?\d/y)
        : element === "H" || !scanner.sees(/, ?\d|\.|;|$/y))
    )
      break;
    for (
      let more;
      details !== undefined &&
      !scanner.sees(/ ?\((?:Fig|Table|see|Supp)/y) &&
      (more = scanner.bracket()) !== undefined;
    )
      details += `, ${more}`;
    const value = [first, ...(second ? [second] : [])].map(numberOf);
    peaks.push({
      value,
      ...stated({ count: repeats ? Number(repeats) : undefined }),
      ...(details && detailsOf(details, element ?? "H")),
    });
    end = scanner.at;
    scanner.take(SEPARATOR);
  }
  return { peaks, end };
}

/** "dd, J = 8.4, 2.4 Hz, 1H, ArH", in any order. */
export function detailsOf(details: string, element: string): Omit<Peak, "value"> {
  const coupling: number[] = [];
  const rest = details.replace(
    /(?:(?<![A-Za-z])\d?J[\w,'()-]{0,12}? ?[=≈~:]? ?|(?<![\w.])(?=[\d., and]{1,24}Hz))((?:\d{1,3}(?:\.\d{1,2})?(?! ?[HCFP](?!z))(?![.\d])(?: ?Hz)?(?: ?(?:[,;/&]|and| ) ?(?=\d))?){1,6})/g,
    (_, numbers: string) => {
      coupling.push(...(numbers.match(/[\d.]+/g) ?? []).map(Number));
      return ",";
    },
  );
  let [multiplicity, count]: [string?, number?] = [];
  const counted = new RegExp(String.raw`^(\d{1,3}(?:\.\d{1,2})?) ?[×x]? ?${element}(?![\w'-]|\(\d)\s*(.*)`);
  const words = rest
    .split(/[;,](?![\d])|[;,](?=\d+ ?H\b)|(?<=^[a-z]{1,4}) (?=\d+ ?H\b)/)
    .flatMap((written) => {
      let part = written.trim();
      const [, number, after = ""] = (count === undefined ? (counted.exec(part) ?? []) : []) as (
        string | undefined
      )[];
      if (number) [count, part] = [Number(number), after];
      if (!multiplicity && MULTIPLICITY.test(part)) [multiplicity, part] = [part, ""];
      return part && part !== "and" ? [part] : [];
    });
  return stated({ multiplicity, coupling, count, assignment: words.join(", ") });
}
