import { TextDocument } from "vscode-languageserver-textdocument";
import type { Block } from "../document/blocks";
import type { Position, Range } from "../protocol";
import type { Span } from "../text/types";

/** One version of an open document, which later edits leave as it is. */
export interface Snapshot {
  uri: string;
  text: string;
  isMarkdown: boolean;
  blocks: readonly Block[];
  offsetAt(position: Position): number;
  spanOf(range: Range): Span;
  rangeOf(span: Span): Range;
}

export function snapshotOf(
  uri: string,
  text = "",
  blocks: readonly Block[] = [],
  isMarkdown = false,
): Snapshot {
  const frozen = TextDocument.create("", "", 0, text);
  return {
    uri,
    text,
    isMarkdown,
    blocks,
    offsetAt: (position) => frozen.offsetAt(position),
    spanOf: ({ start, end }) => ({ start: frozen.offsetAt(start), end: frozen.offsetAt(end) }),
    rangeOf: ({ start, end }) => ({ start: frozen.positionAt(start), end: frozen.positionAt(end) }),
  };
}
