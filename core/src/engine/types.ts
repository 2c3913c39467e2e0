import type { Structure } from "../vision/structure";

/** The path of an image file, or its bytes. */
export type Input = string | Uint8Array;

/** The first and the last page, counted from 1. */
export type PageRange = readonly [number, number];

/** An image, or one page of a TIFF. */
export interface Page {
  page: number;
  width: number;
  height: number;
  structures: Structure[];
  /** With the `display` option: the page as a PNG data URL, and an SVG of each structure. */
  display?: { original: string; redrawn: string[] };
}

/** What became of one input of a batch. */
export type Outcome<I extends Input = Input> = { input: I } & (
  { pages: Page[]; error?: undefined } | { error: Error }
);
