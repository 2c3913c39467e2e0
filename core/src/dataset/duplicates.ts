import { inchiKeyOf, SMILES_ATOM } from "../chem/identifiers";
import { withMol } from "../chem/rdkit";
import type { Row } from "./row";

export type Kinship = "identical" | "salt form" | "stereo variant" | "tautomer";

export interface Duplicates {
  /** The loosest way in which any of them is related to the first. */
  kind: Kinship;
  ids: string[];
}

const ENOL =
  /=C\d?\([/\\]?O\)|C\d?\([/\\]?O\)=|^O[/\\]?C\d?(?:\([^()]*\))?=C|=C\d?[/\\]?O(?:$|\))|=C\([^()]*\)O(?:$|\))/;
const LOOSENESS: Kinship[] = ["identical", "tautomer", "stereo variant", "salt form"];

const heavyAtoms = (smiles: string): string[] =>
  (smiles.match(SMILES_ATOM) ?? []).map((atom) => /[A-Za-z][a-z]?|\*/.exec(atom)?.[0].toLowerCase() ?? "");

function parentOf(smiles: string): string {
  const weight = (part: string): number =>
    heavyAtoms(part).length + (/[Cc](?![a-z]\W|l)/.test(part) ? 1000 : 0);
  const parts = smiles.split(" ")[0].split(".");
  // An inorganic salt has no parent: sodium and potassium chloride are not forms of one compound.
  return parts.length > 1 && parts.some((part) => weight(part) > 1000)
    ? parts.reduce((a, b) => (weight(b) > weight(a) ? b : a))
    : smiles;
}

function kinship(first: string, second: string): Kinship {
  if (first === second) return "identical";
  const flat = (smiles: string): string | undefined =>
    withMol(smiles.split(" ")[0], (mol) => mol.get_smiles('{"doIsomericSmiles":false}'));
  const isSalt = (smiles: string): boolean => smiles.includes(".");
  if (flat(first) === flat(second)) return "stereo variant";
  return isSalt(first) || isSalt(second) || inchiKeyOf(first)?.at(-1) !== inchiKeyOf(second)?.at(-1)
    ? "salt form"
    : "tautomer";
}

/** Groups records by the skeleton of their largest part. `keysOf` gives InChIKeys, with InChI's options. */
export async function findDuplicates(
  all: readonly Row[],
  keysOf: (structures: string[], options: string) => Promise<(string | null)[]>,
): Promise<Duplicates[]> {
  const rows = all.flatMap(({ id, smiles, inchiKey }) =>
    smiles ? [{ id, smiles, parent: parentOf(smiles), key: inchiKey }] : [],
  );
  const rekey = async (some: typeof rows, options: string): Promise<void> =>
    (
      await keysOf(
        some.map(({ parent }) => parent),
        options,
      )
    ).forEach((key, index) => (some[index].key = key));
  // Standard InChI keeps a ketone and its enol apart, so isomers of any enol get a key that does not.
  const composition = (smiles: string): string => heavyAtoms(smiles).sort().join();
  const enols = new Set(
    rows.filter(({ parent }) => ENOL.test(parent)).map(({ parent }) => composition(parent)),
  );
  const mayEnolise = new Set(enols.size ? rows.filter(({ parent }) => enols.has(composition(parent))) : []);
  await rekey([...mayEnolise], "-KET");
  await rekey(
    rows.filter((row) => !mayEnolise.has(row) && (row.parent !== row.smiles || !row.key)),
    "",
  );

  const groups = new Map<string, typeof rows>();
  for (const row of rows) {
    // Isotopes are in a key's second block, but a labelled compound is not a duplicate.
    const key = row.key
      ? row.key.slice(0, 14) +
        (row.parent
          .match(/\[\d+[A-Za-z]/g)
          ?.sort()
          .join() ?? "")
      : row.smiles;
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups.values()].flatMap((group) => {
    const spellings = [...new Set(group.map(({ smiles }) => smiles))];
    const identical = spellings
      .map((smiles) => group.filter((row) => row.smiles === smiles).map(({ id }) => id))
      .filter(({ length }) => length > 1);
    const kinds = spellings.slice(1).map((smiles) => LOOSENESS.indexOf(kinship(spellings[0], smiles)));
    const related = kinds.length
      ? [{ kind: LOOSENESS[Math.max(...kinds)], ids: group.map(({ id }) => id) }]
      : [];
    return [...identical.map((ids): Duplicates => ({ kind: "identical", ids })), ...related];
  });
}
