import { atomicNumberOf } from "../elements";
import type { Atom } from "../molecule";
import { GROUPS } from "../vocabulary";

/**
 * One unit of a label. In a label's text, ^ marks the next character as a superscript: R^1, ^1^3CH3.
 * `start` counts characters, not the ^ signs.
 */
export type Token = { start: number; text: string; count: number; charge: number } & (
  | { kind: "atom"; atom: Atom }
  | { kind: "group"; smiles: string }
  | { kind: "bracket"; inside: string }
  | { kind: "bond"; order: number }
);

export interface Tokenised {
  tokens: Token[];
  /** How unusual this way to split the text is, in natural logarithms of probability. */
  cost: number;
}

type Step = [token: Token, cost: number];

const MOST_WAYS = 12;
const LONGEST_GROUP = Math.max(...[...GROUPS.keys()].map((spelling) => spelling.length));
const USUAL_ELEMENTS = new Set("H C N O F P S Cl Br I B Si Na K Li".split(" "));
const OCCASIONAL_ELEMENTS = new Set("Se Sn Mg Ca Zn Fe Cu Pt Pd Al Ge As Te Hg Ni Ru Ir Au Ag".split(" "));
// In a drawing these are variables or groups, not argon, yttrium or praseodymium.
const NEVER_ELEMENTS = new Set("Ar Y W U V Pr Ac Am Ra Re He Ne No Po".split(" "));
const VARIABLE =
  /^(Het|Hal|Alk|Ar|PG|LG|[RXYZAQWLGEMTUVJ])((?:\^[0-9a-z])+|\d+[a-f]?|[a-z](?![a-z]))?((?:\^?')*)/;
const ALKYL = /^(?:n-)?(?:C(\d+)([HF])(\d+)|([HF])(\d+)C(\d+))/;

export const plainText = (text: string): string => text.replaceAll("^", "");

/** Every sensible way to split a label into atoms, groups, variables and brackets. */
export function tokenise(text: string): Tokenised[] {
  const leading = /^\^?([+-])/.exec(text);
  const ways = waysFrom(text, leading?.[0].length ?? 0, new Map());
  if (!leading) return ways;
  const charge = leading[1] === "+" ? 1 : -1;
  return ways.flatMap(({ tokens, cost }) =>
    tokens.length ? [{ tokens: [{ ...tokens[0], charge }, ...tokens.slice(1)], cost }] : [],
  );
}

function waysFrom(text: string, at: number, known: Map<number, Tokenised[]>): Tokenised[] {
  if (at === text.length) return [{ tokens: [], cost: 0 }];
  const ways =
    known.get(at) ??
    firstUnits(text.slice(at), plainText(text.slice(0, at)).length)
      .flatMap(([bare, cost]) => {
        const token = withCountAndCharge(bare, text.slice(at + bare.text.length));
        const rests = waysFrom(text, at + token.text.length, known);
        return rests.map((rest) => ({ tokens: [token, ...rest.tokens], cost: cost + rest.cost }));
      })
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_WAYS);
  known.set(at, ways);
  return ways;
}

function withCountAndCharge(token: Token, rest: string): Token {
  if (token.kind === "bond") return token;
  // A hyphen at the end is a charge; anywhere else it must be raised to be one.
  const [suffix, count, size, sign, countAfter] =
    /^([1-9]\d?)?(?:(?:\^([2-4]))?(\^[+-]|\+|-$)([2-4])?)?/.exec(rest) as unknown as (string | undefined)[];
  return {
    ...token,
    text: token.text + (suffix ?? ""),
    count: Number(count ?? countAfter ?? 1),
    charge: sign ? Number(size ?? 1) * (sign.endsWith("+") ? 1 : -1) : 0,
  };
}

function firstUnits(rest: string, start: number): Step[] {
  const base = { start, count: 1, charge: 0 };
  const atom = (text: string, atom: Atom, cost: number): Step => [
    { ...base, kind: "atom", text, atom },
    cost,
  ];
  const group = (text: string, smiles: string): Step => [{ ...base, kind: "group", text, smiles }, 0];
  const steps: Step[] = [];

  for (let length = Math.min(LONGEST_GROUP, rest.length); length > 1; length--) {
    const text = rest.slice(0, length);
    // The t of tBu and of But is often raised.
    const smiles = GROUPS.get(text.replace(/\^(?=[a-z])/, ""));
    if (smiles) steps.push(group(text, smiles));
  }
  const chain = alkylChain(rest);
  if (chain) steps.push(group(chain.text, chain.smiles));

  const [mass = ""] = /^(?:\^\d)+/.exec(rest) ?? [];
  for (const symbol of new Set([rest.slice(mass.length, mass.length + 2), rest.charAt(mass.length)])) {
    const number = atomicNumberOf(symbol);
    const isotope = Number(plainText(mass));
    if (number < 1 || NEVER_ELEMENTS.has(symbol)) continue;
    if (isotope && (isotope < number * 1.8 || isotope > number * 2.6 + 1)) continue;
    const cost = USUAL_ELEMENTS.has(symbol) ? 0 : OCCASIONAL_ELEMENTS.has(symbol) ? 2 : 5;
    steps.push(
      atom(mass + symbol, { element: symbol, ...(isotope ? { isotope } : {}) }, cost + (isotope ? 2 : 0)),
    );
  }
  if (rest.startsWith("D")) steps.push(atom("D", { element: "H", isotope: 2 }, 3));

  const variable = VARIABLE.exec(rest);
  const indexFirst = /^((?:\^\d)+)R/.exec(rest);
  const [star] = /^\^?\*/.exec(rest) ?? [];
  if (variable) {
    const cost = (/^(R|X|Y|Z|Ar|Q|A)$/.test(variable[1]) ? 0.8 : 2) + (/^[h-w]$/.test(variable[2]) ? 2 : 0);
    steps.push(atom(variable[0], { element: "*", name: plainText(variable[0]) }, cost));
    // The 2 of NR2 counts the R groups.
    if (variable[0] !== variable[1])
      steps.push(atom(variable[1], { element: "*", name: variable[1] }, cost + 0.5));
  }
  if (indexFirst) steps.push(atom(indexFirst[0], { element: "*", name: `R${plainText(indexFirst[1])}` }, 2));
  if (star) steps.push(atom(star, { element: "*" }, 1));

  const inside = bracketed(rest);
  if (inside) steps.push([{ ...base, kind: "bracket", text: rest.slice(0, inside.length + 2), inside }, 0]);
  // A link of open length, (CH2)n, can only be a variable.
  const openLength =
    inside && /^[k-z]/.test(rest.slice(inside.length + 2)) && rest.slice(0, inside.length + 3);
  if (openLength) steps.push(atom(openLength, { element: "*", name: plainText(openLength) }, 1));
  if (/^[=-]./.test(rest)) {
    steps.push([{ ...base, kind: "bond", text: rest[0], order: rest.startsWith("=") ? 2 : 1 }, 0.5]);
  }
  return steps;
}

/** CnH2n+1 and CnH2n, or their fluorinated forms, as unbranched chains. */
function alkylChain(rest: string): { text: string; smiles: string } | undefined {
  const found = ALKYL.exec(rest) as (string | undefined)[] | null;
  if (!found?.[0]) return undefined;
  const carbons = Number(found[1] ?? found[6]);
  const spare = Number(found[3] ?? found[5]) - 2 * carbons;
  if (carbons < 2 || carbons > 40 || (spare !== 0 && spare !== 1)) return undefined;
  const [link, cap] = (found[2] ?? found[4]) === "F" ? ["C(F)(F)", "F"] : ["C", ""];
  return { text: found[0], smiles: `*${link.repeat(carbons)}${spare ? cap : "*"}` };
}

function bracketed(rest: string): string | undefined {
  let depth = 0;
  for (let index = 0; index < rest.length; index++) {
    if ("([".includes(rest[index])) depth++;
    else if (")]".includes(rest[index])) depth--;
    if (depth <= 0) return depth === 0 && index > 1 ? rest.slice(1, index) : undefined;
  }
  return undefined;
}
