import { common, heightOf, hull, type Rect } from "./rect";
import type { TextRun } from "./sheet";

/** Text on one line with no wide gap in it: a label, a table cell, a line of a paragraph. */
export interface Phrase {
  text: string;
  rect: Rect;
}

/** In heights of the text. */
const WORD_GAP = 0.16;
const PHRASE_GAP = 0.95;

/** Joins the upright runs, subscripts and superscripts included. */
export function phrasesOf(runs: readonly TextRun[]): Phrase[] {
  const phrases: (Phrase & { size: number; line: Rect })[] = [];
  for (const run of runs.filter(({ turn }) => turn === 0).sort((a, b) => a.rect.left - b.rect.left)) {
    const size = heightOf(run.rect);
    const before = phrases.findLast(({ rect, line, size: own }) => {
      const gap = run.rect.left - rect.right;
      const isAlike = Math.max(own, size) < 2 * Math.min(own, size);
      return (
        isAlike &&
        gap > -0.6 * own &&
        gap < PHRASE_GAP * Math.max(own, size) &&
        heightOf(common(line, run.rect)) > 0.4 * Math.min(own, size)
      );
    });
    if (!before) {
      phrases.push({ text: run.text, rect: run.rect, size, line: run.rect });
      continue;
    }
    before.text += (run.rect.left - before.rect.right > WORD_GAP * before.size ? " " : "") + run.text;
    before.rect = hull([before.rect, run.rect]);
    if (size > before.size) [before.size, before.line] = [size, run.rect];
  }
  return phrases.map(({ text, rect }) => ({ text: text.replace(/\s+/g, " ").trim(), rect }));
}
