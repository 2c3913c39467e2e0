import { cross, distanceToSegment, minus, turn, type Point } from "../../chem/geometry";
import { bondsByAtom, otherEnd, type Bond, type Molecule } from "../../chem/molecule";

const LARGEST_RING = 8;

/** The bonds of the ring that is drawn around a point; none when it is not inside a small ring. */
export function ringAround({ atoms, bonds }: Molecule, centre: Point): Bond[] {
  if (!bonds.length) return [];
  const gap = (bond: Bond): number => distanceToSegment(centre, atoms[bond.from], atoms[bond.to]);
  const first = bonds.reduce((best, bond) => (gap(bond) < gap(best) ? bond : best));
  if (gap(first) > 1.5) return [];
  const around = bondsByAtom(atoms.length, bonds);
  const side = Math.sign(cross(minus(atoms[first.to], atoms[first.from]), minus(centre, atoms[first.from])));
  // Always taking the sharpest turn towards the centre walks around the face that holds it.
  const ring = [first];
  for (let [last, at] = [first, first.to]; ring.length <= LARGEST_RING;) {
    if (at === first.from) return ring;
    const heading = minus(atoms[at], atoms[otherEnd(last, at)]);
    const sharpness = (bond: Bond): number =>
      side * turn(heading, minus(atoms[otherEnd(bond, at)], atoms[at]));
    const onwards = around[at].filter((bond) => bond !== last && around[otherEnd(bond, at)].length > 1);
    if (!onwards.length) break;
    last = onwards.reduce((best, bond) => (sharpness(bond) > sharpness(best) ? bond : best));
    at = otherEnd(last, at);
    ring.push(last);
  }
  return [];
}
