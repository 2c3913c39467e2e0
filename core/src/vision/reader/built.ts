import type { Point } from "../../chem/geometry";
import type { Molecule } from "../../chem/molecule";
import type { Warning } from "../structure";

/** A molecule with the evidence for it. Positions are in pixels of the reader's view. */
export interface Built {
  molecule: Required<Molecule>;
  atoms: { at: Point; confidence: number }[];
  bondConfidences: number[];
  confidence: number;
  warnings: Warning[];
}

/** What is left of the confidence when the drawing says something that the result cannot. */
export const NOT_EXPRESSED = 0.3;
