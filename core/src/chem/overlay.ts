import { readOwnMolfile } from "./molfile";

interface Doubts {
  atoms: readonly number[];
  bonds: readonly number[];
}

/** One of our own molfiles as it lies on the page, with its labels contracted. `positions` are x and y in turn. */
export function overlayOf(molfile: string, positions: readonly number[], doubts: Doubts) {
  const { atoms, bonds, superatoms = [] } = readOwnMolfile(molfile);
  const groups = new Map(superatoms.flatMap((group) => group.atoms.map((atom) => [atom, group])));
  const keeperOf = (atom: number): number => groups.get(atom)?.atoms[0] ?? atom;
  const kept = [...atoms.keys()].filter((atom) => keeperOf(atom) === atom);
  const signOf = (charge = 0): string =>
    charge ? `${Math.abs(charge) > 1 ? Math.abs(charge) : ""}${charge > 0 ? "+" : "−"}` : "";
  return {
    atoms: kept.map((atom) => {
      const { element, name, charge, isotope = "" } = atoms[atom];
      return {
        x: positions[2 * atom],
        y: positions[2 * atom + 1],
        text: groups.get(atom)?.label ?? name ?? `${isotope}${element}${signOf(charge)}`.replace(/^C$/, ""),
        isDoubtful: doubts.atoms.some((other) => keeperOf(other) === atom),
      };
    }),
    bonds: bonds.flatMap((bond, index) => {
      const [from, to] = [bond.from, bond.to].map((atom) => kept.indexOf(keeperOf(atom)));
      return from === to ? [] : [{ ...bond, from, to, isDoubtful: doubts.bonds.includes(index) }];
    }),
  };
}
