import type { Mol } from "@rdkit/rdkit";
import { symbolOf } from "./elements";
import type { Atom, Graph } from "./molecule";

interface RDKitJson {
  molecules: {
    atoms: { z?: number; impHs?: number; chg?: number; isotope?: number }[];
    bonds?: { bo?: number; atoms: [number, number] }[];
    extensions: { atomRings?: number[][] }[];
  }[];
}

export interface ParsedGraph extends Graph<Atom & { charge: number; hydrogens: number }> {
  /** The smallest rings, each with its atoms in order. */
  rings: number[][];
}

/** What RDKit has parsed, with alternating bonds in aromatic rings. */
export function graphOf(mol: Mol): ParsedGraph {
  const [{ atoms, bonds = [], extensions }] = (JSON.parse(mol.get_json()) as RDKitJson).molecules;
  return {
    atoms: atoms.map(({ z = 6, impHs = 0, chg = 0, isotope }) => ({
      element: symbolOf(z),
      charge: chg,
      hydrogens: impHs,
      ...(isotope && { isotope }),
    })),
    bonds: bonds.map(({ bo = 1, atoms: [from, to] }) => ({ from, to, order: bo })),
    rings: extensions.at(0)?.atomRings ?? [],
  };
}
