import { symbolOf } from "./elements";
import { withMol } from "./rdkit";

interface RDKitJson {
  molecules: { atoms: { z?: number; impHs?: number; chg?: number; isotope?: number }[] }[];
}

const raised = (text: string): string =>
  text.replace(/./g, (character) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"["0123456789+-".indexOf(character)]);
const lowered = (count: number): string =>
  count > 1 ? String(count).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]) : "";

/** The Hill formula, with R for each variable, and the molar mass when there is none. */
export function formulaOf(smiles: string): { formula: string; mass?: number } | undefined {
  return withMol(smiles, (mol) => {
    const counts = new Map<string, number>();
    const add = (symbol: string, count: number): unknown =>
      count && counts.set(symbol, (counts.get(symbol) ?? 0) + count);
    let charge = 0;
    for (const { z = 6, impHs = 0, chg = 0, isotope = 0 } of (JSON.parse(mol.get_json()) as RDKitJson)
      .molecules[0].atoms) {
      add(z === 0 ? "R" : z === 1 && isotope === 2 ? "D" : symbolOf(z), 1);
      add("H", impHs);
      charge += chg;
    }
    const rank = (symbol: string): string =>
      counts.has("C") && "CHD".includes(symbol)
        ? String("CHD".indexOf(symbol))
        : symbol === "R"
          ? "~"
          : symbol;
    const symbols = [...counts]
      .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
      .map(([symbol, count]) => symbol + lowered(count));
    const sign = charge
      ? raised(`${Math.abs(charge) > 1 ? Math.abs(charge) : ""}${charge > 0 ? "+" : "-"}`)
      : "";
    const { amw } = JSON.parse(mol.get_descriptors()) as { amw: number };
    return { formula: symbols.join("") + sign, ...(!counts.has("R") && { mass: amw }) };
  });
}
