import type { Commands } from "../../core/src/protocol";
import type { Editor } from "../../webviews/src/hosting/editor";
import type { Engine } from "./connection";
import type { Documents } from "./documents";

/** What each part of the extension is given. */
export interface Lab {
  engine: Engine;
  documents: Documents;
  editor: Editor;
  isHighlighting(): boolean;
  /** Runs one of the server's commands, and tells the user if it fails. */
  run<C extends keyof Commands>(command: C, ...args: Commands[C]): void;
}
