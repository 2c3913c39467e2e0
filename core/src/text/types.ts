/** UTF-16 offsets, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

export type EntityType =
  | "compound"
  | "class"
  | "mixture"
  | "enzyme"
  | "adjective"
  | "prefix"
  | "label"
  | "reaction"
  | "quantity"
  | "temperature"
  | "time"
  | "pressure"
  | "atmosphere"
  | "apparatus"
  | "state"
  | "colour";

export const ROLES = ["reactant", "reagent", "solvent", "product", "workup", "other"] as const;
export type Role = (typeof ROLES)[number];

export type Measure =
  | "mass"
  | "volume"
  | "amount"
  | "equivalents"
  | "concentration"
  | "normality"
  | "density"
  | "percent"
  | "drops";

export interface Entity extends Span {
  type: EntityType;
  /** As it reads: without markup, and with plain dashes and digits. */
  text: string;
  /** From 0 to 1, for a compound or a class. */
  confidence?: number;
  /** For a compound in a procedure. */
  role?: Role;
  /** For a compound: a person's, or else what its name resolves to, where that is asked for. */
  smiles?: string;
  /** Whether a person marked it. */
  isCorrected?: boolean;
  /** For an abbreviation that the document defines. */
  standsFor?: string;
  /** One number, or the two ends of a range, in `unit`. */
  value?: number[];
  unit?: string;
  measure?: Measure;
  /** The 3 of "3 × 50 mL". */
  times?: number;
  /** For a mixture: its components' names, and their ratio when it is given. */
  components?: string[];
  ratio?: number[];
}

export const ACTION_TYPES = [
  "Add",
  "ApparatusAction",
  "Concentrate",
  "Cool",
  "Degass",
  "Dissolve",
  "Dry",
  "Extract",
  "Filter",
  "Heat",
  "Partition",
  "Precipitate",
  "Purify",
  "Quench",
  "Recover",
  "Remove",
  "Stir",
  "Synthesize",
  "Wait",
  "Wash",
  "Yield",
] as const;
export type ActionType = (typeof ACTION_TYPES)[number];

/** A compound, or words that stand for one ("4a", "the title compound"), with how much of it is used. */
export interface Material extends Span {
  text: string;
  role?: Role;
  amounts: Entity[];
}

/** The span is the whole phrase. */
export interface Action extends Span {
  type: ActionType;
  trigger: Span;
  /** Whether the phrase lies within another action's, as a Dissolve within an Add. */
  nested: boolean;
  materials: Material[];
  /** Temperatures, times, pressures, atmospheres and apparatus. */
  conditions: Entity[];
  /** For a Yield, in percent. */
  yield?: number;
}

export const within = (inner: Span, outer: Span): boolean =>
  inner.start >= outer.start && inner.end <= outer.end;
export const byPosition = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;
export const isSubstance = ({ type }: Entity): boolean => type === "compound" || type === "class";
