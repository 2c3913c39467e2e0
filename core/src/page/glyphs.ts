/** A PDF's run of text in one font. */
interface Item {
  str: string;
  fontName: string;
  height: number;
}

/** Where Word's Symbol font puts the signs that chemistry needs, in Unicode's private area. */
const SYMBOLS: Record<string, string | undefined> = {
  "\uf02d": "-",
  "\uf061": "α",
  "\uf062": "β",
  "\uf064": "δ",
  "\uf06c": "λ",
  "\uf06d": "μ",
  "\uf06e": "ν",
  "\uf0b0": "°",
  "\uf0b1": "±",
  "\uf0b4": "×",
};
const UNKNOWN = /^[\p{Cc}\p{Co}]$/u;
/** What a glyph without a meaning must be, from the text before it and after it. */
const GUESSES: [RegExp, RegExp, string][] = [
  [/\d$/, /^C\b/, "°"],
  [/\d$/, /^\d/, "±"],
  [/\b(?:cm|min|mol|m?[Lg]|[Ms])$/, /^[123]\b/, "-"],
  [/(?:)/, /^(?:u[oxe]|ex|av|ow)/, "fl"],
  [/[a-z]$/, /^(?!er\b|ware|ed\b|s\b)[a-z]{2}/, "fi"],
];

/**
 * Publishers' symbol fonts often have no Unicode. Their μ then reads as "m", which would make a value a
 * thousand times too large. A sign that cannot be guessed is marked, so that a number does not lose its minus.
 */
export function withSymbolsMended<T extends Item>(items: readonly T[]): T[] {
  const textFonts = new Set(
    items.filter(({ str }) => /[A-Za-z]{2}/.test(str)).map(({ fontName }) => fontName),
  );
  return items.map((item, index) => {
    const [before, after] = [index ? items[index - 1].str.trim() : "", items.at(index + 1)?.str.trim() ?? ""];
    const str = item.str.replace(/[\uf020-\uf0ff]/g, (glyph) => SYMBOLS[glyph] ?? glyph);
    if (str === "m" && !textFonts.has(item.fontName) && /^(?:mol|[MLlgms])\b/.test(after))
      return { ...item, str: "μ" };
    if (!UNKNOWN.test(str)) return { ...item, str };
    const isPower =
      after === "10" && (items.at(index + 2)?.height ?? Infinity) < 0.85 * items[index + 1].height;
    const guess = isPower
      ? "×"
      : GUESSES.find(([left, right]) => left.test(before) && right.test(after))?.[2];
    return { ...item, str: guess ?? (/^\d/.test(after) ? "\ufffd" : str) };
  });
}
