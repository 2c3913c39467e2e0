import type { Opsin } from "../names/opsin";
import { withMol } from "../rdkit";
import { nameCompound } from "./compound";
import { structureOf, Unnameable } from "./structure";
import { multiplier } from "./words";

const MOST_ATOMS = 150;
/** What is said of the small partner in a salt or a solvate, and whether it comes first. */
const PARTNERS: Record<string, [word: string, isFirst?: boolean] | undefined> = {
  Cl: ["hydrochloride"],
  Br: ["hydrobromide"],
  I: ["hydroiodide"],
  O: ["hydrate"],
  "[Cl-]": ["chloride"],
  "[Br-]": ["bromide"],
  "[I-]": ["iodide"],
  "F[B-](F)(F)F": ["tetrafluoroborate"],
  "F[P-](F)(F)(F)(F)F": ["hexafluorophosphate"],
  "[Li+]": ["lithium", true],
  "[Na+]": ["sodium", true],
  "[K+]": ["potassium", true],
  "[Ca+2]": ["calcium", true],
  "[Mg+2]": ["magnesium", true],
  "[NH4+]": ["ammonium", true],
};

const inchiOf = (smiles: string): string | undefined => withMol(smiles, (mol) => mol.get_inchi());

/** A name that OPSIN reads back as the same InChI, stereo included; otherwise undefined. */
export async function systematicName(given: string, opsin: Opsin): Promise<string | undefined> {
  // InChI cannot tell a racemate from the enantiomer that stands for it.
  if (/ \|.*[&o]\d+:/.test(given)) return undefined;
  const smiles = withMol(given, (mol) => (mol.get_num_atoms() > MOST_ATOMS ? "" : mol.get_smiles()));
  const inchi = smiles && !smiles.includes("*") && inchiOf(smiles);
  if (!inchi) return undefined;
  const parts = smiles.split(".");
  const words: { text: string; rank: number }[] = [];
  for (const part of new Set(parts)) {
    const structure = structureOf(part);
    const [word, isFirst] = PARTNERS[part] ?? [];
    const name =
      (parts.length > 1 ? word : undefined) ??
      (structure && (await nameCompound(structure, opsin).catch(ignoreUnnameable)));
    if (!name || !structure) return undefined;
    const charge = structure.atoms.reduce((sum, atom) => sum + atom.charge, 0);
    const rank = word ? (isFirst ? -3 : 3) : -Math.sign(charge) - structure.atoms.length / MOST_ATOMS / 2;
    words.push({ text: multiplier(parts.filter((other) => other === part).length) + name, rank });
  }
  const name = words
    .sort((a, b) => a.rank - b.rank)
    .map(({ text }) => text)
    .join(" ")
    .replace(/^phenylbenzene$/, "1,1'-biphenyl");
  // OPSIN does not read the r and s of a ring's opposite corners, but does read cis and trans.
  const spellings = /\d[rs][,)]/.test(name)
    ? ["cis-", "trans-"].map((word) => name.replace(/\(\d+[rs],\d+[rs]\)-/, word))
    : [name];
  for (const spelling of spellings) {
    const read = await opsin.parse(spelling);
    if (read && !read.warnings.length && inchiOf(read.smiles) === inchi) return spelling;
  }
  return undefined;
}

function ignoreUnnameable(error: unknown): undefined {
  if (!(error instanceof Unnameable)) throw error;
}
