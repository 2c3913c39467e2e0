import { centroid, distance, minus, turn, type Point } from "./geometry";
import type { Fragment } from "./molecule";
import { writeMolfile } from "./molfile";
import { withMol } from "./rdkit";

/** Where a drawn bond meets a label, and where it comes from. */
export interface Anchor {
  at: Point;
  neighbour: Point;
}

const RDKIT_BOND_LENGTH = 1.5;
const shapes = new WeakMap<Fragment, Point[]>();

/**
 * Positions for the atoms of an expanded label, which leave its bonds as they were drawn.
 * `anchors` follows the fragment's sockets; without any, the fragment is centred on `centre`.
 */
export function layOut(
  fragment: Fragment,
  anchors: readonly Anchor[],
  centre: Point,
  others: readonly Point[],
): Point[] {
  const { atoms, sockets } = fragment;
  if (atoms.length === 1) return [anchors.length ? centroid(anchors.map((anchor) => anchor.at)) : centre];
  const shape = fragment.shape ?? shapes.get(fragment) ?? shapeOf(fragment);
  shapes.set(fragment, shape);
  if (!anchors.length) return moved(shape, centroid(shape), centre, 0);

  const far = sockets.findIndex((socket) => socket !== sockets[0]);
  const [asIs, flipped] = [1, -1].map((side) => {
    const points = shape.map(({ x, y }) => ({ x, y: y * side }));
    const root = points[sockets[0]];
    const angle =
      far < 0
        ? turn(
            minus(centroid(points.slice(atoms.length)), root),
            minus(centroid(anchors.map((anchor) => anchor.neighbour)), anchors[0].at),
          )
        : turn(minus(points[sockets[far]], root), minus(anchors[far].neighbour, anchors[0].neighbour));
    const placed = moved(points.slice(0, atoms.length), root, anchors[0].at, angle);
    if (far >= 0 && distance(anchors[far].at, anchors[0].at) > 0.2) placed[sockets[far]] = anchors[far].at;
    return placed;
  });
  const crowding = (points: Point[]): number =>
    points.reduce((sum, point) => sum + others.filter((other) => distance(point, other) < 0.8).length, 0);
  // The mirror image of a drawn fragment would be its enantiomer.
  return !fragment.shape && crowding(flipped) < crowding(asIs) ? flipped : asIs;
}

/** RDKit's layout of the atoms, followed by a stand-in for the neighbour at each socket. */
function shapeOf({ atoms, bonds, sockets }: Fragment): Point[] {
  const molfile = writeMolfile({
    atoms: [...atoms, ...sockets.map(() => ({ element: "*" }))].map((atom) => ({ ...atom, x: 0, y: 0 })),
    bonds: [...bonds, ...sockets.map((from, index) => ({ from, to: atoms.length + index, order: 1 }))],
  });
  const coordinates = withMol(
    molfile,
    (mol) => (mol.set_new_coords() ? (mol.get_coords() as number[][]) : undefined),
    {
      sanitize: false,
      removeHs: false,
    },
  );
  if (!coordinates) throw new Error("RDKit could not lay out a label");
  return coordinates.map(([x, y]) => ({ x: x / RDKIT_BOND_LENGTH, y: y / RDKIT_BOND_LENGTH }));
}

function moved(points: readonly Point[], from: Point, to: Point, angle: number): Point[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map((point) => {
    const { x, y } = minus(point, from);
    return { x: to.x + x * cos - y * sin, y: to.y + x * sin + y * cos };
  });
}
