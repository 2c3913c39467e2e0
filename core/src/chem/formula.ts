import { atomicNumberOf } from "./elements";
import { graphOf } from "./graph";
import { withMol } from "./rdkit";
import { GROUPS } from "./vocabulary";

/** How many there are of each element. An isotope is written "13C" or "D", and a variable "R". */
export type Composition = Record<string, number>;

const LONGEST_FORMULA = 80;
/** Ligands and solvates that appear in formulae, beside the groups of drawings. */
const LIGANDS: Record<string, string | undefined> = {
  acac: "C5H7O2",
  bpy: "C10H8N2",
  cod: "C8H12",
  Cp: "C5H5",
  dba: "C17H14O",
  dppe: "C26H24P2",
  dppf: "C34H28FeP2",
  dppp: "C27H26P2",
  dtbpf: "C26H44FeP2",
  pin: "C6H12O2",
  THF: "C4H8O",
  DCM: "CH2Cl2",
  DMS: "C2H6S",
  TFA: "C2HF3O2",
};
const PIECES = [...Object.keys(LIGANDS), ...[...GROUPS.keys()].filter((group) => /^[A-Za-z-]+$/.test(group))]
  // These would take the first letters of SnCl2, BnNH2 and PPh3 or the like for a rare group.
  .filter((piece) => !/^(?:Pri|Prn|Bun|Bui|Bus|But|Su|Bs|Ns|BOC|BOM|CBZ|PNB|PMP)$/.test(piece))
  .sort((a, b) => b.length - a.length);
const TOKEN = new RegExp(String.raw`(${PIECES.join("|")}|[A-Z][a-z]?|[([{)\]}])(\d*)`, "y");

const raised = (text: string): string =>
  text.replace(/./g, (character) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"["0123456789+-".indexOf(character)]);

export function combined(first: Composition, second: Composition, times = 1): Composition {
  const sum = { ...first };
  for (const [symbol, count] of Object.entries(second)) sum[symbol] = (sum[symbol] ?? 0) + count * times;
  return Object.fromEntries(Object.entries(sum).filter(([, count]) => count !== 0));
}

export function compositionOf(smiles: string): { composition: Composition; charge: number } | undefined {
  const atoms = withMol(smiles, (mol) => graphOf(mol).atoms);
  if (!atoms) return undefined;
  const composition: Composition = {};
  for (const { element, isotope = "", hydrogens } of atoms) {
    const symbol = element === "*" ? "R" : `${isotope}${element}`.replace(/^2H$/, "D");
    composition[symbol] = (composition[symbol] ?? 0) + 1;
    if (hydrogens) composition.H = (composition.H || 0) + hydrogens;
  }
  return { composition, charge: atoms.reduce((sum, { charge }) => sum + charge, 0) };
}

/** Reads K2CO3, Pd(OAc)2 or CuSO4·5H2O. Undefined for anything else. */
export function parseFormula(text: string): Composition | undefined {
  if (text.length > LONGEST_FORMULA) return undefined;
  let whole: Composition = {};
  for (const part of text.split(/ ?[·*] ?|(?<!(?:^|[·* ])\d)\.(?=[\dA-Z])/)) {
    const [, over = "1", under = "1", body = ""] = /^(\d+(?:\.\d+)?)?(?:\/(\d))? ?(.+)$/.exec(part) ?? [];
    const composition = body ? parsePart(body) : undefined;
    if (!composition) return undefined;
    whole = combined(whole, composition, Number(over) / Number(under));
  }
  return whole;
}

function parsePart(text: string): Composition | undefined {
  const open: Composition[] = [{}];
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at;
    const [token, piece = "", digits = ""] = TOKEN.exec(text) ?? [];
    if (!token || digits.startsWith("0")) return undefined;
    at += token.length;
    if ("([{".includes(piece)) {
      if (digits) return undefined;
      open.push({});
      continue;
    }
    const inner = ")]}".includes(piece) ? open.pop() : pieceOf(piece);
    if (!inner || !open.length) return undefined;
    open.push(combined(open.pop() ?? {}, inner, Number(digits || 1)));
  }
  return open.length === 1 ? open[0] : undefined;
}

function pieceOf(piece: string): Composition | undefined {
  const [ligand, group] = [LIGANDS[piece], GROUPS.get(piece)];
  if (ligand) return parsePart(ligand);
  if (group) return combined(compositionOf(group)?.composition ?? {}, { R: 1 }, -1);
  return piece === "D" || atomicNumberOf(piece) > 0 ? { [piece]: 1 } : undefined;
}

const atomicMasses = new Map<string, { amw: number; exactmw: number } | undefined>();

function weigh(composition: Composition, kind: "amw" | "exactmw"): number {
  return Object.entries(composition).reduce((sum, [symbol, count]) => {
    if (!atomicMasses.has(symbol))
      atomicMasses.set(
        symbol,
        withMol(`[${symbol === "D" ? "2H" : symbol}]`, (mol) => JSON.parse(mol.get_descriptors()) as never),
      );
    return sum + count * (atomicMasses.get(symbol)?.[kind] ?? NaN);
  }, 0);
}

/** NaN when there is a variable. */
export const molarMass = (composition: Composition): number => weigh(composition, "amw");
/** With the commonest isotope of each element. */
export const exactMass = (composition: Composition): number => weigh(composition, "exactmw");

/** In Hill's order, as plain text. */
export function writeFormula(composition: Composition): string {
  const rank = (symbol: string): string => {
    const element = symbol.replace(/^\d+/, "");
    if (element === "R") return "~";
    return "C" in composition && /^[CHD]$/.test(element) ? String("CHD".indexOf(element)) : element;
  };
  return Object.entries(composition)
    .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
    .map(([symbol, count]) => symbol.replace(/^\d+/, raised) + (count === 1 ? "" : String(count)))
    .join("");
}

/** With subscripts and a raised charge. */
export function displayFormula(composition: Composition, charge = 0): string {
  const sign = charge
    ? raised(`${Math.abs(charge) > 1 ? Math.abs(charge) : ""}${charge > 0 ? "+" : "-"}`)
    : "";
  return writeFormula(composition).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]) + sign;
}
