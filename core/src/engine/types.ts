import type { Citation } from "../document/article";
import type { Box } from "../page/rect";
import type { Phrase } from "../page/text-layer";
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
  /** The DOI or the patent number on the first page of a PDF. */
  citation?: Citation;
  /** With the `withText` option: the text outside the drawings, from the text layer or by OCR. */
  phrases?: Phrase[];
  /** With the `display` option, for each structure: the original as PNG, the box that it shows, and the reading as SVG. */
  display?: { original: Uint8Array; frame: Box; redrawn: string }[];
}

/** A page as JPEG, or part of one as PNG. The size is the whole page's, in its own units. */
export interface PagePicture extends PageInfo {
  bytes: Uint8Array;
}

export interface PanelPage extends PageInfo {
  panels: Panel[];
}

/** One page of a batch, or why a file or a page could not be read. `index` is the input's.
 * An error's `pages` is 0 when the file could not be opened at all. */
export type Outcome<I extends Input = Input, P = Page> = { input: I; index: number } & (
  { result: P; error?: undefined } | { error: Error; page: number; pages: number; reason: string }
);
