import { centroid, distance, nearest, type Point } from "../../chem/geometry";
import { bondsByAtom, otherEnd } from "../../chem/molecule";
import { groupLabels, spellings, type Spelling } from "./labels";
import type { Mark } from "./marks";
import type { Pair, Relation } from "./pairs";

/** A bare vertex or a label. */
export interface Node extends Point {
  marks: Mark[];
  /** A bare vertex is spelt as the atom that it stands for. */
  spellings: Spelling[];
  isLabel: boolean;
}

/** A possible bond between two nodes. */
export interface Edge {
  from: number;
  to: number;
  /** The marks at its two ends. */
  pair: Pair;
  /** Minus the logarithm of the probability of each order, from 0 (no bond) to 3. */
  costs: number[];
  order: number;
}

/** Everything that might be part of a molecule, before valence has decided. */
export interface Draft {
  nodes: Node[];
  edges: Edge[];
  /** Text that no bond reaches. */
  looseText: Node[];
  circles: Mark[];
  brackets: Mark[];
}

export const RELATIONS_BY_ORDER: readonly (readonly Relation[])[] = [
  ["none", "same-label"],
  ["single", "wedge", "wedge-back", "hash", "hash-back", "wavy", "bold", "dashed", "aromatic"],
  ["double", "crossed"],
  ["triple"],
];

/** In bond lengths. */
const CHARGE_REACH = 0.75;
const SAME_VERTEX = 0.2;

export function draftGraph(marks: readonly Mark[], pairs: readonly Pair[], bondLength: number): Draft {
  const labels = groupLabels(marks, pairs).filter((label) => label.some((mark) => mark.probability > 0.4));
  const found = [
    ...distinctVertices(marks, pairs, bondLength).map(vertexNode),
    ...labels.map((label): Node => ({
      ...centroid(label),
      marks: label,
      spellings: spellings(label),
      isLabel: true,
    })),
  ];
  const all = withoutOvershoots(found, edgesBetween(found, pairs));
  const edges = edgesBetween(all, pairs);
  const bonded = new Set(edges.filter((edge) => edge.costs[0] > 0.05).flatMap(({ from, to }) => [from, to]));
  const kept = all.filter((_, index) => bonded.has(index));
  const looseText = all.filter(
    (node, index) => node.isLabel && !bonded.has(index) && !giveCharge(node, kept, bondLength),
  );
  const likely = (kind: Mark["kind"]): Mark[] =>
    marks.filter((mark) => mark.kind === kind && mark.probability > 0.5);
  return {
    nodes: kept,
    edges: edgesBetween(kept, pairs),
    looseText,
    circles: likely("circle"),
    brackets: likely("bracket"),
  };
}

/** Drops weak vertices, and the lesser of two that are too close to be separate atoms. */
function distinctVertices(marks: readonly Mark[], pairs: readonly Pair[], bondLength: number): Mark[] {
  const isVertex = (mark: Mark): boolean =>
    (mark.kind === "vertex" || mark.kind === "attachment") && mark.probability > 0.4;
  const doubles = new Set(
    pairs
      .filter(
        ({ from, to }) => isVertex(from) && isVertex(to) && distance(from, to) < SAME_VERTEX * bondLength,
      )
      .map(({ from, to }) => (from.probability < to.probability ? from : to)),
  );
  return marks.filter((mark) => isVertex(mark) && !doubles.has(mark));
}

/** A bond often runs on past its wavy attachment mark, and the end of that stroke is no atom. */
function withoutOvershoots(nodes: readonly Node[], edges: readonly Edge[]): Node[] {
  const around = bondsByAtom(
    nodes.length,
    edges.filter(({ order }) => order > 0),
  );
  return nodes.filter((node, index) => {
    const host = around[index].length === 1 && !node.isLabel ? otherEnd(around[index][0], index) : undefined;
    return host === undefined || nodes[host].marks[0].kind !== "attachment" || around[host].length === 1;
  });
}

function vertexNode(mark: Mark): Node {
  const spelling = {
    text: mark.kind === "attachment" ? "*" : "C",
    marks: [mark],
    cost: -Math.log(mark.probability),
  };
  return { x: mark.x, y: mark.y, marks: [mark], spellings: [spelling], isLabel: false };
}

/** For each two nodes, the pair of their marks that looks most like a bond. */
function edgesBetween(nodes: readonly Node[], pairs: readonly Pair[]): Edge[] {
  const nodeOf = new Map(nodes.flatMap((node, index) => node.marks.map((mark) => [mark, index] as const)));
  const aim = (mark: Mark): number => (mark.kind === "character" ? mark.port : 1);
  const merit = ({ costs, pair }: Edge): number => (1 - Math.exp(-costs[0])) * aim(pair.from) * aim(pair.to);
  const best = new Map<number, Edge>();
  for (const pair of pairs) {
    const [from, to] = [nodeOf.get(pair.from), nodeOf.get(pair.to)];
    if (from === undefined || to === undefined || from === to) continue;
    const costs = RELATIONS_BY_ORDER.map(
      (relations) => -Math.log(relations.reduce((sum, name) => sum + pair.probabilities[name], 1e-7)),
    );
    if (costs[0] < 0.002) continue;
    const edge = { from, to, pair, costs, order: costs.indexOf(Math.min(...costs)) };
    const key = Math.min(from, to) * nodes.length + Math.max(from, to);
    const rival = best.get(key);
    if (!rival || merit(edge) > merit(rival)) best.set(key, edge);
  }
  return [...best.values()];
}

/** A sign that stands alone is offered to the nearest atom, which may still refuse it. */
function giveCharge(text: Node, nodes: readonly Node[], bondLength: number): boolean {
  const sign = /^\^?([+-])$/.exec(text.spellings.at(0)?.text ?? "")?.[1];
  if (!sign) return false;
  const reached = (candidates: readonly Node[]): Node | undefined => {
    const mark = nearest(
      text,
      candidates.flatMap((node) => node.marks),
    );
    return mark && distance(mark, text) < CHARGE_REACH * bondLength
      ? candidates.find((node) => node.marks.includes(mark))
      : undefined;
  };
  const owner = reached(nodes.filter((node) => node.isLabel)) ?? reached(nodes);
  if (!owner) return false;
  const refusal = Math.min(5, -Math.log(1.001 - text.marks[0].probability));
  owner.spellings = owner.spellings
    .flatMap((plain) => [
      {
        ...plain,
        text: `${plain.text}^${sign}`,
        cost: plain.cost + text.spellings[0].cost + (owner.isLabel ? 0 : 2),
      },
      { ...plain, cost: plain.cost + refusal },
    ])
    .sort((a, b) => a.cost - b.cost);
  return true;
}
