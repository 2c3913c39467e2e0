import type { Molecule } from "../chem/molecule";

/** A position in the pixels of the image, from its top left. */
export interface RecognizedAtom {
  x: number;
  y: number;
  /** An element's symbol, or `*`. */
  element: string;
  confidence: number;
}

export interface RecognizedBond {
  /** Indices into `atoms`. */
  from: number;
  to: number;
  order: number;
  confidence: number;
}

export type WarningType =
  "bad-valence" | "unknown-label" | "variable-attachment" | "repeat-unit" | "low-resolution";

export interface Warning {
  type: WarningType;
  message: string;
  /** Indices into `atoms`. */
  atoms: number[];
}

/** One molecule or salt that was read from a picture. */
export interface Structure {
  /** x, y, width and height in the pixels of the image. */
  box: [number, number, number, number];
  /** CXSMILES when there are R groups; null when the graph is not a possible molecule. */
  smiles: string | null;
  /** In the drawn pose. It is there for an impossible molecule too, so that it can be corrected. */
  molfile: string;
  inchi: string | null;
  inchiKey: string | null;
  /** From 0 to 1: that the whole structure is right. */
  confidence: number;
  /** In the molfile's order. The atoms of a label such as CO2Et all have the label's position. */
  atoms: RecognizedAtom[];
  bonds: RecognizedBond[];
  warnings: Warning[];
}

/** A structure with the graph that it was written from. */
export interface Recognized extends Structure {
  molecule: Molecule;
}
