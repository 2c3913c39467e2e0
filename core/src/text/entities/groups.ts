import type { Entity } from "../types";
import { useOf } from "./substances";
import { entityAt } from "./terms";

const RATIO = String.raw`(\d+(?:\.\d+)?(?: ?[:/] ?\d+(?:\.\d+)?)+)`;
const RATIO_AFTER = new RegExp(
  String.raw`^(?: mixture)?(?: ?[,=/] ?| )?(?:\(${RATIO}(?:[,;]? v/v)?\)|\(?${RATIO})`,
);
const RATIO_BEFORE = new RegExp(String.raw`${RATIO} (?:\(?v/v\)? )?(?:mixture of )?$`);
const PERCENT_BEFORE = /(?<![\d.-])(\d{1,2}(?:\.\d)?) ?% $/;
const GASES =
  /^(?:nitrogen|N2|argon|Ar|helium|hydrogen|H2|oxygen|O2|carbon monoxide|CO|CO2|carbon dioxide)$/i;

/** Solvents joined by slashes, colons or dashes: hexane/EtOAc 4:1, or 5% MeOH in DCM. */
export function findMixtures(text: string, names: readonly Entity[]): Entity[] {
  const mixtures: Entity[] = [];
  for (let first = 0, last = 0; first < names.length; first = ++last) {
    const before = text.slice(Math.max(0, names[first].start - 40), names[first].start);
    const [ratioBefore, percent] = /[\d%v)f] $/.test(before)
      ? [RATIO_BEFORE.exec(before), PERCENT_BEFORE.exec(before)]
      : [];
    const joins = (index: number): boolean => {
      const between = text.slice(names[index].end, names[index + 1].start);
      if (between === " in ") return !!percent && useOf(names[index].text) === "solvent";
      return /^ ?[-/:] ?$/.test(between) || (between === " and " && !!ratioBefore);
    };
    while (last + 1 < names.length && joins(last)) last++;
    if (last === first) continue;
    const components = names.slice(first, last + 1).map((name) => name.text);
    const after = RATIO_AFTER.exec(text.slice(names[last].end, names[last].end + 50)) as
      (string | undefined)[] | null;
    const share = components.length === 2 ? percent : undefined;
    const written = ratioBefore?.[1] ?? after?.[1] ?? after?.[2];
    const ratio =
      written?.split(/[:/]/).map(Number) ?? (share ? [Number(share[1]), 100 - Number(share[1])] : undefined);
    const hasRatio = ratio?.length === components.length;
    const start =
      names[first].start - (hasRatio ? ((ratioBefore ?? (written ? undefined : share))?.[0].length ?? 0) : 0);
    const end = names[last].end + (hasRatio && !ratioBefore ? (after?.[0]?.length ?? 0) : 0);
    mixtures.push({ ...entityAt(text, { start, end }, "mixture"), components, ...(hasRatio && { ratio }) });
  }
  return mixtures;
}

/** A gas that something is done under: "under argon", "a nitrogen atmosphere". */
export function findAtmospheres(text: string, names: readonly Entity[]): Entity[] {
  return names.flatMap((name) => {
    if (!GASES.test(name.text)) return [];
    const before = /(?:under|atmosphere of|stream of|balloon of|blanket of) (?:an? )?(?:dry )?$/i.exec(
      text.slice(Math.max(0, name.start - 24), name.start),
    );
    const after = /^(?: gas)? (?:atmosphere|blanket|balloon)/.exec(text.slice(name.end, name.end + 16));
    const span = { start: name.start - (before?.[0].length ?? 0), end: name.end + (after?.[0].length ?? 0) };
    return before || after ? [entityAt(text, span, "atmosphere")] : [];
  });
}
