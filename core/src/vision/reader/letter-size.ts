import type { InkView } from "../../page/ink";
import type { Mark } from "./marks";

const INKED = 0.25;
/** How far to each side of a letter's centre its strokes are looked for, and how far up and down. */
const REACH = { across: 3, along: 12 };

/** The usual height, in the view's pixels, of the capitals that bonds point at; infinite without any. */
export function capitalHeight({ data, width }: InkView, marks: readonly Mark[]): number {
  function heightAt(mark: Mark): number {
    const [x, y] = [Math.floor(mark.x), Math.floor(mark.y)];
    const hasInk = (row: number): boolean =>
      row >= 0 &&
      data
        .subarray(row * width + x - REACH.across, row * width + x + REACH.across + 1)
        .some((ink) => ink > INKED);
    let [top, bottom] = [y, y];
    while (y - top < REACH.along && hasInk(top - 1)) top--;
    while (bottom - y < REACH.along && hasInk(bottom + 1)) bottom++;
    return bottom - top + 1;
  }
  const heights = marks
    .filter(({ kind, port, glyphs }) => kind === "character" && port > 0.5 && /^[A-Z]$/.test(glyphs[0].text))
    .map(heightAt)
    .sort((a, b) => a - b);
  return heights.at(heights.length >> 1) ?? Infinity;
}
