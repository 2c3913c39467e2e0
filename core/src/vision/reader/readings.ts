import { missingHydrogens } from "../../chem/elements";
import { nearest } from "../../chem/geometry";
import { expandLabel } from "../../chem/label/expand";
import { plainText } from "../../chem/label/tokens";
import { totalOrder, type Fragment } from "../../chem/molecule";
import type { Edge, Node } from "./graph";
import type { Spelling } from "./labels";

/** What a node stands for, given the bonds that it has. */
export interface Reading {
  /** Its sockets follow the bonds. */
  fragment: Fragment;
  spelling: Spelling;
  /** The label as it reads away from its bond. */
  outwards: string;
  cost: number;
  /** The probability that this is the right reading of the node. */
  confidence: number;
  fault?: "bad-valence" | "unknown-label";
}

/** Keeps a fault that is plainly drawn, and mends one that rests on a doubtful stroke. */
const FAULT_COST = 9;

export const endAt = (edge: Edge, node: number): Edge["pair"]["from"] =>
  edge.from === node ? edge.pair.from : edge.pair.to;

export function readNode(node: Node, index: number, bonds: readonly Edge[]): Reading {
  if (!node.isLabel) return readVertex(node, bonds);
  const valid = [];
  let cheapest = Infinity;
  // A long run of doubtful characters is a caption or noise, and costly to search.
  const isNoise = node.marks.length > 5 && node.spellings[0].cost > 0.3 * node.marks.length;
  for (const spelling of node.spellings.slice(0, isNoise ? 3 : undefined)) {
    if (spelling.cost > cheapest + 5) break;
    const ports = bonds.map((bond) => ({
      order: bond.order,
      character: spelling.marks.indexOf(nearest(endAt(bond, index), spelling.marks) ?? spelling.marks[0]),
    }));
    const expansion = expandLabel(spelling.text, ports);
    if (!expansion) continue;
    valid.push({ ...expansion, spelling, cost: spelling.cost + expansion.cost });
    cheapest = Math.min(cheapest, spelling.cost + expansion.cost);
  }
  const best = valid.find(({ cost }) => cost === cheapest);
  if (!best || best.cost > node.spellings[0].cost + FAULT_COST) return faulty(node, bonds);
  const weight = (cost: number): number => Math.exp(best.cost - cost);
  const agreeing = valid.filter(({ outwards }) => plainText(outwards) === plainText(best.outwards));
  const total = (readings: typeof agreeing): number =>
    readings.reduce((sum, { cost }) => sum + weight(cost), 0);
  // The label may also be something that we did not think of.
  return { ...best, confidence: total(agreeing) / (total(valid) + weight(FAULT_COST - 3)) };
}

function readVertex(node: Node, bonds: readonly Edge[]): Reading {
  for (const spelling of node.spellings) {
    const atom = { element: spelling.text[0], charge: { "+": 1, "-": -1 }[spelling.text.slice(-1)] ?? 0 };
    if (missingHydrogens(atom, totalOrder(bonds)) === undefined) continue;
    const fragment = { atoms: [atom], bonds: [], sockets: bonds.map(() => 0) };
    return { fragment, spelling, outwards: "", cost: spelling.cost, confidence: node.marks[0].probability };
  }
  return faulty(node, bonds);
}

/** An atom with too many bonds stays as it was drawn; any other label becomes a named `*`. */
function faulty(node: Node, bonds: readonly Edge[]): Reading {
  const [spelling] = node.spellings;
  const alone = expandLabel(spelling.text, [{ order: 1, character: 0 }])?.fragment.atoms;
  const isAtom = alone?.length === 1;
  const atom = isAtom ? alone[0] : { element: "*", name: plainText(spelling.text) };
  return {
    fragment: { atoms: [atom], bonds: [], sockets: bonds.map(() => 0) },
    spelling,
    outwards: spelling.text,
    cost: spelling.cost + FAULT_COST + (isAtom ? totalOrder(bonds) / 2 : 0),
    confidence: 0.05,
    fault: isAtom ? "bad-valence" : "unknown-label",
  };
}
