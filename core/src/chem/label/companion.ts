import { atomicNumberOf, isMetal, valences } from "../elements";
import type { Fragment } from "../molecule";
import { COMPANIONS, fragmentOf } from "../vocabulary";
import { plainText } from "./tokens";

export interface Companion {
  fragment: Fragment;
  /** How many there are for each drawn molecule. A hemihydrate has 0.5. */
  amount: number;
}

// The x of "x HCl" is a times sign.
const AMOUNT = /^[.x]?(\d\.\d+|[1-9](?!\d))?\.?/;
const ION = /^(?:([+-])([A-Z][a-z]?)|([A-Z][a-z]?)([2-4])?([+-]{1,3})([2-4])?)$/;

/** Reads loose text such as ·2HCl or Na+. Anything else is a caption, and gives undefined. */
export function readCompanion(text: string): Companion | undefined {
  const [prefix = "", amount = "1"] = AMOUNT.exec(plainText(text)) ?? [];
  const formula = plainText(text).slice(prefix.length).replace(/[.,]$/, "");
  const smiles = COMPANIONS.get(formula);
  const fragment = smiles ? fragmentOf(smiles) : ion(formula);
  return fragment && { fragment, amount: Number(amount) };
}

function ion(formula: string): Fragment | undefined {
  const found = ION.exec(formula) as (string | undefined)[] | null;
  const [element, signs] = [found?.[2] ?? found?.[3], found?.[1] ?? found?.[5]];
  if (!found || !element || !signs || atomicNumberOf(element) < 1) return undefined;
  const atom = {
    element,
    charge: Number(found[4] ?? found[6] ?? signs.length) * (signs.startsWith("+") ? 1 : -1),
  };
  const isUsual = isMetal(element) ? atom.charge > 0 : atom.charge === -1 && element !== "H";
  return isUsual && valences(atom).includes(0) ? { atoms: [atom], bonds: [], sockets: [] } : undefined;
}
