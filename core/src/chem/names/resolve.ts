import { combined, compositionOf, molarMass, parseFormula, writeFormula, type Composition } from "../formula";
import { inchiKeyOf } from "../identifiers";
import { withMol } from "../rdkit";
import { nameKey, type Dictionary } from "./dictionary";
import type { NameWarning, Opsin } from "./opsin";
import { plainName, respellings } from "./printed";

export interface Resolved {
  /** Null for a formula, which gives a mass but no structure. */
  smiles: string | null;
  formula: string;
  /** In g/mol. */
  mass: number;
  origin: "workspace" | "dictionary" | "opsin" | "formula";
  warnings: NameWarning[];
}

export interface Sources {
  dictionary: Dictionary;
  /** Absent in a build without OPSIN. */
  opsin?: Opsin;
  /** A group's own names, by `nameKey`. */
  own?: ReadonlyMap<string, string>;
}

export const LONGEST_NAME = 1000;
const COUNTS: Record<string, number | undefined> = {
  mono: 1,
  di: 2,
  tri: 3,
  tetra: 4,
  penta: 5,
  hexa: 6,
  hepta: 7,
  deca: 10,
};
const ADDENDS: Record<string, string | undefined> = {
  HCl: "Cl",
  hydrochloride: "Cl",
  HBr: "Br",
  hydrobromide: "Br",
  H2O: "O",
  hydrate: "O",
  TFA: "O=C(O)C(F)(F)F",
};
const ADDEND = new RegExp(
  String.raw`^(.+?)(?: ?[·.x*] ?| |-)(\d{0,2}|${Object.keys(COUNTS).join("|")}) ?(${Object.keys(ADDENDS).join("|")})(?: salt)?$`,
);
const STEREO_PREFIX =
  /^(?:\([\w,]+\)\/\([\w,]+\)|\((?:[±+-]|\+\/-|rac)\)|rac|racemic|rel|meso|syn|anti|endo|exo|erythro|threo)[- ]/i;

export const compositionOfResolved = ({ smiles, formula }: Resolved): Composition =>
  (smiles ? compositionOf(smiles)?.composition : parseFormula(formula)) ?? {};

/** What a name, an abbreviation or a formula stands for. */
export async function resolveName(printed: string, sources: Sources): Promise<Resolved | undefined> {
  if (printed.length > LONGEST_NAME) return undefined;
  const name = plainName(printed);
  return (
    (await asWritten(name, sources)) ??
    (await withAddend(name, sources)) ??
    asFormula(name) ??
    repaired(name, sources)
  );
}

export function describeStructure(
  given: string | undefined,
  origin: Resolved["origin"],
  warnings: NameWarning[] = [],
): Resolved | undefined {
  const smiles =
    given && withMol(given, (mol) => (given.includes("|") ? mol.get_cxsmiles() : mol.get_smiles()));
  const composition = smiles && compositionOf(smiles)?.composition;
  // A polymer or a radical has no molar mass.
  if (!composition || "R" in composition) return undefined;
  return { smiles, formula: writeFormula(composition), mass: molarMass(composition), origin, warnings };
}

async function asWritten(name: string, { dictionary, opsin, own }: Sources): Promise<Resolved | undefined> {
  const listed =
    describeStructure(own?.get(nameKey(name)), "workspace") ??
    describeStructure(dictionary.reagent(name), "dictionary");
  if (listed) return listed;
  const parsed = /[a-z]{3}/i.test(name) ? await opsin?.parse(name) : undefined;
  const systematic = describeStructure(parsed?.smiles, "opsin", parsed?.warnings);
  if (systematic && !systematic.warnings.length) return systematic;
  const common = describeStructure(dictionary.byName(name)?.smiles, "dictionary");
  // Public synonyms file "dichlorobenzene" under one isomer, which would hide that it is ambiguous.
  const isMoreExact =
    !systematic ||
    (common?.formula === systematic.formula &&
      systematic.warnings.every(({ type }) => type === "stereo-ignored") &&
      /@/.test(common.smiles ?? ""));
  return (isMoreExact ? common : undefined) ?? systematic;
}

/** "EDC·HCl", "lithium hydroxide monohydrate", "piperazine 2HCl". */
async function withAddend(name: string, sources: Sources): Promise<Resolved | undefined> {
  const [, base = "", count = "", addend = ""] = ADDEND.exec(name) ?? [];
  const [found, smiles] = [base && (await resolveName(base, sources)), ADDENDS[addend]];
  if (!found || !smiles) return undefined;
  const times = COUNTS[count] ?? Number(count || 1);
  if (found.smiles)
    return describeStructure(found.smiles + `.${smiles}`.repeat(times), found.origin, found.warnings);
  const composition = combined(compositionOfResolved(found), compositionOf(smiles)?.composition ?? {}, times);
  return { ...found, formula: writeFormula(composition), mass: molarMass(composition) };
}

function asFormula(name: string): Resolved | undefined {
  // Capitals alone spell formulae too: CNS, SOP, PBS.
  const composition = /^[A-Z]{3,}$|^\d|^[A-Z]\d*$/.test(name) ? undefined : parseFormula(name);
  // Beyond uranium and among the rare earths, two capitals are likelier an abbreviation's.
  if (
    !composition ||
    Object.keys(composition).some((symbol) =>
      /^(?:R|Np|Pu|Am|Cm|Bk|Cf|Es|Fm|Md|No|Lr|Pa|Po|At|Fr|Ra|Pm|Tc)$/.test(symbol),
    )
  )
    return undefined;
  return {
    smiles: null,
    formula: writeFormula(composition),
    mass: molarMass(composition),
    origin: "formula",
    warnings: [],
  };
}

async function repaired(name: string, sources: Sources): Promise<Resolved | undefined> {
  if (!/[a-z]{5}/i.test(name)) return undefined;
  for (const spelling of new Set(respellings(name))) {
    const parsed = spelling === name ? undefined : await sources.opsin?.parse(spelling);
    const found = describeStructure(parsed?.smiles, "opsin", parsed?.warnings);
    if (found)
      return {
        ...found,
        warnings: [...found.warnings, { type: "repaired", message: `Read as "${spelling}".` }],
      };
  }
  const prefix = STEREO_PREFIX.exec(name)?.[0];
  const skeleton = prefix && (await resolveName(name.slice(prefix.length), sources));
  if (!skeleton) return undefined;
  return {
    ...skeleton,
    warnings: [
      ...skeleton.warnings,
      { type: "stereo-ignored", message: `The stereodescriptor "${prefix.slice(0, -1)}" was ignored.` },
    ],
  };
}

/** The common name and the registry numbers of a structure. */
export function identifiersOf(
  smiles: string,
  dictionary: Dictionary,
): { commonName?: string; cas?: string; pubchemCid?: number } {
  // A racemate has the key of one of its enantiomers.
  const key = / \|.*[&o]\d+:/.test(smiles) ? null : inchiKeyOf(smiles);
  const { name, cas, pubchemCid } = (key && dictionary.byInchiKey(key)) || {};
  return { commonName: name, cas, pubchemCid };
}
