import { centroid, distance, type Point } from "../../chem/geometry";
import {
  around,
  centreOf,
  gapBetween,
  grown,
  holds,
  hull,
  inReadingOrder,
  overlap,
  widthOf,
  type Rect,
} from "../../page/rect";
import type { Drawing } from "../structure";
import type { Caption } from "./captions";
import type { Arrow, Signs } from "./signs";

/** One arrow of a scheme, with what stands around it. */
export interface Step {
  arrow: Rect;
  reactants: Drawing[];
  /** Drawn over or under the arrow. */
  agents: Drawing[];
  products: Drawing[];
  conditions: Caption[];
}

/** In bond lengths. */
const REACH = { arrow: 7, plus: 4, conditions: 1.3, wrap: 16 };

export function findSteps(
  { arrows, pluses }: Signs,
  drawings: readonly Drawing[],
  captions: readonly Caption[],
  bondLength: number,
): Step[] {
  const free = arrows.filter(
    ({ tail, tip }) =>
      !drawings.some(({ atoms }) =>
        [tail, tip].every((end) => atoms.some((atom) => distance(atom, end) < 0.8 * bondLength)),
      ),
  );
  const besides = free.map((arrow) => besideArrow(arrow, drawings, captions, bondLength));
  const standing = drawings.filter((drawing) => !besides.some(({ agents }) => agents.includes(drawing)));

  /** The first drawing that a ray meets. Another arrow in the way hides it. */
  function along(from: Point, towards: Point, reach: number, own?: Arrow): Drawing | undefined {
    const step = (0.25 * bondLength) / distance(from, towards);
    for (let count = 1; count <= reach * 4; count++) {
      const point = {
        x: from.x + (from.x - towards.x) * step * count,
        y: from.y + (from.y - towards.y) * step * count,
      };
      const met = standing.find(({ rect }) => holds(grown(rect, 0.4 * bondLength), point));
      if (met || free.some((other) => other !== own && holds(grown(spanOf(other), 0.3 * bondLength), point)))
        return met;
    }
    return undefined;
  }

  const sums = pluses
    .filter(
      (plus) => !drawings.some(({ atoms }) => atoms.some((atom) => distance(atom, plus) < 0.7 * bondLength)),
    )
    .map((plus) => [1, -1].flatMap((side) => along(plus, { x: plus.x + side, y: plus.y }, REACH.plus) ?? []));
  const withAddends = (first: Drawing | undefined): Drawing[] => {
    const group = new Set(first ? [first] : []);
    for (const member of group)
      for (const sum of sums) if (sum.includes(member)) for (const addend of sum) group.add(addend);
    return inReadingOrder([...group]);
  };

  const steps = inReadingOrder(
    free.map((arrow, index) => ({
      rect: grown(spanOf(arrow), 0, bondLength),
      isRightwards: arrow.tip.x - arrow.tail.x > 3 * Math.abs(arrow.tip.y - arrow.tail.y),
      arrow: spanOf(arrow),
      reactants: withAddends(along(arrow.tail, arrow.tip, REACH.arrow, arrow)),
      products: withAddends(along(arrow.tip, arrow.tail, REACH.arrow, arrow)),
      ...besides[index],
    })),
  );
  // A scheme wraps like a line of text, either before an arrow or after it.
  for (const [index, step] of steps.entries()) {
    const [before, after] = [index ? steps[index - 1] : undefined, steps.at(index + 1)];
    const isNewRow = (first: Rect, second: Rect): boolean =>
      second.top > first.bottom &&
      second.top - first.bottom < REACH.wrap * bondLength &&
      second.left < first.left + bondLength;
    if (!step.isRightwards) continue;
    if (!step.reactants.length && before?.isRightwards && isNewRow(before.rect, step.rect))
      step.reactants = before.products;
    if (step.products.length || (after && !isNewRow(step.rect, after.rect))) continue;
    step.products = after
      ? after.reactants
      : withAddends(inReadingOrder(standing).find(({ rect }) => isNewRow(step.rect, rect)));
  }
  return steps.filter(
    ({ reactants, products }) =>
      reactants.length > 0 && products.length > 0 && !reactants.some((drawing) => products.includes(drawing)),
  );
}

const spanOf = ({ tail, tip }: Arrow): Rect => hull([around(tail), around(tip)]);

/** The text and the drawings that are stacked on either side of an arrow. */
function besideArrow(
  arrow: Arrow,
  drawings: readonly Drawing[],
  captions: readonly Caption[],
  bondLength: number,
): Pick<Step, "agents" | "conditions"> {
  const span = spanOf(arrow);
  const length = distance(arrow.tail, arrow.tip);
  const middle = centroid([arrow.tail, arrow.tip]);
  const isLevel = widthOf(span) > 0.7 * length;
  const fits = ({ rect }: { rect: Rect }): boolean =>
    isLevel
      ? Math.abs(centreOf(rect).x - middle.x) < length / 2 && widthOf(rect) < length + 2.5 * bondLength
      : Math.abs(centreOf(rect).y - middle.y) < length / 2 && widthOf(rect) < 12 * bondLength;
  const candidates = [...drawings, ...captions].filter(fits);
  const stack = new Set<Drawing | Caption>(
    candidates.filter(({ rect }) => gapBetween(rect, span) < REACH.conditions * bondLength),
  );
  for (const { rect } of stack)
    for (const other of isLevel ? candidates : [])
      if (overlap(grown(rect, 0, 0.7 * bondLength), other.rect)) stack.add(other);
  return {
    agents: drawings.filter((drawing) => stack.has(drawing)),
    conditions: inReadingOrder(captions.filter((caption) => stack.has(caption))),
  };
}
