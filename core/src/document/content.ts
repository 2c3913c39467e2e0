import { PLACEHOLDER } from "../text/prose";
import { byPosition, within, type Span } from "../text/types";
import type { Content, ImageLink, SmilesCandidate } from "./blocks";
import { findBareSmiles, findTaggedSmiles } from "./smiles";

export type Hidden = Span & { text: string };

/** What a format's parser found in a block. */
export interface Markup {
  /** Code and images, in which nothing else is looked for. */
  opaque: Span[];
  hidden: Hidden[];
  bold: Span[];
  smiles: SmilesCandidate[];
  images: ImageLink[];
}

const NOT_PROSE =
  /\b(?:https?:\/\/|www\.)[^\s<>]*[^\s<>.,;:)]|\$\$[^$]+\$\$|(?<![\\\w$])\$[^\s$](?:[^$\n]{0,300}[^\s$])?\$(?!\d)/g;
const STYLE_TAG = /<\/?(?:sub|sup|i|b|em|strong)>/gi;
const BOLD_TAGS = /(?<=<(b|strong)>)[^<]{1,12}(?=<\/\1>)/gi;
/** A keystroke redoes one paragraph, so a longer one is cut where a line or a sentence ends. */
const LONG_PARAGRAPH = 6000;
const CUTS = [/[.!?] ?\r?\n/, /[a-z)]\. (?=[A-Z])/, /\s/];

export const noMarkup = (): Markup => ({ opaque: [], hidden: [], bold: [], smiles: [], images: [] });

/** `isTyped` says that the source is text as a person types it, in which SMILES, maths and tags may stand. */
export function contentOf(source: string, markup: Markup = noMarkup(), isTyped = true): Content {
  if (!isTyped)
    return {
      paragraphs: [{ offset: 0, source, hidden: markup.hidden, bold: markup.bold }],
      smiles: [],
      images: [],
    };
  const spansOf = (pattern: RegExp): Span[] =>
    [...source.matchAll(pattern)].map(({ 0: text, index }) => ({ start: index, end: index + text.length }));
  const tagged = findTaggedSmiles(source);
  const taken = disjoint([
    ...markup.opaque,
    ...markup.smiles,
    ...tagged.map(({ whole }) => whole),
    ...spansOf(NOT_PROSE),
  ]);
  const bare = findBareSmiles(source).filter(
    (smiles) => !taken.some((span) => span.start < smiles.end && smiles.start < span.end),
  );
  const hidden = disjoint([
    ...[...taken, ...bare].map(({ start, end }) => ({ start, end, text: PLACEHOLDER })),
    ...markup.hidden,
    ...spansOf(STYLE_TAG).map((span) => ({ ...span, text: "" })),
  ]);
  const bold = [...markup.bold, ...spansOf(BOLD_TAGS)];
  const paragraphs = pieces(source).map((piece) => {
    const inPiece = <T extends Span>(spans: readonly T[]): T[] =>
      spans
        .filter((span) => span.end > piece.start && span.start < piece.end)
        .map((span) => ({
          ...span,
          start: Math.max(0, span.start - piece.start),
          end: Math.min(span.end, piece.end) - piece.start,
        }));
    return {
      offset: piece.start,
      source: source.slice(piece.start, piece.end),
      hidden: inPiece(hidden),
      bold: inPiece(bold),
    };
  });
  const visibleTags = tagged.filter(({ whole }) => !markup.opaque.some((code) => within(whole, code)));
  return {
    paragraphs,
    smiles: [...markup.smiles, ...visibleTags.map(({ smiles }) => smiles), ...bare].sort(byPosition),
    images: markup.images,
  };
}

function disjoint<T extends Span>(spans: T[]): T[] {
  let reached = 0;
  return spans.sort(byPosition).filter(({ start, end }) => start >= reached && (reached = end));
}

function pieces(source: string): Span[] {
  if (source.length <= LONG_PARAGRAPH) return [{ start: 0, end: source.length }];
  const found: Span[] = [];
  for (let start = 0; start < source.length; start = found[found.length - 1].end) {
    const ahead = source.slice(start, start + LONG_PARAGRAPH);
    // Every line end is a cut, so that an edit moves no other; the other cuts must leave enough context.
    const cuts = CUTS.map((cut, rank) => {
      const from = rank ? LONG_PARAGRAPH / 2 : 0;
      const match = cut.exec(ahead.slice(from));
      return match ? from + match.index + match[0].length : undefined;
    });
    found.push({ start, end: start + (cuts.find(Boolean) ?? ahead.length) });
  }
  return found;
}
