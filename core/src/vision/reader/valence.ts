import { bondsByAtom } from "../../chem/molecule";
import type { Draft, Edge } from "./graph";
import { readNode, type Reading } from "./readings";

export interface Settled {
  /** For each node; undefined where it is left with no bond. */
  readings: (Reading | undefined)[];
  /** For each edge, the probability of its order once valence is taken into account. */
  confidences: Map<Edge, number>;
}

/** An order that is this much less likely than the present one is not worth trying. */
const HOPELESS = 11;
const LOOSE_NODE_COST = 4;
const MOST_ROUNDS = 8;

/**
 * Sets each edge's order to give the most probable graph, in which a bad valence is very improbable.
 * It changes one bond at a time, or two that share an atom, until nothing improves.
 */
export function settleValences({ nodes, edges }: Draft): Settled {
  const around = bondsByAtom(nodes.length, edges);
  const known = nodes.map(() => new Map<string, Reading>());

  function readingAt(node: number): Reading | undefined {
    const bonds = around[node].filter((edge) => edge.order > 0);
    if (!bonds.length) return undefined;
    const key = around[node].map((edge) => edge.order).join("");
    const reading = known[node].get(key) ?? readNode(nodes[node], node, bonds);
    known[node].set(key, reading);
    return reading;
  }

  const costAround = (changed: readonly Edge[]): number =>
    changed.reduce((sum, edge) => sum + edge.costs[edge.order], 0) +
    [...new Set(changed.flatMap(({ from, to }) => [from, to]))].reduce(
      (sum, node) => sum + (readingAt(node)?.cost ?? looseCost(node)),
      0,
    );
  const looseCost = (node: number): number =>
    LOOSE_NODE_COST *
    Math.max(...nodes[node].marks.map((mark) => (nodes[node].isLabel ? mark.port : mark.probability)));
  const otherOrders = (edge: Edge): number[] =>
    [0, 1, 2, 3].filter(
      (order) => order !== edge.order && edge.costs[order] < edge.costs[edge.order] + HOPELESS,
    );

  /** What the change would cost; the edges are left as they were. */
  function extraCost(changed: readonly Edge[], orders: readonly number[]): number {
    const [before, present] = [costAround(changed), changed.map((edge) => edge.order)];
    changed.forEach((edge, index) => (edge.order = orders[index]));
    const after = costAround(changed);
    changed.forEach((edge, index) => (edge.order = present[index]));
    return after - before;
  }

  function* changes(edge: Edge): Generator<[Edge[], number[]]> {
    const isTroubled = [edge.from, edge.to].some((node) => readingAt(node)?.fault);
    const partners = isTroubled
      ? [...around[edge.from], ...around[edge.to]].filter((other) => other !== edge)
      : [];
    for (const order of otherOrders(edge)) {
      yield [[edge], [order]];
      for (const other of partners)
        for (const otherOrder of otherOrders(other))
          yield [
            [edge, other],
            [order, otherOrder],
          ];
    }
  }

  const bestChange = (edge: Edge) =>
    [...changes(edge)]
      .map(([changed, orders]) => ({ changed, orders, extra: extraCost(changed, orders) }))
      .filter(({ extra }) => extra < -1e-6)
      .sort((a, b) => a.extra - b.extra)
      .at(0);

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const promising = edges.flatMap((edge) =>
      [bestChange(edge)].flatMap((change) => (change ? [{ edge, extra: change.extra }] : [])),
    );
    if (!promising.length) break;
    for (const { edge } of promising.sort((a, b) => a.extra - b.extra)) {
      const change = bestChange(edge);
      change?.changed.forEach((changed, index) => (changed.order = change.orders[index]));
    }
  }

  const confidence = (edge: Edge): number =>
    1 /
    otherOrders(edge).reduce(
      (sum, order) => sum + Math.exp(-extraCost([edge], [order])),
      1 + Math.exp(edge.costs[edge.order] - HOPELESS + 4) - Math.exp(4 - HOPELESS),
    );
  return {
    readings: nodes.map((_, node) => readingAt(node)),
    confidences: new Map(edges.map((edge) => [edge, confidence(edge)])),
  };
}
