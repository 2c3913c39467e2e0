import { setMaxListeners } from "node:events";
import type { PageAnswer } from "./tasks";
import type { Input, Outcome, PageRange } from "./types";

/** How far work runs ahead of the caller, for each core. It bounds the results held in memory. */
const LOOKAHEAD = 8;

interface Options {
  pages?: readonly PageRange[];
  signal?: AbortSignal;
  cores: number;
}

/** Reads the wanted pages of each input, several at once, and yields them in order. */
export async function* eachPage<I extends Input, P>(
  inputs: readonly I[],
  read: (input: I, page: number, signal: AbortSignal) => Promise<PageAnswer<P>>,
  { pages: ranges = [[1, Infinity]], signal, cores }: Options,
): AsyncGenerator<Outcome<I, P>> {
  const finished = new AbortController();
  const stop = signal ? AbortSignal.any([signal, finished.signal]) : finished.signal;
  setMaxListeners(0, stop);
  const firstPage = Math.min(...ranges.map(([first]) => first));

  /** `known` is the file's page count. Only its first wanted page finds that out. */
  async function attempt(
    index: number,
    page: number,
    known = 0,
  ): Promise<{ index: number; pages: number; outcomes: Outcome<I, P>[] }> {
    const input = inputs[index];
    const answer = await read(input, page, stop).catch((error: unknown): PageAnswer<P> => ({
      pages: known,
      problem: (error as Error).message,
    }));
    const { pages, result, problem } = answer;
    const outcomes: Outcome<I, P>[] = result ? [{ input, index, result }] : [];
    if (problem)
      outcomes.push({ input, index, error: new Error(pages > 1 ? `page ${page}: ${problem}` : problem) });
    return { index, pages, outcomes };
  }

  async function* inOrder<T, R>(items: readonly T[], start: (item: T) => Promise<R>): AsyncGenerator<R> {
    const pending = items.slice(0, cores * LOOKAHEAD).map(start);
    for (let next = pending.length, first; (first = pending.shift()); next++) {
      const result = await first;
      signal?.throwIfAborted();
      if (next < items.length) pending.push(start(items[next]));
      yield result;
    }
  }

  try {
    for await (const { index, pages, outcomes } of inOrder([...inputs.keys()], (index) =>
      attempt(index, firstPage),
    )) {
      yield* outcomes;
      const rest = Array.from({ length: pages }, (_, index) => index + 1).filter(
        (page) => page > firstPage && ranges.some(([first, last]) => page >= first && page <= last),
      );
      for await (const later of inOrder(rest, (page) => attempt(index, page, pages))) yield* later.outcomes;
    }
  } finally {
    finished.abort();
  }
}
