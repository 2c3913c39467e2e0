import { missingHydrogens } from "./elements";
import { bondsByAtom, otherEnd, totalOrder, type Bond, type Graph } from "./molecule";

const MOST_STEPS = 20_000;

/**
 * Makes alternate bonds of `aromatic` double. The atoms in `saturated` have a written hydrogen, as
 * in pyrrole's NH. Returns false, and changes nothing, when a carbon would be left without one.
 */
export function kekulise(
  { atoms, bonds }: Graph,
  aromatic: readonly Bond[],
  saturated: ReadonlySet<number>,
): boolean {
  const around = bondsByAtom(atoms.length, bonds);
  const inRing = bondsByAtom(atoms.length, aromatic);
  const open = new Set(
    [...atoms.keys()].filter((atom) => {
      if (!inRing[atom].length || saturated.has(atom) || around[atom].some((bond) => bond.order > 1))
        return false;
      return atoms[atom].element === "*" || !!missingHydrogens(atoms[atom], totalOrder(around[atom]));
    }),
  );
  const partners = (atom: number): Bond[] => inRing[atom].filter((bond) => open.has(otherEnd(bond, atom)));
  let steps = 0;

  function match(skips: number): boolean {
    if (!open.size) return true;
    if (steps++ > MOST_STEPS) return false;
    // The atom with the fewest choices goes first, so fused systems need almost no backtracking.
    const atom = [...open].reduce((a, b) => (partners(b).length < partners(a).length ? b : a));
    open.delete(atom);
    for (const bond of partners(atom)) {
      open.delete(otherEnd(bond, atom));
      if (match(skips)) {
        bond.order = 2;
        return true;
      }
      open.add(otherEnd(bond, atom));
    }
    const mayStaySingle = atoms[atom].element !== "C" || !!atoms[atom].charge;
    if (skips > 0 && mayStaySingle && match(skips - 1)) return true;
    open.add(atom);
    return false;
  }

  return [0, 1, 2, 3, 4].some(match);
}
