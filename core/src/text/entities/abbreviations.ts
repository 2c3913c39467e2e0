import type { Entity } from "../types";

/** What a document says an abbreviation means. `name` is absent when that is not a chemical. */
export interface Definition {
  short: string;
  name?: Pick<Entity, "text" | "type" | "confidence">;
}

const BRACKETED = / \(([^\s(),;]{2,12}|\d,\d-[^\s(),;]{1,8})[),;]/g;

/** Finds "long form (SHORT)", where the letters of the short form occur in order in the long one. */
export function findDefinitions(text: string, names: readonly Entity[]): Definition[] {
  const endingAt = new Map(names.map((name) => [name.end, name]));
  const definitions: Definition[] = [];
  for (const { 0: bracket, 1: short, index } of text.matchAll(BRACKETED)) {
    if (!/[A-Z]/.test(short) || /^(\d+[A-Za-z]?|[IVX]+[a-z]?)$/.test(short)) continue;
    const start = longFormStart(text, index, short);
    const name = endingAt.get(index);
    if (name && (start === undefined ? usesLettersOf(short, name.text) : start >= name.start)) {
      definitions.push({ short, name: { text: name.text, type: name.type, confidence: name.confidence } });
    } else if (
      start !== undefined &&
      /^[^\d]*\)$/.test(bracket) &&
      !name &&
      !names.some((other) => other.end > start && other.start < index)
    ) {
      definitions.push({ short });
    }
  }
  return [...new Map(definitions.map((definition) => [definition.short, definition])).values()];
}

export function capitalisedWords(text: string): string[] {
  const words = (text.match(/[^\s(),;./:]+/g) ?? []).filter(
    (word) => word.length < 30 && /.[A-Z]|^[A-Z](?:[^a-z]|[a-z]{1,2}$)/.test(word),
  );
  return [...new Set(words.flatMap((word) => [word, ...word.split("-")]))];
}

/** The method of Schwartz and Hearst (2003): match from the right, the first letter at a word's start. */
function longFormStart(text: string, end: number, short: string): number | undefined {
  const letters = short.toLowerCase().replace(/[^a-z]/g, "");
  const window = text.slice(Math.max(0, end - 120), end).toLowerCase();
  let at = window.length;
  for (let letter = letters.length - 1; letter >= 0; letter--) {
    do at = at > 0 ? window.lastIndexOf(letters[letter], at - 1) : -1;
    while (letter === 0 && at > 0 && /[a-z]/.test(window[at - 1]));
    if (at < 0) return undefined;
  }
  return window.slice(at).split(" ").length <= letters.length + 2 ? end - window.length + at : undefined;
}

/** DMAP and TEMPO shuffle the letters of their names. */
function usesLettersOf(short: string, name: string): boolean {
  const letters = short.toLowerCase().replace(/[^a-z]/g, "");
  return (
    letters.length > 1 &&
    name.length > 2 * short.length &&
    Array.from(letters).every((letter) => name.toLowerCase().includes(letter))
  );
}
