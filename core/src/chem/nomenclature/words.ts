/** A substituent's name. One that has substituents or locants of its own needs brackets and "bis". */
export interface Prefix {
  text: string;
  isCompound: boolean;
}

const UNITS = ["", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona"];
const TENS = ["", "deca", "cosa", "triaconta", "tetraconta", "pentaconta", "hexaconta", "heptaconta"];
const IRREGULAR: Record<number, string | undefined> = {
  1: "",
  2: "di",
  11: "undeca",
  20: "icosa",
  21: "henicosa",
};

export const simple = (text: string): Prefix => ({ text, isCompound: false });
export const compound = (text: string): Prefix => ({ text, isCompound: true });

export const multiplier = (count: number): string =>
  IRREGULAR[count] ?? UNITS[count % 10] + (TENS.at(Math.floor(count / 10)) ?? "?");

export const chainStem = (length: number): string =>
  ["meth", "eth", "prop", "but"].at(length - 1) ?? multiplier(length).slice(0, -1);

/** Orders locants: N before 1 before 3a before 10. */
export const rankOf = (locant: string): number =>
  /^\d/.test(locant)
    ? parseInt(locant) + (/[a-z]$/.test(locant) ? locant.charCodeAt(locant.length - 1) - 96 : 0) / 30
    : -1;

export const inOrder = (locants: readonly string[]): string[] =>
  locants.toSorted((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b));

/** The items whose keys are lowest at the first point of difference. */
export function lowest<T>(items: readonly T[], keyOf: (item: T) => readonly number[]): T[] {
  let [best, kept]: [readonly number[] | undefined, T[]] = [undefined, []];
  for (const item of items) {
    const key = keyOf(item);
    const other = best;
    const at = other ? key.findIndex((value, index) => value !== other[index]) : 0;
    if (at < 0) kept.push(item);
    else if (!other || key[at] < other[at]) [best, kept] = [key, [item]];
  }
  return kept;
}

/** Brackets nest as {[( )]}, not counting those of stereodescriptors, fusions and added hydrogen. */
export function enclosed(text: string): string {
  const nesting = text.replace(/\((?:\d*[a-z]?[RSEZHrs],?)+\)|\[[\d.,']*-?[a-z,]{0,5}\]/g, "");
  let [depth, deepest, outermost] = [0, 0, ""];
  let kind = Number(/\(\d*[a-z]?[RSEZ]/.test(text));
  for (const character of nesting) {
    if (!depth) outermost = character;
    depth += "([{".includes(character) ? 1 : ")]}".includes(character) ? -1 : 0;
    if (depth > deepest || (depth && depth === deepest && outermost === "["))
      [deepest, kind] = [depth, ("([{".indexOf(outermost) + 1) % 3];
  }
  return "([{"[kind] + text + ")]}"[kind];
}

export const bracketed = ({ text, isCompound }: Prefix): string => (isCompound ? enclosed(text) : text);

/** Puts a hyphen between the two where the second starts with a locant. */
export const joined = (first: string, second: string): string =>
  first && !first.endsWith("-") && /^(?:[\dN]|tert-|\((?:\d+[a-z]?)?[RSEZ][,)])/.test(second)
    ? `${first}-${second}`
    : first + second;

export function multiplied({ text, isCompound }: Prefix, count: number): string {
  if (count === 1) return bracketed({ text, isCompound });
  if (isCompound) return (["bis", "tris"].at(count - 2) ?? `${multiplier(count)}kis`) + enclosed(text);
  return joined(multiplier(count), text);
}

export const alphabetical = ({ text }: Prefix): string =>
  text.replace(/tert-|\((?:\d*[a-z]?[RSEZrs],?)+\)|\d+[a-z]?|[^a-z]/g, "");

/** Like prefixes together, in alphabetical order. */
export function grouped<T extends { prefix: Prefix }>(items: readonly T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(item.prefix.text, [...(groups.get(item.prefix.text) ?? []), item]);
  return [...groups.values()].sort(([a], [b]) =>
    alphabetical(a.prefix).localeCompare(alphabetical(b.prefix)),
  );
}

/** "2,4-dichloro-N-methyl". Where there are no locants, brackets keep the prefixes apart. */
export function citedPrefixes(prefixes: readonly { locant?: string; prefix: Prefix }[]): string {
  return grouped(prefixes).reduce((text, group, index, groups) => {
    const locants = inOrder(group.flatMap(({ locant }) => locant ?? [])).join();
    const word = multiplied(group[0].prefix, group.length);
    if (locants) return joined(text, `${locants}-${word}`);
    const runsOn = index > 0 && !group[0].prefix.isCompound;
    // Without its brackets, the first would be read as part of the one before it.
    const isAfterLocant = index > 0 && !!groups[index - 1][0].locant;
    return joined(
      text,
      (runsOn && !/(?:fluor|chlor|brom|iod)o$/.test(word)) || (runsOn && isAfterLocant)
        ? enclosed(word)
        : word,
    );
  }, "");
}

/** Drops the final vowel of the first before a vowel, even with locants between. */
export function withEnding(name: string, ending: string): string {
  return (/^[\d,a-hH()-]*?-[aeiouy]|^[aeiouy]/.test(ending) ? name.replace(/e$/, "") : name) + ending;
}
