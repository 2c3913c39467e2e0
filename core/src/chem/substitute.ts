import { expandLabel } from "./label/expand";
import { layOut } from "./layout";
import {
  append,
  bondsByAtom,
  otherEnd,
  type Bond,
  type Fragment,
  type Molecule,
  type Superatom,
} from "./molecule";
import { markUndrawnGeometry } from "./stereo";

/** What a variable stands for: a label such as OMe, or a drawn group that has one `*`. */
export type Substituent = string | Molecule;

/** The scaffold with its variables replaced. Undefined when a label is not understood or does not fit. */
export function substitute(
  scaffold: Molecule,
  values: ReadonlyMap<string, Substituent>,
): Molecule | undefined {
  const around = bondsByAtom(scaffold.atoms.length, scaffold.bonds);
  const superatoms: Superatom[] = [];
  const molecule: Molecule = { atoms: [], bonds: [], superatoms };
  const firsts: number[] = [];
  const ends: ((bond: Bond) => number)[] = [];
  for (const [index, atom] of scaffold.atoms.entries()) {
    firsts.push(molecule.atoms.length);
    const value = values.get(atom.name ?? "");
    if (value === undefined) {
      const kept = molecule.atoms.push({ ...atom }) - 1;
      ends.push(() => kept);
      continue;
    }
    // A link is read from left to right, as it would be written in the drawing.
    const bonds = around[index].toSorted(
      (a, b) => scaffold.atoms[otherEnd(a, index)].x - scaffold.atoms[otherEnd(b, index)].x,
    );
    const fragment =
      typeof value === "string"
        ? expandLabel(
            value,
            bonds.map(({ order }, rank) => ({ order, character: rank && value.length - 1 })),
          )?.fragment
        : groupOf(value);
    if (fragment?.sockets.length !== bonds.length) return undefined;
    const points = layOut(
      fragment,
      bonds.map((bond) => ({ at: atom, neighbour: scaffold.atoms[otherEnd(bond, index)] })),
      atom,
      scaffold.atoms,
    );
    const offset = append(molecule, {
      atoms: fragment.atoms.map((added, at) => ({ ...added, ...points[at] })),
      bonds: fragment.bonds,
    });
    if (typeof value === "string" && points.length > 1)
      superatoms.push({ label: value, drawn: value, atoms: points.map((_, at) => offset + at) });
    ends.push((bond) => offset + fragment.sockets[bonds.indexOf(bond)]);
  }
  molecule.bonds.push(
    ...scaffold.bonds.map((bond) => ({ ...bond, from: ends[bond.from](bond), to: ends[bond.to](bond) })),
  );
  const grownFrom = (atom: number): number[] =>
    [...molecule.atoms.keys()].slice(firsts[atom], firsts.at(atom + 1));
  molecule.repeats = scaffold.repeats?.map(({ atoms, count }) => ({
    atoms: atoms.flatMap(grownFrom),
    count,
  }));
  molecule.floating = scaffold.floating?.map(({ atom, sites }) => ({
    atom: firsts[atom],
    sites: sites.map((site) => firsts[site]),
  }));
  markUndrawnGeometry(molecule);
  return molecule;
}

/** A drawn group keeps its own coordinates, and so its stereo. */
function groupOf({ atoms, bonds }: Molecule): Fragment | undefined {
  const star = atoms.findIndex(({ element, name }) => element === "*" && !name);
  const links = bonds.filter(({ from, to }) => from === star || to === star);
  if (links.length !== 1 || links[0].stereo) return undefined;
  const renumbered = (atom: number): number => atom - Number(atom > star);
  const rest = atoms.toSpliced(star, 1);
  return {
    atoms: rest,
    bonds: bonds
      .filter((bond) => bond !== links[0])
      .map((bond) => ({ ...bond, from: renumbered(bond.from), to: renumbered(bond.to) })),
    sockets: [renumbered(otherEnd(links[0], star))],
    shape: [...rest, atoms[star]],
  };
}
