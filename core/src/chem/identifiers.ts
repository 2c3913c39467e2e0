import type { Molecule } from "./molecule";
import { writeMolfile } from "./molfile";
import { rdkit, withMol } from "./rdkit";

export interface Identifiers {
  /** CXSMILES when there are named variables; null when the molecule is impossible. */
  smiles: string | null;
  /** Null as well for a molecule with variables, which InChI cannot express. */
  inchi: string | null;
  inchiKey: string | null;
}

export const SMILES_ATOM = /\[[^\]]*\]|Cl|Br|[A-Za-z*]/g;

/** The SMILES is read from the molfile and the InChI from the SMILES, so they cannot disagree. */
export function identify(molecule: Molecule): Identifiers {
  const names = [...new Set(molecule.atoms.flatMap((atom) => atom.name ?? []))].sort();
  // A variable's name travels through RDKit as an isotope, which also keeps R1 and R2 apart for stereo.
  const atoms = molecule.atoms.map(({ name, ...atom }) =>
    name ? { ...atom, isotope: names.indexOf(name) + 1 } : atom,
  );
  const smiles = withMol(writeMolfile({ atoms, bonds: molecule.bonds }), (mol) => mol.get_smiles(), {
    removeHs: true,
  });
  const hasVariables = smiles?.includes("*");
  const inchi = smiles && withMol(smiles, (mol) => (hasVariables ? "" : mol.get_inchi()));
  if (!smiles || inchi === undefined) return { smiles: null, inchi: null, inchiKey: null };
  if (!inchi)
    return { smiles: names.length ? withNames(smiles, names) : smiles, inchi: null, inchiKey: null };
  return { smiles, inchi, inchiKey: rdkit.get_inchikey_for_inchi(inchi) };
}

function withNames(smiles: string, names: readonly string[]): string {
  const labels: string[] = [];
  const bare = smiles.replace(SMILES_ATOM, (atom) => {
    const isotope = /^\[(\d+)\*\]$/.exec(atom)?.[1];
    labels.push(isotope ? names[Number(isotope) - 1] : "");
    return isotope ? "*" : atom;
  });
  return `${bare} |$${labels.join(";")}$|`;
}

/** Null for a molecule with variables, and for what is not a molecule. */
export function inchiKeyOf(smiles: string, options = ""): string | null {
  const inchi = !smiles.includes("*") && withMol(smiles, (mol) => mol.get_inchi(options));
  return inchi ? rdkit.get_inchikey_for_inchi(inchi) : null;
}
