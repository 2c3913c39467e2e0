import { rdkit, withMol } from "../../core/src/chem/rdkit";

export interface Score {
  isExact: boolean;
  isValid: boolean;
  /** Tanimoto similarity of Morgan fingerprints; 0 for an invalid reading. */
  similarity: number;
}

/** Scores everything that was read from one image against its truth. */
export function score(readings: readonly (string | null)[], truth: string, countsStereo: boolean): Score {
  const joined =
    readings.length && readings.every(Boolean)
      ? readings.map((smiles) => bare(smiles ?? "", countsStereo)).join(".")
      : undefined;
  const [found, wanted] = [joined, bare(truth, countsStereo)].map(
    (smiles) => smiles && describe(smiles, truth.includes("*")),
  );
  if (!found || !wanted) return { isExact: false, isValid: !!found, similarity: 0 };
  const bits = Array.from(found.fingerprint, (bit, index) => Number(bit) + Number(wanted.fingerprint[index]));
  return {
    isExact: found.identity === wanted.identity,
    isValid: true,
    similarity: bits.filter((sum) => sum === 2).length / (bits.filter((sum) => sum > 0).length || 1),
  };
}

/** Without names, with every variable as a bare `*`, and without stereo where it does not count. */
function bare(cxsmiles: string, countsStereo: boolean): string {
  const smiles = cxsmiles.split(" ")[0].replace(/\[\d*\*(?::\d+)?\]/g, "*");
  return countsStereo ? smiles : smiles.replace(/[@/\\]/g, "");
}

function describe(smiles: string, bySmiles: boolean): { identity: string; fingerprint: string } | undefined {
  return withMol(smiles, (mol) => {
    const inchi = bySmiles || smiles.includes("*") ? "" : mol.get_inchi();
    return {
      identity: inchi ? rdkit.get_inchikey_for_inchi(inchi) : mol.get_smiles(),
      fingerprint: mol.get_morgan_fp(),
    };
  });
}
