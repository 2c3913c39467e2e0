import type { Drawing, PageResult } from "../../core/src/protocol";

export type ToView =
  | { type: "start" }
  | { type: "result"; result: PageResult }
  | { type: "finish" }
  | { type: "awaitPaste" }
  | { type: "drawing"; drawing: Drawing };

export type FromView =
  | { type: "ready" }
  | { type: "copy"; text: string; what: string }
  | { type: "insert"; smiles: string }
  | { type: "export" }
  | { type: "pasted"; base64: string }
  | { type: "tell"; message: string };

/** All that a view knows of the editor around it. */
export interface Host {
  send(message: FromView): void;
  /** Returns the way to stop listening. */
  listen(listener: (message: ToView) => void): () => void;
}
