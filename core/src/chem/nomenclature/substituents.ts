import { chainsThrough } from "./chains";
import { branchesOf, doubleBonded, isAcyl, isAmino, type Branch, type Group } from "./groups";
import { nameParent, type Named, type PrefixOf, type Suffix } from "./parent";
import { Unnameable, type Skeleton, type Structure } from "./structure";
import { bracketed, citedPrefixes, compound, lowest, simple, type Prefix } from "./words";

export interface Molecule extends Structure {
  /** By atom. */
  ringSystems: Map<number, Skeleton>;
  groups: Group[];
}

const HALOGENS: Record<string, string | undefined> = { F: "fluoro", Cl: "chloro", Br: "bromo", I: "iodo" };
const HYDRIDES: Record<string, string | undefined> = {
  Si: "silyl",
  Ge: "germyl",
  Sn: "stannyl",
  B: "boranyl",
  P: "phosphanyl",
  Se: "selanyl",
  Te: "tellanyl",
  S: "sulfanyl",
};
/** Names that chemists use in place of what the rules give. */
const USUAL: Record<string, string | undefined> = {
  "2-methylpropan-2-yl": "tert-butyl",
  phenylmethyl: "benzyl",
  phenylmethylidene: "benzylidene",
  hydroxycarbonyl: "carboxy",
  oxidocarbonyl: "carboxylato",
  hydroxysulfonyl: "sulfo",
  oxidosulfonyl: "sulfonato",
  dihydroxyboranyl: "borono",
  dihydroxyphosphoryl: "phosphono",
  acetylamino: "acetamido",
  "amino(imino)methyl": "carbamimidoyl",
  carbamimidoylamino: "guanidino",
  phenylamino: "anilino",
  "(oxomethylidene)amino": "isocyanato",
  "(sulfanylidenemethylidene)amino": "isothiocyanato",
};

