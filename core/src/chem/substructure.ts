import { rdkit, withMol } from "./rdkit";

/** A fifth of the time of a full parse, and enough for a SMILES that already says which rings are aromatic. */
const AS_WRITTEN = { sanitize: false, removeHs: false, kekulize: false, assignStereo: false };

/** Which of the structures hold the query, a SMILES or a SMARTS. */
export function matchSubstructure(query: string, structures: readonly string[]): boolean[] {
  // As SMARTS, the alternating bonds of C1=CC=CC=C1 would not match an aromatic ring.
  const smarts = /[*;,!$~&]|\[#|[XDR]\d/.test(query) ? query : withMol(query, (mol) => mol.get_smarts());
  const pattern = /\[[A-Z][a-z]?H\d?\]/.test(query) ? rdkit.get_qmol(query) : rdkit.get_qmol(smarts ?? query);
  if (!pattern) throw new Error(`"${query}" is neither a SMILES nor a SMARTS`);
  try {
    return structures.map((smiles) => {
      const mayHideAromatics = /=[CN].*\d|\d.*=[CN]/.test(smiles) && !/[cnos]\d/.test(smiles);
      return !!withMol(
        smiles,
        (mol) => mol.get_substruct_match(pattern) !== "{}",
        mayHideAromatics ? {} : AS_WRITTEN,
      );
    });
  } finally {
    pattern.delete();
  }
}
