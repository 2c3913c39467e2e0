import type { Span } from "./types";

/** What a format knows about one paragraph. The spans are in order, and relative to `source`. */
export interface Paragraph {
  source: string;
  /** Markup, which vanishes, and things that are not prose, which leave a placeholder. */
  hidden?: readonly (Span & { text: string })[];
  bold?: readonly Span[];
}

/** A paragraph as it reads, and where each of its characters came from. */
export interface Prose {
  text: string;
  bold: Span[];
  /** Whether the source has a line break just before this offset. */
  startsLine: (offset: number) => boolean;
  toSource(span: Span): Span;
  fromSource(span: Span): Span;
}

/** Stands where code, maths or an address was, so that no name runs across it. */
export const PLACEHOLDER = "\ufffc";

const PLAIN = new Map(
  Object.entries({
    "-": "‐‑‒–—―−⁻",
    "'": "‘’′ʹ´",
    '"': "“”",
    "·": "•∙⋅・",
    "°": "º˚",
    "''": "″",
    "": "\u00ad\u200b\u200c\u200d\u2060\ufeff®™",
  }).flatMap(([plain, fancy]) => Array.from(fancy, (character) => [character, plain] as const)),
);

const plain = (character: string): string =>
  PLAIN.get(character) ?? character.normalize("NFKC").replace(/\s/g, " ");

export function toProse({ source, hidden = [], bold = [] }: Paragraph): Prose {
  let text = "";
  const starts: number[] = [];
  const ends: number[] = [];
  function write(piece: string, start: number, end: number): void {
    for (let unit = 0; unit < piece.length; unit++) {
      starts.push(start);
      ends.push(end);
    }
    text += piece;
  }

  for (let at = 0, next = 0, afterSpace = true; at < source.length;) {
    const start = at;
    let piece: string;
    if (next < hidden.length && hidden[next].start <= at) {
      piece = hidden[next].text && plain(hidden[next].text);
      at = Math.max(at, hidden[next++].end);
    } else if (source.charCodeAt(at) < 0x7f) {
      piece = source.charCodeAt(at) <= 0x20 ? " " : source[at];
      at++;
    } else {
      // A letter and its combining accents are one character, however the file stores them.
      const [character] = /^[^]\p{M}*/u.exec(source.slice(at, at + 8)) ?? [source[at]];
      piece = plain(character);
      at += character.length;
      if (/^\p{M}/u.test(character) && text) {
        text = text.slice(0, -1) + (text.slice(-1) + character).normalize("NFC")[0];
        ends[ends.length - 1] = at;
        continue;
      }
    }
    if (!piece || (piece === " " && afterSpace)) continue;
    if (
      piece === " " &&
      source[start] < " " &&
      /\S-$/.test(source.slice(Math.max(0, start - 2), start)) &&
      source[start] !== "\t"
    ) {
      // A name that is wrapped at one of its hyphens is still one word.
      afterSpace = true;
      continue;
    }
    afterSpace = piece === " ";
    write(piece, start, at);
  }

  const fromSource = ({ start, end }: Span): Span => ({
    start: firstAtLeast(starts, start),
    end: firstAtLeast(starts, end),
  });
  return {
    text,
    bold: bold.map(fromSource),
    fromSource,
    startsLine: (offset) =>
      text[offset - 1] === " " && source.slice(starts[offset - 1], starts[offset]).includes("\n"),
    toSource: ({ start, end }) => ({ start: starts[start], end: ends[end - 1] }),
  };
}

function firstAtLeast(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
