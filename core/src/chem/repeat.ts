import { minus } from "./geometry";
import { append, bondsByAtom, otherEnd, reachable, type Bond, type Molecule } from "./molecule";

/** The part of a chain between two of its bonds. */
export interface Unit {
  atoms: number[];
  head: Bond;
  tail: Bond;
}

/** Undefined when the bonds do not cut a part out, as when one is in a ring. */
export function unitBetween({ atoms, bonds }: Molecule, head: Bond, tail: Bond): Unit | undefined {
  const around = bondsByAtom(
    atoms.length,
    bonds.filter((bond) => bond !== head && bond !== tail),
  );
  const inside = [head.from, head.to]
    .map((start) => reachable(around, start))
    .find((part) => [head, tail].every(({ from, to }) => part.has(from) !== part.has(to)));
  const beyond = inside && reachable(around, inside.has(tail.from) ? tail.to : tail.from);
  return inside && !beyond?.has(head.from) && !beyond?.has(head.to)
    ? { atoms: [...inside], head, tail }
    : undefined;
}

/** A copy is only slid along the chain, which could turn a centre or a double bond at its joints around. */
export function canWriteOut({ atoms, bonds }: Molecule, unit: Unit): boolean {
  const joints = [unit.head, unit.tail].flatMap(({ from, to }) => [from, to]);
  return !bonds.some(
    ({ from, to, order, stereo }) =>
      (unit.atoms.includes(from) || unit.atoms.includes(to)) &&
      (joints.includes(from) || joints.includes(to)) &&
      (stereo ?? (order === 2 && ![from, to].some((end) => atoms[end].element === "O"))),
  );
}

/** Lengthens the chain until it has `count` of the unit. Gives the original of each atom that it added. */
export function writeOut(molecule: Molecule, { atoms, head, tail }: Unit, count: number): number[] {
  const [first, last] = [head, tail].map(({ from, to }) => (atoms.includes(from) ? from : to));
  const next = otherEnd(tail, last);
  const step = minus(molecule.atoms[next], molecule.atoms[first]);
  for (const atom of reachable(bondsByAtom(molecule.atoms.length, molecule.bonds), next, tail)) {
    molecule.atoms[atom].x += (count - 1) * step.x;
    molecule.atoms[atom].y += (count - 1) * step.y;
  }
  const bonds = molecule.bonds
    .filter(({ from, to }) => atoms.includes(from) && atoms.includes(to))
    .map((bond) => ({ ...bond, from: atoms.indexOf(bond.from), to: atoms.indexOf(bond.to) }));
  let end = last;
  for (let copy = 1; copy < count; copy++) {
    // Atoms in a straight line would not be seen.
    const zigzag = first === last && copy % 2 ? 0.5 : 0;
    const offset = append(molecule, {
      atoms: atoms
        .map((atom) => molecule.atoms[atom])
        .map((atom) => ({
          ...atom,
          x: atom.x + copy * step.x - zigzag * step.y,
          y: atom.y + copy * step.y + zigzag * step.x,
        })),
      bonds,
    });
    molecule.bonds.push({ from: end, to: offset + atoms.indexOf(first), order: tail.order });
    end = offset + atoms.indexOf(last);
  }
  tail[tail.from === last ? "from" : "to"] = end;
  return Array.from({ length: count - 1 }, () => atoms).flat();
}
