import sharp from "sharp";
import { withMol } from "../core/src/chem/rdkit";

/** RDKit's own drawing style, which the reader was not trained on. */
export function rdkitSvg(smiles, options = {}) {
  const details = {
    width: -1,
    height: -1,
    scalingFactor: 34,
    atomColourPalette: "bw",
    bondLineWidth: 2,
    ...options,
  };
  return withMol(smiles, (mol) => mol.get_svg_with_highlights(JSON.stringify(details)));
}

export const png = (svg) => sharp(Buffer.from(svg)).removeAlpha().png().toBuffer();

export const canonical = (smiles) => withMol(smiles, (mol) => mol.get_smiles());
