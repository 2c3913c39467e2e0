import { overlaps, type Correction, type Verdict } from "../text/corrections";
import type { Span } from "../text/types";

export const ANNOTATIONS_VERSION = 1;

/** A verdict with the words that it is about, and enough around them to find them again after edits. */
export type Annotation = Verdict & {
  text: string;
  before: string;
  after: string;
  start: number;
  /** How often the words were in the text. */
  occurrences: number;
};

/** A cell's `kekulens` metadata, or the file beside a note. */
export interface Annotations {
  version: number;
  annotations: Annotation[];
}

const CONTEXT = 32;
const LEAST_CONTEXT = 6;

export const sidecarOf = (path: string): string => `${path}.kekulens.json`;

/** Throws for what a later release wrote, so that it is not overwritten. */
export function readAnnotations(stored: unknown): Annotations {
  const { version = ANNOTATIONS_VERSION, annotations = [], ...rest } = (stored ?? {}) as Partial<Annotations>;
  if (version > ANNOTATIONS_VERSION)
    throw new Error(`its corrections have format version ${version}; update Kekulens to use them`);
  const isSound = (item: Partial<Annotation> | null): boolean =>
    [item?.text, item?.before, item?.after, item?.kind].every((field) => typeof field === "string") &&
    !!item?.text;
  if (!Array.isArray(annotations) || !annotations.every(isSound))
    throw new Error("its corrections are damaged");
  return { ...rest, version, annotations };
}

function placesOf(text: string, words: string): number[] {
  const places = [];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) places.push(at);
  return places;
}

function find(
  text: string,
  { text: words, before, after, start, occurrences }: Annotation,
): Span | undefined {
  const places = placesOf(text, words);
  const scored = places.map((at) => {
    let [left, right] = [0, 0];
    while (left < before.length && text[at - left - 1] === before[before.length - left - 1]) left++;
    while (right < after.length && text[at + words.length + right] === after[right]) right++;
    return { at, score: left + right };
  });
  const best = scored
    .sort((a, b) => b.score - a.score || Math.abs(a.at - start) - Math.abs(b.at - start))
    .at(0);
  const whole = before.length + after.length;
  // With fewer than there were, the one meant may be gone, and another must not inherit its correction.
  const needed =
    places.length < occurrences ? 0.75 * whole : places.length === 1 ? 0 : Math.min(LEAST_CONTEXT, whole);
  return best && best.score >= needed ? { start: best.at, end: best.at + words.length } : undefined;
}

/** Those whose words are still there. The others are kept in store, for when the words come back. */
export function correctionsIn(text: string, { annotations }: Annotations): Correction[] {
  return annotations.flatMap((annotation) => {
    const { text: _words, before, after, occurrences, ...verdict } = annotation;
    const span = find(text, annotation);
    return span ? [{ ...verdict, ...span }] : [];
  });
}

function anchored(text: string, { start, end }: Span): Omit<Annotation, keyof Verdict> {
  const words = text.slice(start, end);
  return {
    text: words,
    before: text.slice(Math.max(0, start - CONTEXT), start),
    after: text.slice(end, end + CONTEXT),
    start,
    occurrences: placesOf(text, words).length,
  };
}

/** With a verdict in the place of those of its kind that it overlaps. Without one, all that the span overlaps are withdrawn. */
export function annotated(text: string, stored: Annotations, span: Span, verdict?: Verdict): Annotations {
  const kept = stored.annotations.flatMap((annotation) => {
    const place = find(text, annotation);
    const isReplaced = !verdict || (verdict.kind === annotation.kind && verdict.kind !== "dismissal");
    return !place
      ? [annotation]
      : isReplaced && overlaps(place, span)
        ? []
        : [{ ...annotation, ...anchored(text, place) }];
  });
  const added = verdict ? [{ ...verdict, ...anchored(text, span) }] : [];
  return { ...stored, annotations: [...kept, ...added].sort((a, b) => a.start - b.start) };
}
