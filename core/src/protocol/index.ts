/** The custom messages between an editor and the language server. Positions are the protocol's own. */

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Place {
  uri: string;
  position: Position;
}

/** An image or a PDF; a path may also be a folder of them. `name` is what the user knows it as. */
export type Image = { name: string } & ({ path: string } | { base64: string });

export interface StructureView {
  box: [number, number, number, number];
  smiles: string | null;
  inchi: string | null;
  inchiKey: string | null;
  molfile: string;
  confidence: number;
  generic: boolean;
  label: string | null;
  figure: string | null;
  panel: string | null;
  /** What a legend or an R-group table makes of it. */
  compounds: {
    label: string;
    substituents: Record<string, string>;
    smiles: string | null;
    inchiKey: string | null;
    molfile: string | null;
  }[];
  warnings: string[];
  /** As it is printed: a PNG in base64. */
  original: string;
  /** In the drawn pose, with doubtful atoms marked. Its ink is `currentColor`. */
  svg: string;
}

export interface ReactionView {
  smiles: string | null;
  conditions: string;
  /** Indices into the page's structures. */
  reactants: number[];
  products: number[];
}

/** An image or a page. One that could not be read has an `error` and nothing in it. */
export interface PageResult {
  source: string;
  page: number;
  /** How many pages its file has. */
  pages: number;
  structures: StructureView[];
  reactions: ReactionView[];
  error?: string;
  /** The share of the whole request that is done with it. */
  progress: number;
}

export type ExportFormat = "smiles" | "csv" | "sdf" | "mol" | "rxn" | "png";

export interface Drawing {
  smiles: string;
  /** Its ink is `currentColor`. */
  svg: string;
  /** Formula and molar mass; for a reaction, the formulae on each side. */
  summary: string;
}

export type HighlightKind =
  | "reactant"
  | "reagent"
  | "solvent"
  | "product"
  | "workup"
  | "compound"
  | "class"
  | "action"
  | "quantity"
  | "condition"
  | "apparatus"
  | "label"
  | "term"
  | "description";

export interface ProcedureView {
  uri: string;
  range: Range;
  title: string;
  /** The steps in a line: Add → Stir 16 h, rt → Yield 85%. */
  summary: string;
}

export interface StepView {
  range: Range;
  type: string;
  label: string;
  materials: string;
  nested: StepView[];
}

export interface ImageLinkView {
  uri: string;
  /** A path, `attachment:name`, or a data URL. */
  target: string;
  /** The end of the block that holds the link. */
  insertAt: Position;
}

export interface Settings {
  /** Words that are never marked. */
  ignored: string[];
  /** Whether drawings in hovers need light ink. */
  isDark: boolean;
}

export interface Requests {
  /**
   * Each page is sent, in order, as `$/progress` on `token`. It can be cancelled. `pages` is as in
   * "2,5-7". The first `skip` results are not sent, so that a client can go on after a crash.
   */
  "kekulens/recognize": {
    params: { images: Image[]; pages?: string; skip?: number; device: "auto" | "cpu" | "gpu"; token: string };
    result: null;
  };
  /** `path` is a file for smiles, csv and sdf, and a folder for the rest. Gives the number of files written. */
  "kekulens/export": {
    params: { results: PageResult[]; format: ExportFormat; path: string };
    result: number;
  };
  /** With `isDeclared` false, text that merely parses as SMILES (NO, CNS) gives null. */
  "kekulens/draw": { params: { smiles: string; isDeclared: boolean }; result: Drawing | null };
  "kekulens/highlights": {
    params: { uri: string; range: Range };
    result: Partial<Record<HighlightKind, Range[]>>;
  };
  /** `uris` are a file, or a notebook's cells in order. */
  "kekulens/procedures": { params: { uris: string[] }; result: ProcedureView[] };
  "kekulens/steps": { params: Place; result: StepView[] };
  "kekulens/reagentTable": { params: Place; result: { markdown: string; insertAt: Position } | null };
  /** The marked words at a place. */
  "kekulens/entityAt": { params: Place; result: string | null };
  "kekulens/imageAt": { params: Place; result: ImageLinkView | null };
}

export interface Notifications {
  /** To the server, which also takes them as its initialization options. */
  "kekulens/settings": Settings;
  /** From the server: the name of the device that images are read on. */
  "kekulens/device": string;
}

/** The commands in the server's code lenses, which a host must provide, with their arguments. */
export interface Commands {
  "kekulens.showDrawing": [smiles: string];
  "kekulens.insertFromImage": [link: ImageLinkView];
}
