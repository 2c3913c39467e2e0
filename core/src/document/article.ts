import type { Box } from "../page/rect";
import type { Span } from "../text/types";
import type { Block } from "./blocks";

/** Offsets into a file's text, or into a notebook's `cell`; in a PDF, a page and a box. */
export interface Location {
  start?: number;
  end?: number;
  cell?: number;
  /** In a DOCX file, counted from 1. */
  paragraph?: number;
  page?: number;
  box?: Box;
}

export interface Citation {
  doi?: string;
  patent?: string;
}

/** A file's blocks, or one notebook cell's, with the way back from their offsets to the file. */
export interface Part {
  blocks: readonly Block[];
  locate(span: Span): Location;
}

/** Any document, whatever its format. */
export interface Article extends Citation {
  parts: Part[];
}

const DOI = /\b(?:doi(?:\.org\/|: ?| )|DOI:? ?)(10\.\d{4,9}\/[^\s"<>]*[^\s"<>.,;)])/;
const PATENT = /\b(US|EP|WO|CN|JP|KR|DE|GB) ?(\d{4}\/\d{6,7}|\d[\d, -]{5,12}\d) ?([ABCU]\d?)\b/;

/** From the text of a first page. */
export function citationIn(text: string): Citation {
  const [doi, patent] = [
    DOI.exec(text)?.[1],
    PATENT.exec(text)
      ?.slice(1)
      .join("")
      .replace(/[, /-]/g, ""),
  ];
  return doi ? { doi } : patent ? { patent } : {};
}
