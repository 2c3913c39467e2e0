import type { Molecule } from "../chem/molecule";
import type { Box, Rect } from "../page/rect";

/** Positions are from the top left, in the pixels of an image or the points of a PDF. */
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
  "bad-valence" | "unknown-label" | "variable-attachment" | "generic-ring" | "repeat-unit" | "low-resolution";

export interface Warning {
  type: WarningType;
  message: string;
  /** Indices into `atoms`. */
  atoms: number[];
}

/** A compound that a legend or an R-group table makes of a scaffold. */
export interface ListedCompound {
  label: string;
  /** As printed, or as SMILES where the group is drawn. */
  substituents: Record<string, string>;
  /** Null, like the molfile, when a substituent is not understood. */
  smiles: string | null;
  inchiKey: string | null;
  molfile: string | null;
}

export interface Reaction {
  /** Reactants, structures drawn at the arrow, and products. Null when one of them is not valid. */
  smiles: string | null;
  /** The text at the arrow, with its lines joined by "; ". */
  conditions: string;
  arrow: Box;
  /** Indices into the page's structures. */
  reactants: number[];
  agents: number[];
  products: number[];
}

interface Reading {
  /** CXSMILES when there are R groups; null when the graph is not a possible molecule. */
  smiles: string | null;
  /** In the drawn pose. It is there for an impossible molecule too, so that it can be corrected. */
  molfile: string;
  inchi: string | null;
  inchiKey: string | null;
  /** Whether it stands for a family, with variables or open positions, and not for one compound. */
  generic: boolean;
  /** From 0 to 1: that the whole structure is right. */
  confidence: number;
  /** In the molfile's order. The atoms of a label such as CO2Et all have the label's position. */
  atoms: RecognizedAtom[];
  bonds: RecognizedBond[];
  warnings: Warning[];
}

/** One molecule or salt that was read from an image or a page. */
export interface Structure extends Reading {
  box: Box;
  /** The number, code or name that is printed for it. */
  label: string | null;
  /** "Figure 2" or "Scheme 1", in a PDF with a text layer. */
  figure: string | null;
  /** The letter of its panel in a compound figure. */
  panel: string | null;
  /** For a scaffold with a legend or an R-group table. */
  compounds: ListedCompound[];
}

export interface Panel {
  box: Box;
  label: string | null;
  figure: string | null;
}

/** A structure before anything around it is read. */
export interface Drawing extends Reading {
  molecule: Molecule;
  rect: Rect;
  bondLength: number;
}

const DOUBTFUL = 0.9;

/** The atoms and bonds that a person should look at. */
export function doubtsOf({ atoms, bonds, warnings }: Reading): { atoms: number[]; bonds: number[] } {
  const doubtful = (items: readonly { confidence: number }[]): number[] =>
    items.flatMap(({ confidence }, index) => (confidence < DOUBTFUL ? [index] : []));
  return {
    atoms: [...new Set([...doubtful(atoms), ...warnings.flatMap((warning) => warning.atoms)])],
    bonds: doubtful(bonds),
  };
}
