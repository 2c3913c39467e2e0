import type { Span } from "../types";
import { wordsOf, type Word } from "../words";

interface Branch<T> {
  next: Map<string, Branch<T>>;
  value?: T;
}

/** Finds the longest listed phrases among a text's words. `key` says which words count as the same. */
export function phraseFinder<T>(
  phrases: Iterable<readonly [string, T]>,
  key: (word: string) => string,
): (words: readonly Word[]) => (Span & { value: T })[] {
  const root: Branch<T> = { next: new Map() };
  for (const [phrase, value] of phrases) {
    let branch = root;
    for (const { text } of wordsOf(phrase)) {
      const next = branch.next.get(key(text)) ?? { next: new Map() };
      branch.next.set(key(text), next);
      branch = next;
    }
    branch.value ??= value;
  }
  return (words) => {
    const found = [];
    for (let first = 0; first < words.length; first++) {
      let longest: (Span & { value: T }) | undefined;
      let branch: Branch<T> | undefined = root;
      for (
        let last = first;
        last < words.length && (branch = branch.next.get(key(words[last].text)));
        last++
      ) {
        if (branch.value !== undefined)
          longest = { start: words[first].start, end: words[last].end, value: branch.value };
      }
      if (!longest) continue;
      found.push(longest);
      while (words[first].end < longest.end) first++;
    }
    return found;
  };
}
