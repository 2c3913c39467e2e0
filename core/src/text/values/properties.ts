import { conditionsIn } from "./conditions";
import { isActivity, takeValue, unitIn, type PropertyKind } from "./kinds";
import { Scanner, stated } from "./scanner";
import type { FoundProperty } from "./types";

const FILLER =
  /[ :;,=]|\.(?! [A-Z])|T ?=|[°o] ?C\b|(?:of|was|is|were|are|at|values?|found|determined|measured|estimated|calculated|to be|being|equal to|as|only|in the range(?: of)?|between)\b/y;
const TARGET =
  /(?:against|for|on|towards?|at|in|vs\.?) (?:the )?((?:[A-Z]\. )?[A-Za-zα-ω\d][\wα-ω/+.-]{0,30}(?: [A-Za-zα-ω\d][\wα-ω/+-]{0,30}){0,3}?)(?= ?[,;()]|\.(?: |$)|$| (?:was|were|is|of|with|and|in|at|but|while|which|respectively)\b| ?[=:])/y;
const TARGET_BEFORE =
  /(?:\b(?:inhibit(?:ed|s|ors? of|ion of)|against|bound to|binds to|affinity (?:for|to)|towards?) (?:the )?((?:[A-Z]\. )?[\wα-ω/+-]{2,30}(?: [\wα-ω/+-]{1,30}){0,2}?)(?:,? with(?: an?)?| ?\()|[(;,] ?([A-Z][\wα-ω-]{1,15})) ?$/;
const PRESSURE = /\d[\d.,]*(?: ?- ?\d[\d.]*)? ?(?:mm ?(?:of )?Hg|mm\b|[Tt]orr|m?bar|[hk]?Pa)/;
const LITERATURE = /\b(?:[Ll]it(?:erature)?|[Rr]ef|[Rr]eported)\b\.?[^;()]{0,25}$/;
const LONGEST_LEAD = 70;

/** Values that follow their cue. Yields are found in yields.ts, since they also stand before it or without one. */
export function findProperties(text: string, kinds: readonly PropertyKind[]): FoundProperty[] {
  return kinds.flatMap((kind) =>
    kind.type === "yield" ? [] : [...text.matchAll(kind.cue)].flatMap((cue) => valuesAfter(text, cue, kind)),
  );
}

function valuesAfter(text: string, { 0: cue, index }: RegExpExecArray, kind: PropertyKind): FoundProperty[] {
  const before = text.slice(Math.max(0, index - 90), index);
  // After a number, "bp" counts base pairs.
  if ((cue === "bp" && /\d[ -]?$/.test(before)) || LITERATURE.test(before.replace(/\[[\d, -]*\]/g, "")))
    return [];
  const scanner = new Scanner(text, index + cue.length);
  let [target, asides]: [string | undefined, string] = [undefined, ""];
  const found: FoundProperty[] = [];
  while (scanner.at < index + LONGEST_LEAD && !found.length) {
    const start = scanner.at;
    const value = takeValue(scanner, kind, unitIn(text.slice(index, start), kind) ?? kind.bareUnit);
    const aside = value ? undefined : scanner.bracket();
    if (value) found.push({ ...value, start, end: scanner.at });
    else if (aside !== undefined) asides += ` ${aside}`;
    else if (isActivity(kind.type) && !target && scanner.sees(TARGET)) target = scanner.take(TARGET)?.[1];
    else if (!scanner.take(FILLER)) break;
  }
  if (!found.length) return isActivity(kind.type) ? listAfter(text, index + cue.length, kind) : [];
  const [first] = found;
  const decomposes = scanner.take(/\.?,? ?\(?(?:with )?dec(?:omp(?:osition|osed|\b)|\b)\.?\)?| ?\(d\)/y);
  if (decomposes) [first.end, first.text] = [scanner.at, first.text + decomposes[0]];
  scanner.take(/\.(?= \()/y);
  const after = scanner.bracket() ?? scanner.sees(/(?:\/| at | in | from )[^;,()]{1,40}/y)?.[0] ?? "";
  const details = `${asides} ${/^(?:[Ll]it|[Rr]ef)/.test(after) ? "" : after}`;
  scanner.take(/ /y);
  if (isActivity(kind.type))
    target ??=
      scanner.sees(TARGET)?.[1] ??
      TARGET_BEFORE.exec(before)?.slice(1).join("") ??
      (unitIn(`(${asides}`, kind) ? undefined : asides.trim());
  const warmth = kind.type === "rotation" ? /\d{2}(?:\.\d)?/.exec(cue.replace("589", ""))?.[0] : undefined;
  const { solvent, temperature } = conditionsIn(details, kind.type);
  return [
    {
      ...first,
      ...stated({
        solvent,
        temperature: warmth ? `${warmth} °C` : kind.units.includes("°C") ? undefined : temperature,
        target: /^(?:\d+|respectively|vitro|vivo)$/.test(target ?? "") ? undefined : target,
        pressure: kind.type === "boilingPoint" ? PRESSURE.exec(details)?.[0] : undefined,
        concentration:
          kind.type === "rotation" ? /\bc\.? ?[=:]? ?(\d+(?:[.,]\d+)?)/.exec(details)?.[1] : undefined,
      }),
    },
  ];
}

/** "IC50 values of 12, 30 and 45 nM", in which only the last has the unit. */
function listAfter(text: string, start: number, kind: PropertyKind): FoundProperty[] {
  const scanner = new Scanner(text, start);
  while (scanner.at < start + LONGEST_LEAD && scanner.take(FILLER));
  const found: FoundProperty[] = [];
  do {
    const from = scanner.at;
    const value = takeValue(scanner, kind, "");
    if (value) found.push({ ...value, start: from, end: scanner.at });
  } while (found.length && !found[found.length - 1].unit && scanner.take(/,? and |, /y));
  const unit = found.at(-1)?.unit;
  return unit ? found.map((value) => ({ ...value, unit })) : [];
}
