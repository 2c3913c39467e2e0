import { graphOf, type ParsedGraph } from "../graph";
import { withMol } from "../rdkit";

export interface Link {
  atom: number;
  order: number;
}

/** A molecule as nomenclature sees it. */
export interface Structure {
  atoms: (ParsedGraph["atoms"][number] & { links: Link[]; isInRing: boolean; descriptor?: string })[];
  rings: number[][];
  /** E or Z, for each double bond that has one. */
  geometries: { ends: number[]; descriptor: string }[];
}

/** The atoms of a chain or a ring system, with each way in which the rules allow them to be numbered. */
export interface Skeleton {
  atoms: number[];
  rings: number;
  /** How double bonds are told: by "ene", by the hydrogen added to the most unsaturated form, or not at all. */
  unsaturation: "ene" | "hydro" | "none";
  /** With "ene", the name is a stem, such as "cyclohex". */
  numberings: { name: string; locants: Map<number, string> }[];
}

/** Thrown for what these rules do not cover. */
export class Unnameable extends Error {}

interface StereoTags {
  CIP_atoms: [number, string][];
  CIP_bonds: [number, number, string][];
}

export function structureOf(smiles: string): Structure | undefined {
  return withMol(smiles, (mol) => {
    const { atoms: plain, bonds, rings } = graphOf(mol);
    const tags = JSON.parse(mol.get_stereo_tags()) as StereoTags;
    const inRings = new Set(rings.flat());
    const atoms: Structure["atoms"] = plain.map((atom, index) => ({
      ...atom,
      links: [],
      isInRing: inRings.has(index),
    }));
    for (const { from, to, order } of bonds) {
      atoms[from].links.push({ atom: to, order });
      atoms[to].links.push({ atom: from, order });
    }
    for (const [atom, tag] of tags.CIP_atoms) if (tag[1] !== "?") atoms[atom].descriptor = tag[1];
    const geometries = tags.CIP_bonds.map(([from, to, tag]) => ({ ends: [from, to], descriptor: tag[1] }));
    return { atoms, rings, geometries };
  });
}

export const linksBeyond = ({ atoms }: Structure, atom: number, from: number): Link[] =>
  atoms[atom].links.filter((link) => link.atom !== from);

/** Groups the rings that share at least `shared` atoms. */
export function joinedRings(rings: readonly number[][], shared = 1): number[][][] {
  const unseen = new Set(rings);
  return rings.flatMap((first) => {
    if (!unseen.delete(first)) return [];
    const system = [first];
    for (const ring of system)
      for (const other of unseen)
        if (other.filter((atom) => ring.includes(atom)).length >= shared && unseen.delete(other))
          system.push(other);
    return [system];
  });
}

export const atomsOf = (rings: readonly number[][]): number[] => [...new Set(rings.flat())];

export const numberedInOrder = (order: readonly number[]): Map<number, string> =>
  new Map(order.map((atom, index) => [atom, String(index + 1)]));
