import { InvalidArgumentError } from "commander";
import type { PageRange } from "../engine/types";

export function parsePages(text: string): PageRange[] {
  return text.split(",").map((part) => {
    const [, first = "", last = first] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(part.trim()) ?? [];
    if (Number(first) < 1 || Number(last) < Number(first))
      throw new InvalidArgumentError("Write pages from 1 upwards, as in 2,5-7.");
    return [Number(first), Number(last)];
  });
}
