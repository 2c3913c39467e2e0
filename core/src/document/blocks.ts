import type { Paragraph } from "../text/prose";
import type { Span } from "../text/types";

/** Text that may be a SMILES; only RDKit can say whether it is one. */
export interface SmilesCandidate extends Span {
  smiles: string;
  /** Its place says that it is one, as a `smiles` fence or column does. */
  isDeclared: boolean;
  /** It stands in Markdown without backticks, where its brackets read as a link. */
  isBare?: boolean;
  /** What follows it on its line in a fence. */
  caption?: string;
}

export interface ImageLink extends Span {
  /** A relative or absolute path, `attachment:name`, or a data URL. */
  target: string;
  caption?: string;
}

/** Everything in one block. Offsets are from the block's start, so moving the block changes nothing. */
export interface Content {
  /** A long paragraph is cut into several, each with its offset. */
  paragraphs: (Paragraph & { offset: number })[];
  smiles: SmilesCandidate[];
  images: ImageLink[];
}

/** Where a cell is in its table. `table` is the same for the cells of one table, and for no other. */
export interface CellPlace {
  table: number;
  row: number;
  column: number;
  rows?: number;
  columns?: number;
  isHeader?: boolean;
  /** Its footnote marks, which are not in its prose. */
  marks?: string[];
}

export interface Block extends Span {
  kind: "title" | "heading" | "paragraph" | "item" | "caption" | "footnote" | "cell" | "code";
  content: Content;
  cell?: CellPlace;
}

/** Splits each new version of one text into blocks; an unchanged block keeps its `content`. */
export type BlockReader = (text: string) => Block[];

/** Remembers the values that were asked for in the last round, and forgets the rest. */
export class Rounds<T> {
  private last = new Map<string, T>();
  private current = new Map<string, T>();

  get(key: string, make: () => T): T {
    const value = this.current.get(key) ?? this.last.get(key) ?? make();
    this.current.set(key, value);
    return value;
  }

  next(): void {
    [this.last, this.current] = [this.current, new Map<string, T>()];
  }
}
