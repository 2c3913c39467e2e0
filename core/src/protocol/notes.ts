import type { Location, Position, Range, TextEdit } from "./places";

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

/** What a hover shows. All of it but the SVG is plain text. */
export interface Description {
  range: Range;
  lines: string[];
  svg?: string;
  smiles?: string;
}

export interface Names {
  name: string | null;
  commonName?: string;
  cas?: string;
}

/** What a person says of some words; the server alone looks inside. */
export type Verdict = Record<string, unknown>;

export interface AnnotationChoice {
  label: string;
  description?: string;
  /** Null withdraws the corrections that are there. */
  verdict: Verdict | null;
  /** A field of the verdict that the person types in, or draws. */
  prompt?: { field: string; title: string; value: string; isDrawn?: boolean };
}

/** The `data` of each diagnostic. */
export interface FindingData {
  fixes: { title: string; edit: TextEdit }[];
  dismissal: Verdict;
}

export interface SearchHit extends Location {
  path: string;
  text: string;
  line: number;
}
