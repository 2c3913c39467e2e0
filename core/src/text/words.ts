/** What the tagger reads: a run of letters, a run of digits, or any other character. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

const WORD = /[A-Za-zÀ-ÖØ-öø-ɏ]+|[0-9]+|\S/gu;

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let found; (found = WORD.exec(text));)
    words.push({ text: found[0], start: found.index, end: WORD.lastIndex });
  return words;
}
