import { centroid, cross, distance, minus, nearest, type Point } from "../../chem/geometry";
import { readCompanion, type Companion } from "../../chem/label/companion";
import { bondsByAtom, reachable } from "../../chem/molecule";
import type { Draft, Edge, Node } from "./graph";
import type { Settled } from "./valence";

export interface PlacedCompanion extends Companion {
  node: Node;
  text: string;
  confidence: number;
}

/** What belongs to one structure: a molecule, or the ions and solvates of a salt. */
export interface Parts {
  nodes: number[];
  companions: PlacedCompanion[];
  /** Nodes whose bond runs into a ring, to say that it may be attached anywhere on it. */
  floating: number[];
}

/** How far from its molecule a counter-ion may stand, in bond lengths. */
const SALT_REACH = { alone: 14, amongOthers: 4 };

/** Splits a drawing into structures, and leaves out rules, dashes and captions. */
export function separateStructures(
  draft: Draft,
  { readings }: Settled,
  bondLength: number,
  standsAlone: (text: Node) => boolean,
): Parts[] {
  const bonds = draft.edges.filter((edge) => edge.order > 0);
  const around = bondsByAtom(draft.nodes.length, bonds);
  const unseen = new Set([...draft.nodes.keys()].filter((node) => around[node].length > 0));
  let pieces: Parts[] = [];
  for (const start of unseen) {
    const nodes = [...reachable(around, start)].sort((a, b) => a - b);
    for (const node of nodes) unseen.delete(node);
    pieces.push({ nodes, companions: [], floating: [] });
  }
  const merge = (piece: Parts, into: Parts): void => {
    into.nodes.push(...piece.nodes);
    into.companions.push(...piece.companions);
    into.floating.push(...piece.floating);
    pieces = pieces.filter((other) => other !== piece);
  };
  const closest = (to: Point, among: readonly Parts[], reach = SALT_REACH.alone): Parts | undefined =>
    nearest(
      to,
      among
        .flatMap((piece) =>
          piece.nodes.map((node) => ({ x: draft.nodes[node].x, y: draft.nodes[node].y, piece })),
        )
        .filter((place) => distance(to, place) < reach * bondLength),
    )?.piece;

  for (const piece of pieces) {
    for (const end of piece.nodes.filter((node) => around[node].length === 1 && !draft.nodes[node].isLabel)) {
      const crossed = bonds.find((bond) => !piece.nodes.includes(bond.from) && crosses(bond, around[end][0]));
      const host = crossed && pieces.find((other) => other.nodes.includes(crossed.from));
      if (!host || host.nodes.length < 3 || !pieces.includes(piece)) continue;
      piece.floating.push(end);
      merge(piece, host);
    }
  }

  const isMolecule = ({ nodes }: Parts): boolean => {
    // "R1 = H" is a legend.
    const isLine = nodes.every(
      (node) =>
        draft.nodes[node].isLabel &&
        Math.abs(draft.nodes[node].y - draft.nodes[nodes[0]].y) < 0.25 * bondLength,
    );
    const hasEquals = nodes.some(
      (node) =>
        readings[node]?.fault ??
        (readings[node]?.fragment.atoms.some(({ name }) => name) &&
          around[node].some(({ order }) => order > 1)),
    );
    if (isLine && hasEquals) return false;
    const sure = nodes.filter((node) => (readings[node]?.confidence ?? 0) > 0.7);
    const lettered = sure.some((node) => draft.nodes[node].isLabel);
    return sure.length >= nodes.length * 0.5 && (nodes.length > 2 || (lettered && sure.length === 2));
  };
  // A bare ring around a letter is a logo or a key. A charge or an O-like circle is chemistry.
  const isEmblem = ({ nodes }: Parts): boolean =>
    nodes.every((node) => around[node].length === 2 && !draft.nodes[node].isLabel) &&
    [...draft.looseText, ...draft.nodes].some(
      (text) =>
        !/^\^?[Oo0+.-]/.test(text.spellings.at(0)?.text ?? "") &&
        distance(text, centroid(nodes.map((node) => draft.nodes[node]))) < 0.4 * bondLength,
    );
  pieces = pieces.filter((piece) => isMolecule(piece) && !isEmblem(piece));
  // Beside a real molecule, two or three bare strokes are a bracket, a corner or part of a caption.
  const largest = Math.max(...pieces.map(({ nodes }) => nodes.length));
  const isMarked = (node: number): boolean =>
    draft.nodes[node].isLabel || draft.nodes[node].marks[0].kind === "attachment";
  pieces = pieces.filter(({ nodes }) => nodes.length > 3 || nodes.length === largest || nodes.some(isMarked));

  // A dot between two molecules makes them one salt.
  for (const dot of draft.looseText.filter(
    ({ spellings, marks }) => spellings.at(0)?.text === "." && marks[0].probability > 0.8,
  )) {
    const isLevel = ({ nodes }: Parts): boolean =>
      nodes.some((node) => draft.nodes[node].y > dot.y) && nodes.some((node) => draft.nodes[node].y < dot.y);
    const [left, right] = [-1, 1].map((side) =>
      closest(
        dot,
        pieces.filter(
          (piece) => isLevel(piece) && piece.nodes.every((node) => (draft.nodes[node].x - dot.x) * side > 0),
        ),
      ),
    );
    if (left && right) merge(right, left);
  }

  const unbonded = draft.nodes.filter((node, index) => node.isLabel && !around[index].length);
  for (const node of [...draft.looseText, ...unbonded]) {
    const companion = companionAt(node);
    const reach = SALT_REACH[pieces.length > 1 && !companion?.text.startsWith(".") ? "amongOthers" : "alone"];
    if (companion && standsAlone(node)) closest(node, pieces, reach)?.companions.push(companion);
  }

  const chargeOf = ({ nodes, companions }: Parts): number =>
    [...nodes.map((node) => readings[node]?.fragment), ...companions.map(({ fragment }) => fragment)]
      .flatMap((fragment) => fragment?.atoms ?? [])
      .reduce((sum, atom) => sum + (atom.charge ?? 0), 0);
  for (const piece of pieces.toSorted((a, b) => a.nodes.length - b.nodes.length)) {
    const charge = chargeOf(piece);
    const counterIon = closest(
      draft.nodes[piece.nodes[0]],
      pieces.filter((other) => chargeOf(other) * charge < 0),
    );
    if (counterIon) merge(piece, counterIon);
  }
  return pieces;
}

function companionAt(node: Node): PlacedCompanion | undefined {
  for (const { text, cost } of node.spellings) {
    const doubt = cost - node.spellings[0].cost;
    const companion = doubt < 5 ? readCompanion(text) : undefined;
    if (companion) return { ...companion, node, text, confidence: 1 / (1 + Math.exp(cost - 6)) };
  }
  return undefined;
}

function crosses({ pair: first }: Edge, { pair: second }: Edge): boolean {
  const splits = (line: Edge["pair"], other: Edge["pair"]): boolean => {
    const along = minus(line.to, line.from);
    return cross(along, minus(other.from, line.from)) * cross(along, minus(other.to, line.from)) < 0;
  };
  return (
    distance(first.from, second.from) < distance(first.from, first.to) + distance(second.from, second.to) &&
    splits(first, second) &&
    splits(second, first)
  );
}
