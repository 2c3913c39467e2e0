import type { PageAnswer } from "./tasks";
import type { Input, Outcome, PageRange } from "./types";

/** How far work runs ahead of the caller, for each core. It bounds the results held in memory. */
const LOOKAHEAD = 8;

interface Options {
  pages?: readonly PageRange[];
  signal?: AbortSignal;
  cores: number;
}

interface Attempt<I extends Input, P> {
  pages: number;
  outcomes: Outcome<I, P>[];
}

/** Reads the wanted pages of each input, several at once, and yields them in order. */
export async function* eachPage<I extends Input, P>(
  inputs: readonly I[],
  read: (input: I, page: number, signal: AbortSignal) => Promise<PageAnswer<P>>,
  { pages: ranges = [[1, Infinity]], signal, cores }: Options,
): AsyncGenerator<Outcome<I, P>> {
  const finished = new AbortController();
  const stop = signal ? AbortSignal.any([signal, finished.signal]) : finished.signal;
  const lookahead = cores * LOOKAHEAD;
  const firstPage = Math.min(...ranges.map(([first]) => first));

  /** `known` is the file's page count. Only its first wanted page finds that out. */
  async function attempt(index: number, page: number, known = 0): Promise<Attempt<I, P>> {
    const input = inputs[index];
    const answer = await read(input, page, stop).catch((error: unknown): PageAnswer<P> => ({
      pages: known,
      problem: (error as Error).message,
    }));
    const { pages, result, problem } = answer;
    const outcomes: Outcome<I, P>[] = result ? [{ input, index, result }] : [];
    if (problem)
      outcomes.push({
        input,
        index,
        page,
        pages,
        reason: problem,
        error: new Error(pages > 1 ? `page ${page}: ${problem}` : problem),
      });
    return { pages, outcomes };
  }

  /** Each `next` starts a page. The promise is wrapped, or yielding would wait for it. */
  async function* startPages(): AsyncGenerator<{ started: Promise<Attempt<I, P>> }, void> {
    const openings = inputs.slice(0, lookahead).map((_, index) => attempt(index, firstPage));
    for (let index = 0, opening; (opening = openings.shift()); index++) {
      if (index + lookahead < inputs.length) openings.push(attempt(index + lookahead, firstPage));
      yield { started: opening };
      const { pages } = await opening;
      for (let page = firstPage + 1; page <= pages; page++)
        if (ranges.some(([first, last]) => page >= first && page <= last))
          yield { started: attempt(index, page, pages) };
    }
  }

  // One window spans all the files, so that no core idles at the end of each.
  const starter = startPages();
  const window = Array.from({ length: lookahead }, () => starter.next());
  try {
    for (let next; (next = (await window.shift())?.value); window.push(starter.next())) {
      const { outcomes } = await next.started;
      signal?.throwIfAborted();
      yield* outcomes;
    }
  } finally {
    finished.abort();
  }
}
