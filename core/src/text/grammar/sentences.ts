import type { Prose } from "../prose";
import type { Token } from "./tokens";

/** A full stop after these ends no sentence. */
const NEVER_LAST = new Set(
  "approx ca cf conc aq sat satd anal calcd calc fig figs ref refs no al vs ex wt vol lit mp bp viz anhyd dil abs std prep pet dr".split(
    " ",
  ),
);
/** After a unit's full stop, only one of these words shows that a sentence begins. */
const AFTER_UNIT = new Set(["DT", "IN", "TO", "RB", "PRP", "VB", "VBG", "VBN", "CM", "NN", "JJ"]);
/** No sentence is longer; a list of peaks may be, and is cut so that work stays linear. */
const MOST_TOKENS = 400;

/** Splits at full stops, but not within names, numbers, brackets or "at 0° C. for 2 h". */
export function splitSentences({ text, startsLine }: Prose, tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [];
  let first = 0;
  for (let index = 0; index < tokens.length; index++) {
    const isLast = index === tokens.length - 1;
    const endsTitle =
      !isLast &&
      (tokens[index].word === ":" || startsLine(tokens[index + 1].start)) &&
      isTitle(text, tokens.slice(first, index + 1), tokens[index + 1]);
    if (
      isLast ||
      endsTitle ||
      index - first >= MOST_TOKENS ||
      (tokens[index].pos === "STOP" && endsSentence(text, tokens, index))
    ) {
      sentences.push(tokens.slice(first, index + 1));
      first = index + 1;
    }
  }
  return sentences;
}

/** A line that only names an example or its product. A wrapped sentence goes on in lower case. */
function isTitle(text: string, line: readonly Token[], next: Token): boolean {
  const isWordy = line.some(
    ({ pos, entity }, index) =>
      pos === "AUX" || pos === "TO" || entity?.type === "quantity" || (pos === "DT" && !index),
  );
  const opens =
    /\p{Lu}/u.test(text[next.start]) ||
    next.pos === "CM" ||
    next.pos === "TO" ||
    next.entity?.type === "quantity";
  // The colon of "hexane:EtOAc" has no space after it.
  if (
    line[line.length - 1].end === next.start ||
    line.some(
      ({ pos, verb }) =>
        (pos === "LRB" && !line.some((other) => other.pos === "RRB")) ||
        verb?.form === "past" ||
        verb?.form === "base",
    )
  )
    return false;
  return !isWordy && opens && ["CM", "RRB", "CD", "NN", "COLON"].includes(line[line.length - 1].pos);
}

function endsSentence(text: string, tokens: readonly Token[], index: number): boolean {
  const [before, stop, after] = [index ? tokens[index - 1] : undefined, tokens[index], tokens[index + 1]];
  if (!before || NEVER_LAST.has(before.word) || ["COMMA", "COLON", "RRB", "STOP"].includes(after.pos))
    return false;
  const isCapital = /\p{Lu}/u.test(text[after.start]);
  if (after.start === stop.end)
    return isCapital && before.word.length > 1 && after.word.length > 1 && after.pos !== "CM";
  // The last stop of m.p., e.g. or r.t.
  if (
    before.word.length === 1 &&
    index > 1 &&
    tokens[index - 2].end === before.start &&
    tokens[index - 2].pos === "STOP"
  )
    return false;
  const isAbbreviated = before.entity?.value !== undefined || before.word === "r.t";
  if (!isAbbreviated)
    return (
      isCapital ||
      after.pos === "CM" ||
      after.pos === "LRB" ||
      after.pos === "CD" ||
      !!after.entity?.value ||
      after.pos === "VB" ||
      after.pos === "VBN"
    );
  if (isCapital) return AFTER_UNIT.has(after.pos) || after.pos === "AUX";
  // "at 0° C. 2 g of X was added" has a new sentence only if the old one already has its verb.
  const hasVerb =
    tokens.slice(Math.max(0, index - 25), index).findLast(({ pos }) => pos === "AUX" || pos === "STOP")
      ?.pos === "AUX";
  return hasVerb && (after.pos === "CM" || after.entity?.type === "quantity");
}
