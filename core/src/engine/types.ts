import type { Panel, Reaction, Structure } from "../vision/structure";

/** The path of an image or a PDF, or its bytes. */
export type Input = string | Uint8Array;

/** The first and the last page, counted from 1. */
export type PageRange = readonly [number, number];

/** An image, or one page of a PDF or a TIFF. */
export interface PageInfo {
  page: number;
  /** How many pages the file has. */
  pages: number;
  width: number;
  height: number;
}

export interface Page extends PageInfo {
  structures: Structure[];
  reactions: Reaction[];
  /** With the `display` option, for each structure: the original as PNG, and the reading as SVG. */
  display?: { original: Uint8Array; redrawn: string }[];
}

export interface PanelPage extends PageInfo {
  panels: Panel[];
}

/** One page of a batch, or why a file or a page could not be read. `index` is the input's. */
export type Outcome<I extends Input = Input, P = Page> = { input: I; index: number } & (
  { result: P; error?: undefined } | { error: Error }
);
