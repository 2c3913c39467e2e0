import type { Atom } from "./molecule";

const SYMBOLS = `* H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge
  As Se Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho
  Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr`.split(
  /\s+/,
);

const BY_OUTER_ELECTRONS = [
  "",
  "Li Na K Rb Cs",
  "Mg Ca Sr Ba",
  "B Al Ga In",
  "C Si Ge Sn",
  "N P As Sb",
  "O S Se Te",
  "F Cl Br I",
];
const OUTER_ELECTRONS = new Map(
  BY_OUTER_ELECTRONS.flatMap((symbols, electrons) =>
    symbols.split(" ").map((symbol) => [symbol, electrons] as const),
  ),
);
const KEEPS_TO_OCTET = new Set(["B", "C", "N", "O", "F", "Cl", "Br"]);
const NON_METALS = new Set("* H B C N O F Si P S Cl As Se Br Te I".split(" "));
const ANY_VALENCE = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const NEUTRAL_VALENCES = new Map(SYMBOLS.map((symbol) => [symbol, valencesOf(symbol, 0)]));

export const symbolOf = (atomicNumber: number): string => SYMBOLS.at(atomicNumber) ?? "?";
export const atomicNumberOf = (symbol: string): number => SYMBOLS.indexOf(symbol);
export const isMetal = (symbol: string): boolean => !NON_METALS.has(symbol);

/** The numbers of bonds that the atom may have, hydrogens included, in ascending order. */
export function valences({ element, charge = 0 }: Atom): readonly number[] {
  return (charge ? undefined : NEUTRAL_VALENCES.get(element)) ?? valencesOf(element, charge);
}

function valencesOf(element: string, charge: number): readonly number[] {
  if (element === "H") return [charge ? 0 : 1];
  const outer = OUTER_ELECTRONS.get(element);
  if (outer === undefined) return ANY_VALENCE;
  const electrons = outer - charge;
  if (electrons < 0 || electrons > 8) return [];
  if (electrons <= 4) return [electrons];
  if (KEEPS_TO_OCTET.has(element)) return [8 - electrons];
  return ANY_VALENCE.filter(
    (count) => count >= 8 - electrons && count <= electrons && (electrons - count) % 2 === 0,
  );
}

/** How many hydrogens complete an atom that has `bonds`, or undefined when it has too many. */
export function missingHydrogens(atom: Atom, bonds: number): number | undefined {
  const valence = valences(atom).find((count) => count >= bonds);
  return valence === undefined ? undefined : valence - bonds;
}