/** Gives the way to name any substituent of the molecule. */
export function substituentNamer(molecule: Molecule): PrefixOf {
  const { atoms } = molecule;
  const named = new Map<string, Prefix>();

  function prefixOf(branch: Branch): Prefix {
    const key = `${branch.from} ${branch.atom}`;
    const prefix = named.get(key) ?? byRule(branch);
    const usual = USUAL[prefix.text];
    named.set(key, usual ? simple(usual) : prefix);
    return usual ? simple(usual) : prefix;
  }

  /** "dimethyl" + "amino". */
  const bearing = (branches: readonly Branch[], word: string): Prefix => ({
    text: citedPrefixes(branches.map((branch) => ({ prefix: prefixOf(branch) }))) + word,
    isCompound: branches.length > 0,
  });

  function byRule(branch: Branch): Prefix {
    const { atom, from, order } = branch;
    const { element, charge, isotope } = atoms[atom];
    const beyond = branchesOf(molecule, atom, from);
    const radical = { kind: order === 1 ? "yl" : "ylidene", at: atom, covers: [from], branches: [] };
    const system = molecule.ringSystems.get(atom);
    if (isotope || order > 2) throw new Unnameable();
    if (system) return nameParent(molecule, system, [radical], prefixOf);
    if (element === "C") return carbon(branch, radical);
    if (element === "N") return nitrogen(branch, beyond);
    if (element === "O")
      return beyond.length
        ? ether(prefixOf(beyond[0]))
        : simple(order === 2 ? "oxo" : charge ? "oxido" : "hydroxy");
    const halogen = HALOGENS[element];
    if (halogen && !beyond.length) return simple(halogen);
    const hydride = HYDRIDES[element];
    if (!hydride || charge) throw new Unnameable();
    const oxygens = doubleBonded(molecule, atom, "O");
    const rest = beyond.filter((other) => !oxygens.includes(other.atom));
    if (!oxygens.length) return bearing(rest, order === 2 ? `${hydride}idene` : hydride);
    if (element === "P") return bearing(rest, "phosphoryl");
    if (element !== "S" || rest.length !== 1) throw new Unnameable();
    if (oxygens.length === 2 && isAmino(molecule, rest[0].atom))
      return bearing(branchesOf(molecule, rest[0].atom, atom), "sulfamoyl");
    return bearing(rest, oxygens.length === 2 ? "sulfonyl" : "sulfinyl");
  }

  function ether({ text, isCompound }: Prefix): Prefix {
    const isContracted = /(?:meth|eth|prop|but|phen)yl$/.test(text) && !/cyclo(?:prop|but)yl$/.test(text);
    if (isContracted) return { text: text.replace(/yl$/, "oxy"), isCompound };
    return compound(
      /^[a-z]+-\d+[a-z]?-yl$/.test(text) ? `${text}oxy` : `${bracketed({ text, isCompound })}oxy`,
    );
  }

  function nitrogen({ atom, order }: Branch, beyond: readonly Branch[]): Prefix {
    const { charge } = atoms[atom];
    const next = beyond.find((other) => atoms[other.atom].element === "N" && !atoms[other.atom].isInRing);
    const further = next ? branchesOf(molecule, next.atom, atom) : [];
    const oxygens = doubleBonded(molecule, atom, "O").length;
    if (oxygens) return simple(charge ? "nitro" : "nitroso");
    if (next?.order === 2 && (charge || atoms[next.atom].charge))
      return simple(order === 2 ? "diazo" : "azido");
    if (charge === 1 && beyond.at(0)?.order === 3) return simple("isocyano");
    if (charge) return bearing(beyond, "azaniumyl");
    if (next?.order === 2) {
      const geometry = molecule.geometries.find(({ ends }) => ends.includes(atom));
      return compound((geometry ? `(${geometry.descriptor})-` : "") + bearing(further, "diazenyl").text);
    }
    if (next && !atoms[next.atom].charge) {
      const prefixes = [beyond.filter((other) => other !== next), further].flatMap((branches, index) =>
        branches.map((branch) => ({ locant: String(index + 1), prefix: prefixOf(branch) })),
      );
      return {
        text: citedPrefixes(prefixes) + (order === 2 ? "hydrazinylidene" : "hydrazinyl"),
        isCompound: prefixes.length > 0,
      };
    }
    const only = beyond.length === 1 && order === 1 ? prefixOf(beyond[0]) : undefined;
    const amide = only?.text
      .replace(/(?<=benz|an|en)oyl$/, "amido")
      .replace(/acetyl$/, "acetamido")
      .replace(/(?<=e-\d+[a-z]?-|ane)carbonyl$/, "carboxamido");
    if (only && amide && amide !== only.text) return { text: amide, isCompound: only.isCompound };
    return bearing(beyond, order === 2 ? "imino" : "amino");
  }

  function carbon({ atom, from, order }: Branch, radical: Suffix): Prefix {
    const beyond = branchesOf(molecule, atom, from);
    if (beyond.some((other) => other.order === 3 && atoms[other.atom].element === "N"))
      return simple("cyano");
    // Nitriles and acids are better told as cyano and carboxy than as part of a chain.
    const mayUse = (other: number): boolean =>
      other !== from &&
      !molecule.groups.some(({ at, kind }) => at === other && /^(nitrile|acid)$/.test(kind));
    const oxygen = doubleBonded(molecule, atom, "O").at(0);
    const isCarbonyl = order === 1 && isAcyl(molecule, atom);
    const other = beyond.find((branch) => branch.order === 1);
    if (isCarbonyl && other && isAmino(molecule, other.atom))
      return bearing(
        branchesOf(molecule, other.atom, atom),
        oxygen === undefined ? "carbamothioyl" : "carbamoyl",
      );
    if (isCarbonyl && oxygen !== undefined) {
      const acyl = { kind: "acyl", holdsCarbon: true, branches: [] };
      const system = other && molecule.ringSystems.get(other.atom);
      if (system)
        return nameParent(
          molecule,
          system,
          [{ ...acyl, at: other.atom, covers: [atom], isOutside: true }],
          prefixOf,
        );
      if (other && atoms[other.atom].element !== "C") return bearing([other], "carbonyl");
      return bestChain(
        molecule,
        chainsThrough(molecule, atom, mayUse),
        () => [{ ...acyl, at: atom, covers: [from, oxygen] }],
        prefixOf,
      );
    }
    return bestChain(molecule, chainsThrough(molecule, atom, mayUse), () => [radical], prefixOf);
  }

  return prefixOf;
}

/** The longest chain, then the most unsaturated, then the one with the most substituents and the lowest locants. */
export function bestChain(
  structure: Structure,
  chains: readonly Skeleton[],
  suffixesOf: (chain: Skeleton) => Suffix[],
  prefixOf: PrefixOf,
): Named {
  const multiple = ({ atoms }: Skeleton): number =>
    atoms.flatMap((atom) =>
      structure.atoms[atom].links.filter((link) => link.order > 1 && atoms.includes(link.atom)),
    ).length;
  const longest = lowest(chains, (chain) => [-chain.atoms.length, -multiple(chain)]);
  const names = longest.map((chain) => nameParent(structure, chain, suffixesOf(chain), prefixOf));
  return lowest(names, ({ substituents, key }) => [-substituents, ...key])[0];
}
