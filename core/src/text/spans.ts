import type { Span } from "./types";
import type { Word } from "./words";

export interface Tagged extends Span {
  type: "compound" | "class";
  confidence: number;
}

/** Finding a name is worth a little more than leaving a word alone, in logarithms of probability. */
const RECALL_BONUS = 0.3;

/**
 * The likeliest well-formed names, from each word's log-probability of beginning (B), continuing (I)
 * or ending (E) one, of being a whole one (S), or of being outside (O). Compounds and classes are
 * added together first, so doubt about which of the two a name is does not lose it.
 */
export function bestSpans(words: readonly Word[], scores: Float32Array, tags: readonly string[]): Tagged[] {
  const columns = Array.from("BIES", (place) => [
    tags.indexOf(`${place}-compound`),
    tags.indexOf(`${place}-class`),
  ]);
  const outside = tags.indexOf("O");
  const chance = (word: number, place: number): number =>
    Math.exp(scores[word * tags.length + columns[place][0]]) +
    Math.exp(scores[word * tags.length + columns[place][1]]);

  // The best score so far with no name open, and with one open since `openedAt`.
  let [closed, open, openedAt] = [0, -Infinity, 0];
  const nameEndingAt = new Int32Array(words.length).fill(-1);
  for (let word = 0; word < words.length; word++) {
    const stays = scores[word * tags.length + outside];
    if (stays > -0.004 && open < closed - 6) {
      [closed, open] = [closed + stays, -Infinity];
      continue;
    }
    const [begins, continues, ends, alone] = [0, 1, 2, 3].map((place) => Math.log(chance(word, place)));
    const endings = [closed + stays, closed + alone + RECALL_BONUS, open + ends + RECALL_BONUS];
    const best = Math.max(...endings);
    nameEndingAt[word] = [-1, word, openedAt][endings.indexOf(best)];
    if (closed + begins > open + continues) [open, openedAt] = [closed + begins, word];
    else open += continues;
    closed = best;
  }

  const found: Tagged[] = [];
  for (let last = words.length - 1; last >= 0; last--) {
    const first = nameEndingAt[last];
    if (first < 0) continue;
    const [opening, closing] = first === last ? [3, 3] : [0, 2];
    const asClass = Math.exp(scores[last * tags.length + columns[closing][1]]) / chance(last, closing);
    const confidence = Math.min(chance(first, opening), chance(last, closing));
    found.push({
      start: words[first].start,
      end: words[last].end,
      type: asClass > 0.5 ? "class" : "compound",
      confidence,
    });
    last = first;
  }
  return found.reverse();
}
