import { setFlagsFromString } from "node:v8";
import loadRDKit, { type Mol } from "@rdkit/rdkit";

// Optimising RDKit's WebAssembly takes over 100 MB and more time than it wins back on small molecules.
setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");

export const rdkit = await loadRDKit();
// Modules that load later, for OCR and JPEG 2000, do gain from it.
setFlagsFromString("--wasm-dynamic-tiering");

/**
 * Parses SMILES or a molfile and frees the molecule once `use` returns.
 * Gives undefined for text that RDKit refuses.
 */
export function withMol<T>(text: string, use: (mol: Mol) => T, options: object = {}): T | undefined {
  const mol = rdkit.get_mol(text, JSON.stringify(options));
  if (!mol) return undefined;
  try {
    return use(mol);
  } finally {
    mol.delete();
  }
}
