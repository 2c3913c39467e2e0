import { branchesOf, doubleBonded, isAmino, type Branch } from "./groups";
import type { PrefixOf } from "./parent";
import type { Structure } from "./structure";
import { citedPrefixes, grouped, multiplied } from "./words";

/** A name built on one atom rather than on a skeleton. It is as senior as the row `rank` of suffixes.tsv, and loses a tie. */
export interface FunctionalName {
  rank: string;
  write: () => string;
}

/** By the central element, and how many oxygens and nitrogens it has with single bonds: the acid, then the ester. */
const ACIDS: Record<string, string[] | undefined> = {
  "C 1 1": ["carbamic acid", "carbamate"],
  "C 2 0": ["carbonic acid", "carbonate"],
  "P 1 0": ["phosphinic acid", "phosphinate"],
  "P 2 0": ["phosphonic acid", "phosphonate"],
  "P 3 0": ["phosphoric acid", "phosphate"],
  "B 2 0": ["boronic acid", "boronate"],
  "S 2 0": ["sulfuric acid", "sulfate"],
};

const HYDRIDES: Record<string, string | undefined> = {
  P: "phosphane",
  Si: "silane",
  Ge: "germane",
  Sn: "stannane",
};

/** Carbamates, carbonates, ureas, silanes, phosphanes, and the acids and esters of phosphorus, boron and sulfur. */
export function functionalNames(structure: Structure, prefixOf: PrefixOf): FunctionalName[] {
  const { atoms } = structure;
  const cited = (branches: readonly Branch[]): string =>
    citedPrefixes(branches.map((branch) => ({ locant: branch.locant, prefix: prefixOf(branch) })));
  return atoms.flatMap(({ element, isInRing }, centre): FunctionalName[] => {
    const hydride = HYDRIDES[element];
    const { links, charge } = atoms[centre];
    const isOnCarbons = links.every(
      ({ atom, order }) => atoms[atom].element === "C" || (order === 2 && atoms[atom].element === "O"),
    );
    if (hydride && isOnCarbons && !isInRing && !charge) {
      const carbons = branchesOf(structure, centre, -1).filter(({ order }) => order === 1);
      return [
        {
          rank: "yl",
          write: () => cited(carbons) + hydride + (carbons.length < links.length ? " oxide" : ""),
        },
      ];
    }
    const isOxo = doubleBonded(structure, centre, "O").length > 0;
    if (isInRing || !(isOxo || element === "B" || doubleBonded(structure, centre, "S").length)) return [];
    const singles = branchesOf(structure, centre, -1).filter(({ order }) => order === 1);
    const oxygens = singles.filter(({ atom }) => atoms[atom].element === "O" && !atoms[atom].charge);
    const nitrogens = singles.filter(({ atom }) => isAmino(structure, atom));
    if (element === "C" && nitrogens.length === 2) {
      const write = (): string => {
        const sides = nitrogens
          .map(({ atom }) => branchesOf(structure, atom, centre))
          .sort(
            (a, b) =>
              b.length - a.length ||
              cited(a)
                .replace(/[^a-z]/g, "")
                .localeCompare(cited(b).replace(/[^a-z]/g, "")),
          );
        return (
          cited(
            sides.flatMap((side, index) => side.map((branch) => ({ ...branch, locant: index ? "3" : "1" }))),
          ) + (isOxo ? "urea" : "thiourea")
        );
      };
      return [{ rank: "amide", write }];
    }
    const words = ACIDS[`${element} ${oxygens.length} ${nitrogens.length}`];
    if (!words || (!isOxo && element !== "B")) return [];
    const alcohols = oxygens.flatMap(({ atom }) => branchesOf(structure, atom, centre));
    const write = (): string => {
      const esters = grouped(alcohols.map((branch) => ({ prefix: prefixOf(branch) }))).map((group) =>
        group.length > 1 ? multiplied(group[0].prefix, group.length) : group[0].prefix.text,
      );
      const free = esters.length ? ["", "hydrogen", "dihydrogen"][oxygens.length - alcohols.length] : "";
      const others = [
        ...nitrogens.flatMap(({ atom }) => branchesOf(structure, atom, centre, "N")),
        ...singles.filter((branch) => !oxygens.includes(branch) && !nitrogens.includes(branch)),
      ];
      return [...esters, free, cited(others) + words[Number(esters.length > 0)]].filter(Boolean).join(" ");
    };
    return [{ rank: alcohols.length ? "ester" : "sulfonic acid", write }];
  });
}
