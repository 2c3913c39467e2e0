import { combined, exactMass, parseFormula, type Composition } from "../../chem/formula";

export interface Ion {
  /** How many molecules it holds, and what is added to them or lost. */
  molecules: number;
  change: Composition;
  charge: number;
}

const ELECTRON = 0.000549;

/** Reads "[M+Na]+", "[M-2Br]2+" or "MH+". Undefined for what names a fragment in words. */
export function parseIon(written: string): Ion | undefined {
  const [, molecules, terms = "", size, sign] =
    /^[[(]?(\d?)M(.*?)[·•]?[\])]?(?:(?<=[\])])(\d?))?([+-]?)[·•]?[\])]?$/.exec(written) ?? [];
  let change: Composition = {};
  for (const [, operator, count, formula] of terms
    .replace(/\+$/, "")
    .matchAll(/([+-]?)(\d(?=[A-Z]))?([^+-]+)/g)) {
    const part = parseFormula(formula === "1" ? "H" : formula === "23" ? "Na" : formula);
    if (!part) return undefined;
    change = combined(change, part, Number(count || 1) * (operator === "-" ? -1 : 1));
  }
  return written
    ? { molecules: Number(molecules || 1), change, charge: Number(size || 1) * (sign === "-" ? -1 : 1) }
    : undefined;
}

export const ionOf = (molecule: Composition, { molecules, change }: Ion): Composition =>
  combined(change, molecule, molecules);

/** What is seen when no ion is named. */
export const USUAL_IONS = [
  "M+",
  "[M+H]+",
  "[M+Na]+",
  "[M-H]-",
  "[M+NH4]+",
  "[M+K]+",
  "[M+Li]+",
  "[M+Cl]-",
  "[M+HCOO]-",
  "[M+2H]2+",
  "[2M+H]+",
  "[2M+Na]+",
  "[M+H-H2O]+",
  "[M-CH3]+",
  "[M-C4H9]+",
].flatMap((ion) => parseIon(ion) ?? []);

export const massToCharge = (composition: Composition, charge: number): number =>
  (exactMass(composition) - charge * ELECTRON) / Math.abs(charge);
