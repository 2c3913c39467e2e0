import { linksBeyond, type Link, type Structure } from "./structure";

/** A substituent of a group's own atoms: the methyl of an N-methylamide, or of a methyl ester. */
export interface Branch extends Link {
  from: number;
  /** N or N'; an ester's has none, and is cited as a separate word. */
  locant?: string;
}

/** A characteristic group. Its `kind` is a row of suffixes.tsv. */
export interface Group {
  kind: string;
  /** The atom that bears it, which for an acid or its like is the group's own carbon. */
  at: number;
  holdsCarbon?: boolean;
  /** The atoms next to `at` that the suffix accounts for. */
  covers: number[];
  branches: Branch[];
}

export function findGroups(structure: Structure): Group[] {
  return structure.atoms.flatMap(
    (_, atom) => acidLike(structure, atom) ?? sulfonic(structure, atom) ?? onCarbon(structure, atom),
  );
}

/** The terminal atoms that are double bonded to this one. */
export function doubleBonded({ atoms }: Structure, atom: number, element: string): number[] {
  return atoms[atom].links.flatMap((link) =>
    link.order === 2 && atoms[link.atom].element === element && atoms[link.atom].links.length === 1
      ? [link.atom]
      : [],
  );
}

export const isAcyl = (structure: Structure, atom: number): boolean =>
  !structure.atoms[atom].isInRing &&
  ["O", "S"].some((element) => doubleBonded(structure, atom, element).length > 0);

/** A neutral nitrogen outside any ring, with single bonds only. */
export function isAmino({ atoms }: Structure, atom: number): boolean {
  const { element, charge, isInRing, links } = atoms[atom];
  return element === "N" && !charge && !isInRing && links.every(({ order }) => order === 1);
}

export const branchesOf = (structure: Structure, atom: number, from: number, locant?: string): Branch[] =>
  linksBeyond(structure, atom, from).map((link) => ({ ...link, from: atom, locant }));

/** What the atom `leaving` makes of an acid: "acid", "ester", "amide" and so on. */
function derivative(
  structure: Structure,
  centre: number,
  leaving: number,
): Pick<Group, "kind" | "branches"> | undefined {
  const { element, charge, isInRing } = structure.atoms[leaving];
  const branches = branchesOf(structure, leaving, centre, element === "N" ? "N" : undefined);
  if (isInRing) return undefined;
  if (element === "Cl") return { kind: "acid chloride", branches };
  if (element === "O" && !branches.length) return { kind: charge ? "carboxylate" : "acid", branches };
  if (element === "O")
    return structure.atoms[branches[0].atom].element === "C" ? { kind: "ester", branches } : undefined;
  if (!isAmino(structure, leaving)) return undefined;
  const second = branches.find(
    ({ atom }) =>
      structure.atoms[atom].element === "N" &&
      !structure.atoms[atom].isInRing &&
      !structure.atoms[atom].charge,
  );
  return second && structure.atoms[centre].element === "C"
    ? {
        kind: "hydrazide",
        branches: [
          ...branches.filter((branch) => branch !== second),
          ...branchesOf(structure, second.atom, leaving, "N'"),
        ],
      }
    : { kind: "amide", branches };
}

/** Carboxylic acids, their derivatives, nitriles and aldehydes. Carbonic acid's are left to heteroacids.ts. */
function acidLike(structure: Structure, at: number): Group[] | undefined {
  const { atoms } = structure;
  if (atoms[at].element !== "C" || atoms[at].isInRing) return undefined;
  const isAnchor = ({ atom }: Link): boolean => atoms[atom].element === "C" || atoms[atom].isInRing;
  const nitrogen = atoms[at].links.find(({ atom, order }) => order === 3 && atoms[atom].element === "N");
  if (nitrogen)
    return linksBeyond(structure, at, nitrogen.atom).every(isAnchor)
      ? [{ kind: "nitrile", at, holdsCarbon: true, covers: [nitrogen.atom], branches: [] }]
      : [];
  const double = [...doubleBonded(structure, at, "O"), ...doubleBonded(structure, at, "S")].at(0);
  if (double === undefined) return undefined;
  const others = linksBeyond(structure, at, double);
  const leaving = others.filter((link) => !isAnchor(link));
  const isThio = atoms[double].element === "S";
  if (!leaving.length && others.length === 2) return undefined;
  if (!leaving.length)
    return isThio ? [] : [{ kind: "aldehyde", at, holdsCarbon: true, covers: [double], branches: [] }];
  const found = leaving.length === 1 ? derivative(structure, at, leaving[0].atom) : undefined;
  if (!found || (isThio && found.kind !== "amide")) return [];
  return [
    {
      ...found,
      ...(isThio && { kind: "thioamide" }),
      at,
      holdsCarbon: true,
      covers: [double, leaving[0].atom],
    },
  ];
}

const SULFONIC: Record<string, string | undefined> = {
  acid: "sulfonic acid",
  carboxylate: "sulfonate",
  ester: "sulfonic ester",
  amide: "sulfonamide",
  "acid chloride": "sulfonyl chloride",
};

function sulfonic(structure: Structure, sulfur: number): Group[] | undefined {
  const { element, isInRing, links } = structure.atoms[sulfur];
  if (element !== "S" || isInRing || doubleBonded(structure, sulfur, "O").length !== 2) return undefined;
  const singles = links.filter(({ order }) => order === 1).map(({ atom }) => atom);
  return singles.flatMap((at, index) => {
    const isAnchor = structure.atoms[at].element === "C" || structure.atoms[at].isInRing;
    const found =
      isAnchor && singles.length === 2 ? derivative(structure, sulfur, singles[1 - index]) : undefined;
    const kind = SULFONIC[found?.kind ?? ""];
    return found && kind ? [{ ...found, kind, at, covers: [sulfur] }] : [];
  });
}

/** Ketones, alcohols, amines and their like. */
function onCarbon(structure: Structure, at: number): Group[] {
  const { atoms } = structure;
  if (atoms[at].element !== "C") return [];
  return atoms[at].links.flatMap(({ atom, order }) => {
    const { element, charge, isInRing, links } = atoms[atom];
    const branches = branchesOf(structure, atom, at, "N");
    const group = (kind: string): Group[] => [{ kind, at, covers: [atom], branches }];
    if (isInRing || order > 2) return [];
    if (
      element === "N" &&
      charge === 1 &&
      links.every((link) => link.order === 1 && atoms[link.atom].element === "C")
    )
      return group("aminium");
    if (charge) return [];
    if (element === "O" && !branches.length) return group(order === 2 ? "ketone" : "alcohol");
    if (element === "S" && !branches.length) return group(order === 2 ? "thione" : "thiol");
    const isPlain = branches.every(
      (branch) => branch.order === 1 && atoms[branch.atom].element === "C" && !isAcyl(structure, branch.atom),
    );
    return element === "N" && isPlain ? group(order === 2 ? "imine" : "amine") : [];
  });
}
