import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadModel } from "../inference/model";
import { bestSpans, type Tagged } from "./spans";
import type { Word } from "./words";

/** Written beside the networks by the export. */
export interface TaggerClasses {
  tags: string[];
  /** Empty places that keep passages in one row from seeing each other. */
  gap: number;
  spelling: number;
  symbols: string;
}

/** The chemical names in each passage. A passage's result does not depend on the others. */
export type Tagger = (passages: readonly (readonly Word[])[]) => Promise<Tagged[][]>;

/** Keeps each layer's values within the processor's cache. */
const WORDS_PER_RUN = 1500;
const MOST_REMEMBERED_WORDS = 40_000;
const MOST_THREADS = 4;

/** The codes of the characters at the word's two ends, padded with zeros. */
export function spell(word: string, { spelling, symbols }: TaggerClasses): number[] {
  const all = Array.from(word);
  const kept = all.length <= spelling ? all : [...all.slice(0, spelling / 2), ...all.slice(-spelling / 2)];
  return Array.from({ length: spelling }, (_, index) => {
    if (index >= kept.length) return 0;
    const code = kept[index].charCodeAt(0);
    return code < 0x7f ? code - 31 : symbols.includes(kept[index]) ? 96 + symbols.indexOf(kept[index]) : 1;
  });
}

export async function loadTagger(folder: string): Promise<Tagger> {
  const threads = Math.min(MOST_THREADS, availableParallelism());
  const classes = JSON.parse(await readFile(join(folder, "classes.json"), "utf8")) as TaggerClasses;
  const wordList = gunzipSync(await readFile(join(folder, "words.txt.gz"))).toString();
  const wordModel = await loadModel(join(folder, "words.onnx"), "cpu", threads);
  const contextModel = await loadModel(join(folder, "context.onnx"), "cpu", threads);
  let remembered = new Map<string, Float32Array>();

  async function vectorsFor(passages: readonly (readonly Word[])[]): Promise<Map<string, Float32Array>> {
    if (remembered.size > MOST_REMEMBERED_WORDS) remembered = new Map();
    const known = remembered;
    const fresh = new Set<string>();
    for (const words of passages) for (const { text } of words) if (!known.has(text)) fresh.add(text);
    if (!fresh.size) return known;
    const data = Float32Array.from(
      [...fresh].flatMap((word) => [...spell(word, classes), ...lookUp(wordList, word.toLowerCase())]),
    );
    const { vectors } = await wordModel.run({ words: { data, dims: [fresh.size, classes.spelling + 2] } });
    const [values, width] = [vectors.data, vectors.dims[1]];
    [...fresh].forEach((word, row) => known.set(word, values.subarray(row * width, (row + 1) * width)));
    return known;
  }

  async function tagRow(passages: readonly (readonly Word[])[]): Promise<Tagged[][]> {
    const known = await vectorsFor(passages);
    const width = known.values().next().value?.length ?? 0;
    const count = passages.reduce((sum, words) => sum + words.length + classes.gap, 0);
    if (!width) return passages.map(() => []);
    const [vectors, places] = [new Float32Array(count * width), new Float32Array(count * 2)];
    let place = 0;
    const firstPlaces = passages.map((words) => {
      const firstUse = new Map<string, number>();
      words.forEach(({ text, start, end }, index) => {
        if (!firstUse.has(text)) firstUse.set(text, place);
        vectors.set(known.get(text) ?? [], place * width);
        places[2 * place] =
          1 +
          Number(index === 0 || words[index - 1].end < start) +
          2 * Number(words.at(index + 1)?.start !== end);
        places[2 * place++ + 1] = firstUse.get(text) ?? 0;
      });
      for (let step = 0; step < classes.gap; step++) places[2 * place + 1] = place++;
      return place - classes.gap - words.length;
    });
    const { tags } = await contextModel.run({
      vectors: { data: vectors, dims: [count, width] },
      places: { data: places, dims: [count, 2] },
    });
    const scores = tags.data;
    return passages.map((words, index) =>
      bestSpans(words, scores.subarray(firstPlaces[index] * classes.tags.length), classes.tags),
    );
  }

  return async (passages) => {
    const tagged: Tagged[][] = [];
    for (let first = 0, end = 0; first < passages.length; first = end) {
      for (let words = 0; end < passages.length && words < WORDS_PER_RUN;)
        words += passages[end++].length + classes.gap;
      tagged.push(...(await tagRow(passages.slice(first, end))));
    }
    return tagged;
  };
}

/** A word's number and flags, by bisecting the sorted lines: a map of them would slow every start. */
function lookUp(lines: string, word: string): number[] {
  for (let low = 0, high = lines.length; low < high;) {
    const start = lines.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    const [space, end] = [lines.indexOf(" ", start), lines.indexOf("\n", start)];
    const listed = lines.slice(start, space);
    if (listed === word)
      return lines
        .slice(space + 1, end)
        .split(" ")
        .map(Number);
    if (listed < word) low = end + 1;
    else high = start;
  }
  return [0, 0];
}
