import type {
  DatasetRequests,
  Drawing,
  Edit,
  Location,
  Names,
  PageResult,
  Query,
} from "../../core/src/protocol";

export type ViewKind = "results" | "dataset" | "graph" | "sketcher";
export type DatasetTab = "records" | "review" | "duplicates" | "sources";

/** A way in which the editor can take a structure into the user's notes. */
export interface Insertion {
  label: string;
  as: string;
}

export type ToView =
  | { type: "start"; insertions: Insertion[] }
  /** With an index, it replaces that result. */
  | { type: "result"; result: PageResult; index?: number }
  | { type: "finish" }
  | { type: "awaitPaste" }
  | { type: "drawing"; drawing: Drawing }
  | { type: "graph"; svg: string }
  | { type: "sketch"; structure: string }
  /** The dataset is no longer what the view last fetched. */
  | { type: "changed" }
  | { type: "show"; tab: DatasetTab };

type Call<Params = undefined, Result = void> = (params: Params) => Promise<Result>;
type Reading = "rows" | "ids" | "summary" | "duplicates" | "sources" | "picture";

export interface CommonCalls {
  copy: Call<{ text: string; what: string }>;
  tell: Call<{ message: string }>;
  searchPubChem: Call<{ smiles: string }>;
  name: Call<{ smiles: string }, Names>;
}

export interface ResultCalls {
  insert: Call<{ smiles: string; as: string }>;
  redraw: Call<{ result: number; structure: number }>;
  export: Call;
  review: Call;
  pasted: Call<{ base64: string }>;
}

export type DatasetCalls = {
  [M in Reading]: Call<DatasetRequests[M]["params"], DatasetRequests[M]["result"]>;
} & {
  /** Gives the ids of the records that it changed. */
  edit: Call<Edit, string[]>;
  /** Opens the sketcher, on a record or for a new one. */
  sketch: Call<{ id?: string; structure: string }>;
  /** Gives a SMILES that the user draws. */
  drawQuery: Call<{ structure: string }, string | undefined>;
  addFiles: Call;
  rerun: Call<{ again: boolean }>;
  exportRecords: Call<{ query: Query }>;
  reveal: Call<{ source: string; location: Location }>;
};

export interface GraphCalls {
  goTo: Call<{ node: number }>;
  saveSvg: Call;
}

export interface SketcherCalls {
  /** A molfile or an RXN file; undefined when nothing was changed. */
  sketched: Call<{ sketch: string | undefined }>;
}

export type Calls = CommonCalls & ResultCalls & DatasetCalls & GraphCalls & SketcherCalls;

export type ParamsOf<M extends keyof Calls> = Parameters<Calls[M]>[0] extends undefined
  ? []
  : Parameters<Calls[M]>;

/** All that a view knows of the editor around it. */
export interface Host {
  /** A call that fails rejects with the cause in words. */
  call: <M extends keyof Calls>(method: M, ...params: ParamsOf<M>) => ReturnType<Calls[M]>;
  /** Returns the way to stop listening. The first listener also gets what came before it. */
  listen: (listener: (message: ToView) => void) => () => void;
}

/** What travels between a frame and its editor. */
export type FromFrame =
  { type: "ready" } | { type: "call"; id: number; method: keyof Calls; params: unknown };
export type ToFrame = ToView | { type: "reply"; id: number; result?: unknown; error?: string };
