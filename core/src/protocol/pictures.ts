import type { Box } from "./places";

/** A reading as it lies on the page. An atom without text is a plain vertex. */
export interface Overlay {
  atoms: { x: number; y: number; text: string; isDoubtful: boolean }[];
  bonds: {
    from: number;
    to: number;
    order: number;
    stereo?: "wedge" | "hash" | "either";
    isDoubtful: boolean;
  }[];
}

/** An image or a PDF; a path may also be a folder of them. `name` is what the user knows it as. */
export type Image = { name: string } & ({ path: string } | { base64: string });

export interface StructureView {
  box: Box;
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
  /** The part of the page that `original` shows. */
  frame: Box;
  /** Absent once a person has corrected the structure. */
  overlay?: Overlay;
  /** In the drawn pose, with doubtful atoms marked. Its ink is `currentColor`. */
  svg: string;
}

export interface ReactionView {
  smiles: string | null;
  conditions: string;
  /** Indices into the page's structures. */
  reactants: number[];
  agents: number[];
  products: number[];
}

/** An image or a page. One that could not be read has an `error` and nothing in it. */
export interface PageResult {
  source: string;
  /** Absent for a picture that is no file. */
  path?: string;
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
