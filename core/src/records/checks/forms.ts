import type { Structure } from "./rule";

const [WATER, HYDROGEN_CHLORIDE] = [18.015, 36.46];
/** Salts of the other metals may hold any amount of water. */
const ANY_HYDRATE = /Mg|Ca|Ba|Al|Sn|Bi|In|La|Ce|Yb|Cr|Mn|Fe|Co|Ni|Cu|Zn|Ru|Rh|Ir|Os|Pt|Au|Mo|W/;
const HYDRATES: Record<string, number[] | undefined> = {
  HLiO: [1],
  CNa2O3: [1, 10],
  C2H3NaO2: [3],
  Na2O4S: [10],
  Na2O3S2: [5],
  K3O4P: [1, 3],
  HK2O4P: [3],
  H2NaO4P: [1, 2],
  HNa2O4P: [2, 7, 12],
  FK: [2],
  BNaO3: [1, 4],
  ILi: [3],
  H4N2: [1],
  C2H2O4: [2],
  C6H8O7: [1],
  C6H7NaO7: [1],
  C6H5Na3O7: [2],
  C6H5N3O: [1],
  C7H8O3S: [1],
  C2H2O3: [1],
  C12H8N2: [1],
  C4H10N2: [6],
  C5H11NO2: [1],
};
const NOT_BASIC = /C\(=O\)N|#N|N#|\[N\+\]\(=O\)|O=\[N\+\]|\(N\)=O|NC\([^()]*\)=O/g;

/** The masses that an unmentioned hydrate or salt would add. A hydrochloride is often named by its base. */
export function unstatedForms({ smiles, formula }: Structure): number[] {
  const waters =
    HYDRATES[formula] ??
    (ANY_HYDRATE.test(formula) && /O|Cl|Br/.test(formula) ? [1, 2, 3, 4, 5, 6, 7, 9] : []);
  const isBasic =
    !!smiles &&
    !smiles.includes(".") &&
    /N(?![^(]?\(=O\)|C\(=O\)|#|\+)|n/.test(smiles.replace(NOT_BASIC, ""));
  return [0, ...waters.map((count) => WATER * count), ...(isBasic ? [HYDROGEN_CHLORIDE] : [])];
}
