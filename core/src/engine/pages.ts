import type { PageRange } from "./types";

/** Reads "2,5-7"; undefined when it makes no sense. */
export function parsePages(text: string): PageRange[] | undefined {
  const ranges = text.split(",").map((part): PageRange => {
    const [, first = "", last = first] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(part.trim()) ?? [];
    return [Number(first), Number(last)];
  });
  return ranges.every(([first, last]) => first >= 1 && last >= first) ? ranges : undefined;
}
