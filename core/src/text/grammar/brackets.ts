import type { Token } from "./tokens";

/** A token of a sentence's main line, with the bracketed asides that follow it. */
export interface Unit extends Token {
  aside: Token[];
  /** Where the asides end, or the token itself when it has none. */
  reach: number;
}

/** An unclosed bracket must not swallow the rest of the sentence. */
const LONGEST_ASIDE = 80;

/** Takes "(1.2 g, 5 mmol)" out of the line, so that the grammar sees "X was added". */
export function foldBrackets(sentence: readonly Token[]): Unit[] {
  const units: Unit[] = [];
  for (let index = 0; index < sentence.length; index++) {
    const token = sentence[index];
    const close = token.pos === "LRB" ? closingBracket(sentence, index) : -1;
    const owner = units.at(-1);
    if (close < 0 || !owner) {
      units.push({
        start: token.start,
        end: token.end,
        word: token.word,
        pos: token.pos,
        entity: token.entity,
        verb: token.verb,
        aside: [],
        reach: token.end,
      });
    } else {
      owner.aside.push(...sentence.slice(index, close + 1));
      owner.reach = sentence[close].end;
      index = close;
    }
  }
  return units;
}

function closingBracket(sentence: readonly Token[], open: number): number {
  for (let index = open, depth = 0; index < Math.min(sentence.length, open + LONGEST_ASIDE); index++) {
    depth += sentence[index].pos === "LRB" ? 1 : sentence[index].pos === "RRB" ? -1 : 0;
    if (depth === 0) return index;
  }
  return -1;
}
