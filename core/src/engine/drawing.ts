import { depictMolfile, depictSmiles } from "../chem/depict";
import { compositionOf, displayFormula, molarMass } from "../chem/formula";
import { inchiKeyOf } from "../chem/identifiers";
import { withMol } from "../chem/rdkit";
import { smilesOfMolfile } from "../chem/sketch";
import { LONGEST_SMILES } from "../document/smiles";

function formulaOf(smiles: string): { formula: string; mass: number } | undefined {
  const found = compositionOf(smiles);
  return (
    found && { formula: displayFormula(found.composition, found.charge), mass: molarMass(found.composition) }
  );
}

/** Formula and molar mass, or a reaction's formulae. Undefined when it is not valid SMILES. */
export function summariseSmiles(smiles: string): string | undefined {
  if (!smiles || smiles.length > LONGEST_SMILES) return undefined;
  const sides = smiles.split(" ")[0].split(">");
  if (sides.length === 1) {
    const found = formulaOf(smiles);
    return found && [found.formula, ...(found.mass ? [`${found.mass.toFixed(2)} g/mol`] : [])].join(" · ");
  }
  const formulae = sides.map((side) => (side ? side.split(".").map((part) => formulaOf(part)?.formula) : []));
  const isValid =
    sides.length === 3 && formulae.flat().every(Boolean) && formulae[0].length > 0 && formulae[2].length > 0;
  return isValid ? `${formulae[0].join(" + ")} → ${formulae[2].join(" + ")}` : undefined;
}

export function drawSmiles(smiles: string): { smiles: string; svg: string; summary: string } | undefined {
  const summary = summariseSmiles(smiles);
  return summary ? { smiles, svg: depictSmiles(smiles), summary } : undefined;
}

/** The identifiers and the picture of what a person has drawn. */
export function describeMolfile(molfile: string) {
  const smiles = smilesOfMolfile(molfile);
  const inchiKey = smiles && inchiKeyOf(smiles);
  const inchi = (inchiKey && withMol(smiles, (mol) => mol.get_inchi())) || null;
  return { smiles, inchi, inchiKey, molfile, svg: depictMolfile(molfile), generic: !!smiles?.includes("*") };
}
