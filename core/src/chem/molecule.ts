import type { Point } from "./geometry";

/** Hydrogens are implicit unless they are atoms of their own. */
export interface Atom {
  /** An element's symbol, or `*` for a variable or an attachment point. */
  element: string;
  charge?: number;
  isotope?: number;
  /** What a `*` stands for: R1, Ar, X. */
  name?: string;
}

export interface Bond {
  from: number;
  to: number;
  order: number;
  /** A wedge or hash starts at `from`. `either` is a wavy single or a crossed double bond. */
  stereo?: "wedge" | "hash" | "either";
}

export interface Graph<A extends Atom = Atom> {
  atoms: A[];
  bonds: Bond[];
}

/** Atoms that were drawn as one label, such as CO2Et. */
export interface Superatom {
  /** Read away from its bond. */
  label: string;
  /** As it was written, which may be backwards: EtO2C. */
  drawn: string;
  atoms: number[];
}

/** Coordinates are in bond lengths, with y downwards as in a picture. */
export interface Molecule extends Graph<Atom & Point> {
  superatoms?: Superatom[];
  /** Bracketed parts of a chain, each with its subscript. */
  repeats?: { atoms: number[]; count: string }[];
  /** Each `*` that stands for any one of several atoms. */
  floating?: { atom: number; sites: number[] }[];
}

/** Part of a molecule, with the atom that takes each of its outside bonds. */
export interface Fragment extends Graph {
  sockets: number[];
  /** For a drawn fragment: where its atoms are, then the far end of each outside bond. */
  shape?: Point[];
}

export function otherEnd(bond: { from: number; to: number }, atom: number): number {
  return bond.from === atom ? bond.to : bond.from;
}

/** For each of `count` atoms, the bonds that meet there. */
export function bondsByAtom<B extends { from: number; to: number }>(
  count: number,
  bonds: readonly B[],
): B[][] {
  const found = Array.from({ length: count }, (): B[] => []);
  for (const bond of bonds) {
    found[bond.from].push(bond);
    found[bond.to].push(bond);
  }
  return found;
}

/** The atoms that can be reached from `start`, without crossing the bond `except`. */
export function reachable<B extends { from: number; to: number }>(
  around: readonly B[][],
  start: number,
  except?: B,
): Set<number> {
  const reached = new Set([start]);
  for (const atom of reached) {
    for (const bond of around[atom]) if (bond !== except) reached.add(otherEnd(bond, atom));
  }
  return reached;
}

export function totalOrder(bonds: readonly { order: number }[]): number {
  return bonds.reduce((sum, bond) => sum + bond.order, 0);
}

/** Copies `part` into `whole` and returns the index that its first atom now has. */
export function append<A extends Atom>(whole: Graph<A>, part: Graph<A>): number {
  const offset = whole.atoms.length;
  whole.atoms.push(...part.atoms.map((atom) => ({ ...atom })));
  whole.bonds.push(
    ...part.bonds.map((bond) => ({ ...bond, from: bond.from + offset, to: bond.to + offset })),
  );
  return offset;
}
