import type { Drawing, ImageResult } from "../../core/src/protocol";

export type ToView =
  | { type: "start"; total: number }
  | { type: "result"; result: ImageResult }
  | { type: "finish" }
  | { type: "awaitPaste" }
  | { type: "drawing"; drawing: Drawing };

export type FromView =
  | { type: "ready" }
  | { type: "copy"; text: string; what: string }
  | { type: "insert"; smiles: string }
  | { type: "pasted"; base64: string }
  | { type: "tell"; message: string };

/** All that a view knows of the editor around it. */
export interface Host {
  send(message: FromView): void;
  /** Returns the way to stop listening. */
  listen(listener: (message: ToView) => void): () => void;
}
