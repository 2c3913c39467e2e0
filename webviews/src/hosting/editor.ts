import type { Location, Requests, TextEdit } from "../../../core/src/protocol";
import type { DatasetTab, FromFrame, Insertion, ToFrame, ViewKind } from "../host";

export interface Choice {
  label: string;
  description?: string;
}

/** A tab that holds a view. */
export interface Tab {
  post(message: ToFrame): void;
  onMessage(listener: (message: FromFrame) => void): void;
  onClose(listener: () => void): void;
  reveal(title: string, takesFocus: boolean): void;
  close(): void;
}

export interface RequestOptions<P> {
  signal?: AbortSignal;
  onProgress?: (progress: P) => void;
}

/** What VS Code and JupyterLab each provide. The code in this folder does the rest for both. */
export interface Editor {
  /** A request that a crash of the engine cuts short is sent once more. */
  request<M extends keyof Requests, P = never>(
    method: M,
    params: Requests[M]["params"],
    options?: RequestOptions<P>,
  ): Promise<Requests[M]["result"]>;
  /** The folders that the user works in. */
  folders(): string[];
  readonly insertions: Insertion[];

  /** Each gives undefined when the user backs out. */
  pick<T extends Choice>(title: string, choices: readonly T[]): Promise<T | undefined>;
  ask(title: string, value?: string): Promise<string | undefined>;
  chooseFiles(title: string): Promise<string[] | undefined>;
  /** A file to write, or with `isFolder` a folder to fill. It asks before a file is replaced. */
  chooseTarget(title: string, suggested: string, isFolder?: boolean): Promise<string | undefined>;
  /** `report` takes the share that is done. A quick job is shown less prominently. */
  withProgress<T>(
    title: string,
    work: (report: (share: number, message: string) => void, signal: AbortSignal) => Promise<T>,
    isQuick?: boolean,
  ): Promise<T>;
  tell(message: string, level?: "passing" | "information" | "warning" | "error"): void;

  copy(text: string): Promise<void>;
  openLink(url: string): void;
  openTab(view: Exclude<ViewKind, "dataset">, title: string, takesFocus: boolean): Tab;
  /** Makes the file if there is none. */
  openDataset(path: string, tab: DatasetTab): Promise<void>;
  reveal(path: string, location: Location): Promise<void>;
  writeText(path: string, text: string): Promise<void>;

  insert(smiles: string, as: string): Promise<void>;
  applyEdit(uri: string, edit: TextEdit): Promise<void>;
  /** Sets a cell's `kekulens` metadata; null removes it. */
  storeCellMetadata(uri: string, metadata: object | null): Promise<void>;
}

export const baseName = (path: string): string => path.replace(/.*[\\/]/, "");
/** A path in the same folder as another. */
export const beside = (path: string, name: string): string =>
  path.slice(0, path.length - baseName(path).length) + name;
