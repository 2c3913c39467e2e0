import type { Overlay } from "./pictures";
import type { Box, Location } from "./places";

export type Status = "new" | "accepted" | "rejected" | "merged";

export interface Query {
  text?: string;
  status?: Status | "kept" | "changed" | "invalid" | "all";
  confidence?: [number, number];
  substructure?: string;
  sort?: { by: string; isDescending?: boolean };
  place?: { path: string; page?: number };
}

export type Edit =
  | { type: "status"; ids: string[]; status: Exclude<Status, "merged"> }
  | { type: "label"; ids: string[]; label: string }
  | { type: "column"; ids: string[]; column: string; value: string }
  /** Gives each its systematic name. */
  | { type: "names"; ids: string[] }
  /** A SMILES, a name or a molfile. Without an id, it makes a new record. */
  | { type: "structure"; id?: string; structure: string }
  | { type: "remove"; ids: string[] }
  /** Into the first. */
  | { type: "merge"; ids: string[] }
  /** Reads a box of a page, for a record or as a new one. */
  | { type: "box"; id?: string; source: string; page: number; box: Box };

/** Part of an edit. A host keeps these for undo and for recovery, and never looks inside. */
export interface Change {
  id: string;
  path: string[];
  before?: unknown;
  after?: unknown;
}

export interface RowView {
  id: string;
  status: Status;
  label: string | null;
  name?: string;
  smiles: string | null;
  /** Its ink is `currentColor`. */
  svg: string;
  confidence?: number;
  isCorrected: boolean;
  /** What the last re-run did, in words. */
  change?: string;
  warnings: string[];
  columns: Record<string, string>;
  /** `path` is from the dataset's folder. */
  source?: Location & { path: string; citation?: string };
  values: { type: string; text: string; location: Location }[];
  overlay?: Overlay;
  /** What the sketcher opens. */
  structure: string;
}

export interface Summary {
  counts: Record<Status | "changed" | "invalid", number>;
  columns: string[];
  hasValues: boolean;
  hasPictures: boolean;
}

export interface DuplicatesView {
  kind: string;
  ids: string[];
  /** The first few of them. */
  rows: RowView[];
}

export interface SourceView {
  path: string;
  verb: string;
  records: number;
  pages: number;
  pagesRead: number;
  skipped: { page: number; reason: string }[];
  isOutdated: boolean;
}

export interface PagePicture {
  /** A data URL. */
  url: string;
  width: number;
  height: number;
  pages: number;
  /** Whether the file is no longer the one that was read. */
  hasChanged: boolean;
}

export interface Window {
  first: number;
  count: number;
}

/** Each also takes the dataset's `path`. One that is not open is refused with the message "not open". */
export interface DatasetRequests {
  /** `pending` are the changes that were made since it was last saved. */
  open: { params: { pending: Change[] }; result: null };
  close: { params: object; result: null };
  rows: { params: { query: Query } & Window; result: { total: number; rows: RowView[] } };
  ids: { params: { query: Query } & Window; result: string[] };
  summary: { params: object; result: Summary };
  duplicates: { params: Window; result: { total: number; groups: DuplicatesView[] } };
  sources: { params: Window; result: { total: number; sources: SourceView[] } };
  picture: { params: { source: string; page: number }; result: PagePicture };
  /** The path of a source, for opening it. */
  locate: { params: { source: string }; result: string };
  edit: { params: { edit: Edit }; result: { changes: Change[]; inverse: Change[] } };
  apply: { params: { changes: Change[] }; result: null };
  /** With a target, it writes a copy there instead. */
  save: { params: { target?: string }; result: null };
  /** Gives how many records were written. */
  export: {
    params: { query: Query; format: "csv" | "sdf" | "xlsx" | "jsonl" | "images"; target: string };
    result: number;
  };
}

/** Sent on the token of "kekulens/addToDataset". */
export interface JobProgress {
  share: number;
  message: string;
}
