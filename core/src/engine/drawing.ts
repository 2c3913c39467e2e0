import { depictSmiles } from "../chem/depict";
import { formulaOf } from "../chem/formula";
import { LONGEST_SMILES } from "../document/smiles";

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
