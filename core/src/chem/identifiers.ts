import type { Mol } from "@rdkit/rdkit";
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
  const isHydrogen = atoms.map(({ element }) => element === "H");
  const written = withMol(
    writeMolfile({ atoms, bonds: molecule.bonds }),
    (mol) => {
      const smiles = mol.get_smiles();
      return {
        smiles,
        extensions: extensionsOf(molecule, (atom) => placesIn(mol, smiles, isHydrogen)[atom]),
      };
    },
    { removeHs: true },
  );
  const { smiles, extensions = [] } = written ?? {};
  const inchi =
    smiles && withMol(smiles, (mol) => (smiles.includes("*") || extensions.length ? "" : mol.get_inchi()));
  if (!smiles || inchi === undefined) return { smiles: null, inchi: null, inchiKey: null };
  if (!inchi) return { smiles: extended(smiles, names, extensions), inchi: null, inchiKey: null };
  return { smiles, inchi, inchiKey: rdkit.get_inchikey_for_inchi(inchi) };
}

/** Where each given atom is in the SMILES that `mol` has just written. RDKit has dropped most hydrogens by then. */
function placesIn(mol: Mol, smiles: string, isHydrogen: readonly boolean[]): number[] {
  const order = (mol.get_prop("_smilesAtomOutputOrder").match(/\d+/g) ?? []).map(Number);
  const heavy = (smiles.match(SMILES_ATOM) ?? [])
    .flatMap((atom, place) => (/^\[\d*H[+-]?\]$/.test(atom) ? [] : [place]))
    .sort((a, b) => order[a] - order[b]);
  let next = 0;
  return isHydrogen.map((is) => (is ? -1 : heavy[next++]));
}

export function extensionsOf(
  { floating = [], repeats = [] }: Pick<Molecule, "floating" | "repeats">,
  placeOf: (atom: number) => number,
): string[] {
  const places = (atoms: number[]): number[] =>
    atoms
      .map(placeOf)
      .filter((place) => place >= 0)
      .sort((a, b) => a - b);
  return [
    ...floating.map(({ atom, sites }) => `m:${placeOf(atom)}:${places(sites).join(".")}`).sort(),
    ...repeats.map(({ atoms, count }) => `Sg:n:${places(atoms).join()}:${count}:ht`).sort(),
  ];
}

function extended(smiles: string, names: readonly string[], extensions: readonly string[]): string {
  const labels: string[] = [];
  const bare = smiles.replace(SMILES_ATOM, (atom) => {
    const isotope = /^\[(\d+)\*\]$/.exec(atom)?.[1];
    labels.push(isotope ? names[Number(isotope) - 1] : "");
    return isotope ? "*" : atom;
  });
  const fields = [...(names.length ? [`$${labels.join(";")}$`] : []), ...extensions];
  return fields.length ? `${bare} |${fields.join()}|` : smiles;
}

/** Null for a molecule with variables, and for what is not a molecule. */
export function inchiKeyOf(smiles: string, options = ""): string | null {
  const inchi = !/\*|Sg:n/.test(smiles) && withMol(smiles, (mol) => mol.get_inchi(options));
  return inchi ? rdkit.get_inchikey_for_inchi(inchi) : null;
}
