import { minus, turn } from "./geometry";
import { bondsByAtom, otherEnd, reachable, type Bond, type Molecule } from "./molecule";

const NEARLY_STRAIGHT = (165 * Math.PI) / 180;

/**
 * Crosses each double bond whose geometry the drawing does not show: a neighbour lies in line with
 * it, or is hidden inside a label, where our own layout would otherwise invent E or Z.
 */
export function markUndrawnGeometry({ atoms, bonds, superatoms = [] }: Molecule): void {
  const around = bondsByAtom(atoms.length, bonds);
  const labelOf = new Map(superatoms.flatMap((label) => label.atoms.map((atom) => [atom, label] as const)));
  for (const bond of bonds) {
    if (bond.order !== 2) continue;
    const ends = [bond.from, bond.to].map((atom) => ({
      atom,
      others: around[atom].filter((other) => other !== bond),
    }));
    const couldBeStereo = ends.every(
      ({ atom, others }) =>
        "CN".includes(atoms[atom].element) && others.length > 0 && others.every(({ order }) => order === 1),
    );
    const isUndrawn = ends.some(({ atom, others }) =>
      others.every((other) => {
        const neighbour = otherEnd(other, atom);
        if (labelOf.has(atom) && labelOf.get(atom) === labelOf.get(neighbour)) return true;
        const angle = turn(
          minus(atoms[otherEnd(bond, atom)], atoms[atom]),
          minus(atoms[neighbour], atoms[atom]),
        );
        return Math.abs(angle) > NEARLY_STRAIGHT;
      }),
    );
    const isBare = (atom: number): boolean => around[atom].length === 1;
    const isSymmetric = ends.some(({ atom, others }) => {
      const [first, second] = others.map((other) => otherEnd(other, atom));
      return (
        others.length === 2 &&
        isBare(first) &&
        isBare(second) &&
        atoms[first].element === atoms[second].element &&
        !atoms[first].name
      );
    });
    const isWavy = ends.some(({ others }) => others.some(({ stereo }) => stereo === "either"));
    if (
      couldBeStereo &&
      !isSymmetric &&
      (isUndrawn || isWavy) &&
      !reachable(around, bond.from, bond).has(bond.to)
    )
      bond.stereo = "either";
  }
}

/**
 * Makes each wedge, hash and wavy bond start at a possible stereocentre. Bold and untapered bonds
 * (`undirected`) have no narrow end, and some chemists draw a hash narrowing away from the centre.
 */
export function pointWedgesAtCentres({ atoms, bonds }: Molecule, undirected: ReadonlySet<Bond>): void {
  const around = bondsByAtom(atoms.length, bonds);
  const claim = (atom: number): number => {
    const { element, charge } = atoms[atom];
    const isFlat = "CN".includes(element) && around[atom].some(({ order }) => order > 1);
    if (around[atom].length < 3 || isFlat) return 0;
    return element === "N" && !charge ? 1 : 2;
  };
  const ringBonds = (atom: number): number =>
    around[atom].filter((bond) => reachable(around, bond.from, bond).has(bond.to)).length;
  for (const bond of bonds) {
    if (!bond.stereo || bond.order !== 1) continue;
    const [here, there] = [claim(bond.from), claim(bond.to)];
    if (!undirected.has(bond)) {
      if (here === 0 && there === 2 && bond.stereo === "hash") [bond.from, bond.to] = [bond.to, bond.from];
    } else if (bond.stereo === "wedge" && reachable(around, bond.from, bond).has(bond.to) && here === there) {
      // The bold front edge of a ring shows perspective, not a configuration.
      delete bond.stereo;
    } else if ((there - here || ringBonds(bond.to) - ringBonds(bond.from)) > 0) {
      [bond.from, bond.to] = [bond.to, bond.from];
    }
  }
}
