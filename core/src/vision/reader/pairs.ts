import { distance } from "../../chem/geometry";
import type { Floats } from "../../inference/model";
import type { InkView } from "../../page/ink";
import type { Mark } from "./marks";
import { indexByPosition } from "./neighbours";
import type { Networks } from "../networks";

export type Relation =
  | "none"
  | "single"
  | "double"
  | "triple"
  | "wedge"
  | "wedge-back"
  | "hash"
  | "hash-back"
  | "wavy"
  | "bold"
  | "dashed"
  | "crossed"
  | "aromatic"
  | "same-label";

/** What the reader sees between two marks. */
export interface Pair {
  from: Mark;
  to: Mark;
  probabilities: Record<Relation, number>;
}

/** In bond lengths. */
const LONGEST_BOND = 5;
const WIDEST_LETTER_GAP = 1.3;
const BOND_CANDIDATES = 14;
const LETTER_CANDIDATES = 4;
/** How far a bond's ink may lie from its axis, in bond lengths. Small drawings are loose, and cheap to ask about. */
const INK_REACH = { usual: 0.11, amongFew: 0.24 };
const FEW_ATOMS = 24;
const PAIRS_PER_RUN = 1024;

const canBond = ({ kind, port }: Mark): boolean =>
  kind === "vertex" || kind === "attachment" || (kind === "character" && port > 0.03);

export async function readPairs(
  { pairs, classes }: Networks,
  marks: readonly Mark[],
  features: Floats,
  view: InkView,
  bondLength: number,
): Promise<Pair[]> {
  const asked = candidates(marks, view, bondLength);
  const found: Pair[] = [];
  for (let first = 0; first < asked.length; first += PAIRS_PER_RUN) {
    const some = asked.slice(first, first + PAIRS_PER_RUN);
    const data = new Float32Array(some.length * 4);
    for (const [index, [from, to]] of some.entries()) data.set([from.x, from.y, to.x, to.y], index * 4);
    const { relations } = await pairs.run({ features, pairs: { data, dims: [some.length, 4] } });
    const probabilities = relations.data;
    for (const [index, [from, to]] of some.entries()) {
      const row = index * classes.pairs.length;
      if (
        probabilities[row + classes.pairs.indexOf("none")] > 0.999 &&
        !(from.kind === "character" && to.kind === "character")
      )
        continue;
      const entries = classes.pairs.map((name, column) => [name, probabilities[row + column]]);
      found.push({ from, to, probabilities: Object.fromEntries(entries) as Pair["probabilities"] });
    }
  }
  return found;
}

function candidates(marks: readonly Mark[], view: InkView, bondLength: number): [Mark, Mark][] {
  const asked = new Map(marks.map((mark) => [mark, new Set<Mark>()]));
  const ask = (from: Mark, to: Mark): void => {
    if (!asked.get(to)?.has(from)) asked.get(from)?.add(to);
  };
  const atoms = marks.filter(canBond);
  const atomsNear = indexByPosition(atoms, LONGEST_BOND * bondLength);
  const reach = Math.round(bondLength * INK_REACH[atoms.length > FEW_ATOMS ? "usual" : "amongFew"]);
  for (const from of atoms) {
    for (const to of atomsNear(from).slice(0, BOND_CANDIDATES)) {
      if (distance(from, to) < 1.3 * bondLength || isInked(view, from, to, reach)) ask(from, to);
    }
  }
  const letters = marks.filter((mark) => mark.kind === "character");
  const lettersNear = indexByPosition(letters, WIDEST_LETTER_GAP * bondLength);
  for (const from of letters) for (const to of lettersNear(from).slice(0, LETTER_CANDIDATES)) ask(from, to);
  return [...asked].flatMap(([from, others]) => [...others].map((to): [Mark, Mark] => [from, to]));
}

/** Whether ink runs near most of the line. This spares the network three pairs in four. */
function isInked({ data, width }: InkView, from: Mark, to: Mark, reach: number): boolean {
  const steps = 8;
  let gaps = 0;
  for (let step = 1; step < steps; step++) {
    const centre =
      Math.floor(from.y + ((to.y - from.y) * step) / steps) * width +
      Math.floor(from.x + ((to.x - from.x) * step) / steps);
    let darkest = 0;
    for (let offset = -reach; offset <= reach; offset++) {
      darkest = Math.max(darkest, data[centre + offset] || 0, data[centre + offset * width] || 0);
    }
    if (darkest < 0.08) gaps++;
  }
  return gaps <= (from.kind === "character" || to.kind === "character" ? 2 : 1);
}
