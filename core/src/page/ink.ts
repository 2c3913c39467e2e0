import type { Point } from "../chem/geometry";
import { histogramOf, median } from "./paper";
import { resampleInto } from "./resample";
import type { Picture } from "./sheet";

/** Less contrast than this is paper grain or JPEG noise. */
const FAINTEST_INK = 28;
const MARGIN = 16;
const SIZE_STEP = 16;

/** The part of a picture that is marked, with paper at 0 and ink rising from it, whatever their colours. */
export type Ink = Picture;

/** Ink from 0 to 1 with a margin around it, in a size that the networks accept. */
export interface InkView {
  data: Float32Array;
  width: number;
  height: number;
  /** The sheet's units for each pixel here. */
  scale: number;
  toSheet: (point: Point) => Point;
}

// A small image is located and read whole, so its ink is asked for several times.
const inks = new WeakMap<Picture, Ink | undefined>();

/** Gives undefined for a blank picture. */
export function findInk(picture: Picture): Ink | undefined {
  if (!inks.has(picture)) inks.set(picture, separateInk(picture));
  return inks.get(picture);
}

function separateInk(picture: Picture): Ink | undefined {
  const { pixels, width, height, scale } = picture;
  const histogram = histogramOf(pixels);
  const paper = median(histogram);
  const spread = (sign: number): number =>
    histogram.reduce((sum, count, value) => sum + count * Math.max(0, sign * (value - paper)) ** 2, 0);
  const sign = spread(1) > spread(-1) ? 1 : -1;
  const strength = Uint8Array.from(histogram, (_, value) => Math.max(0, sign * (value - paper)));
  const strongest = Math.max(...strength.filter((_, value) => histogram[value] > 0));
  if (strongest < FAINTEST_INK) return undefined;

  const isInk = strength.map((value) => Number(value > strongest * 0.15));
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 0, row = 0; y < height; y++, row += width) {
    let [first, last] = [0, width - 1];
    while (first < width && !isInk[pixels[row + first]]) first++;
    if (first === width) continue;
    while (last >= right && !isInk[pixels[row + last]]) last--;
    [left, right, top, bottom] = [Math.min(left, first), Math.max(right, last + 1), Math.min(top, y), y + 1];
  }
  const ink = {
    left: picture.left + left * scale,
    top: picture.top + top * scale,
    scale,
    width: right - left,
    height: bottom - top,
    pixels: new Uint8Array((right - left) * (bottom - top)),
  };
  for (let y = top, to = 0; y < bottom; y++) {
    for (let from = y * width + left, end = y * width + right; from < end;)
      ink.pixels[to++] = strength[pixels[from++]];
  }
  return ink;
}

export function viewInk(ink: Ink, zoom: number): InkView {
  const [columns, rows] = [ink.width, ink.height].map((length) => Math.max(1, Math.round(length * zoom)));
  const [width, height] = [columns, rows].map(
    (length) => Math.ceil((length + 2 * MARGIN) / SIZE_STEP) * SIZE_STEP,
  );
  const data = new Float32Array(width * height);
  resampleInto({ data, width }, ink, [columns, rows], MARGIN);
  let strongest = 1;
  for (let at = 0; at < data.length; at++) if (data[at] > strongest) strongest = data[at];
  // The kernel overshoots at sharp edges.
  strongest = Math.min(strongest, 255);
  for (let at = 0; at < data.length; at++)
    if (data[at] !== 0) data[at] = Math.min(1, Math.max(0, data[at] / strongest));
  return {
    data,
    width,
    height,
    scale: ink.scale / zoom,
    toSheet: ({ x, y }) => ({
      x: ink.left + ((x - MARGIN) * ink.width * ink.scale) / columns,
      y: ink.top + ((y - MARGIN) * ink.height * ink.scale) / rows,
    }),
  };
}
