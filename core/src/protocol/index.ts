/** The custom messages between an editor and the language server. Positions are the protocol's own. */
import type { DatasetRequests } from "./datasets";
import type {
  AnnotationChoice,
  Description,
  Drawing,
  HighlightKind,
  ImageLinkView,
  Names,
  ProcedureView,
  SearchHit,
  StepView,
  Verdict,
} from "./notes";
import type { ExportFormat, Image, PageResult, StructureView } from "./pictures";
import type { Box, Location, Place, Position, Range, Selection, TextEdit } from "./places";

export type * from "./datasets";
export type * from "./notes";
export type * from "./pictures";
export type * from "./places";

export interface Settings {
  /** Words that are never marked. */
  ignored: string[];
  /** Whether drawings in hovers need light ink. */
  isDark: boolean;
  /** Whether slips are pointed out. */
  isChecking: boolean;
  device: "auto" | "cpu" | "gpu";
}

type OfDatasets = {
  [M in keyof DatasetRequests as `kekulens/dataset/${M}`]: {
    params: DatasetRequests[M]["params"] & { path: string };
    result: DatasetRequests[M]["result"];
  };
};

/** A request with a `token` sends `$/progress` on it, and can be cancelled. */
export interface Requests extends OfDatasets {
  /**
   * Its progress is each page, in order. `pages` is as in "2,5-7". The first `skip` results are not
   * sent, so that a client can go on after a crash.
   */
  "kekulens/recognize": {
    params: { images: Image[]; pages?: string; skip?: number; token?: string };
    result: null;
  };
  /** `path` is a file for smiles, csv and sdf, and a folder for the rest. Gives the number of files written. */
  "kekulens/export": {
    params: { results: PageResult[]; format: ExportFormat; path: string };
    result: number;
  };
  /** What becomes of a result that a person has redrawn. */
  "kekulens/amend": {
    params: { molfile: string };
    result: Pick<StructureView, "smiles" | "inchi" | "inchiKey" | "molfile" | "svg" | "generic">;
  };
  /**
   * Without files, it reads the dataset's own sources: those that are unfinished or outdated, or with
   * `again` all. `corrections` are those made to results before they were in a dataset.
   */
  "kekulens/addToDataset": {
    params: {
      path: string;
      files?: string[];
      verb?: "recognize" | "extract";
      pages?: string;
      again?: boolean;
      corrections?: { file: string; page: number; box: Box; molfile: string }[];
      token?: string;
    };
    result: { summary: string; problems: string[] };
  };
  /** The datasets in and under the folders. */
  "kekulens/datasets": { params: { folders: string[] }; result: string[] };
  /** With `isDeclared` false, text that merely parses as SMILES (NO, CNS) gives null. */
  "kekulens/draw": { params: { smiles: string; isDeclared: boolean }; result: Drawing | null };
  "kekulens/name": { params: { smiles: string }; result: Names };
  /** A SMILES in the form that the sketcher keeps best. */
  "kekulens/toSketch": { params: { smiles: string }; result: string };
  /** The edit that puts a sketch in the place of a SMILES; null when they are the same structure. */
  "kekulens/replaceSmiles": {
    params: Selection & { smiles: string; sketch: string };
    result: TextEdit | null;
  };
  "kekulens/highlights": {
    params: { uri: string; range: Range };
    result: Partial<Record<HighlightKind, Range[]>>;
  };
  "kekulens/describe": { params: Place; result: Description | null };
  /** `uris` are a file, or a notebook's cells in order. */
  "kekulens/procedures": { params: { uris: string[] }; result: ProcedureView[] };
  "kekulens/steps": { params: Place; result: StepView[] };
  "kekulens/reagentTable": { params: Place; result: { markdown: string; insertAt: Position } | null };
  /** The marked words at a place. */
  "kekulens/entityAt": { params: Place; result: string | null };
  "kekulens/imageAt": { params: Place; result: ImageLinkView | null };
  /** An empty selection stands for the entity or the word at it. */
  "kekulens/annotationChoices": {
    params: Selection;
    result: { range: Range; text: string; choices: AnnotationChoice[] } | null;
  };
  /** For a cell, it gives the new `kekulens` metadata, which the host must store. A file's are stored beside it. */
  "kekulens/annotate": {
    params: Selection & { verdict: Verdict | null };
    result: { metadata: object | null } | null;
  };
  /** Writes the corrected paragraphs of an open document as JSON Lines, and gives how many there were. */
  "kekulens/exportAnnotations": { params: { uri: string; target: string }; result: number };
  "kekulens/search": { params: { folders: string[]; query: string; token?: string }; result: SearchHit[] };
  /** A node's `data-node` is its index in `places`. */
  "kekulens/reactionGraph": {
    params: { path: string; token?: string };
    result: { svg: string; places: (Location | undefined)[] };
  };
  /** A verb of the command line, for the Python API. It gives the objects that `--format jsonl` prints, each with an `svg`. */
  "kekulens/run": {
    params: { verb: string; inputs: string[]; pages?: string; folder: string };
    result: Record<string, unknown>[];
  };
}

export interface Notifications {
  /** To the server, which also takes them as its initialization options. */
  "kekulens/settings": Settings;
  /** To the server: a notebook's cells in order, each with its `kekulens` metadata. */
  "kekulens/cells": { cells: { uri: string; annotations?: unknown }[] };
  /** From the server: the name of the device that images are read on. */
  "kekulens/device": string;
  /** From the server: what is shown of this document is out of date, though its text is the same. */
  "kekulens/refresh": { uri: string };
  /** From the server: something else has written an open dataset. */
  "kekulens/datasetChanged": { path: string };
}

/** The commands in the server's lenses, hovers and quick fixes, which a host must provide, with their arguments. */
export interface Commands {
  "kekulens.showDrawing": [smiles: string];
  "kekulens.editSmiles": [at: Selection, smiles: string];
  "kekulens.insertFromImage": [link: ImageLinkView];
  "kekulens.copySmiles": [smiles: string];
  "kekulens.copyName": [smiles: string];
  "kekulens.applyVerdict": [at: Selection, verdict: Verdict];
}
