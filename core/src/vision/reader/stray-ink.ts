import { distance, type Point } from "../../chem/geometry";
import type { InkView } from "../../page/ink";
import type { Draft } from "./graph";
import type { Parts } from "./parts";
import type { Settled } from "./valence";

const CELL = 3;
/** How far from its centre each thing may leave ink, in bond lengths. */
const REACH = { bond: 0.3, character: 0.42, attachment: 1, circle: 0.75, bracket: 0.9 };
/** Ink further than this from every atom belongs to something else on the page. */
const NEIGHBOURHOOD = 1;
/** Dust and the tips of wide wedges, in bond lengths of stroke. */
const FORGIVEN = 0.15;
const DARK = 0.45;
/** A level or upright line with this much unexplained length, in bond lengths, belongs to a table or a frame. */
const RULE = 2.2;

/**
 * The networks can be sure of everything they saw and still have missed a bond. This gives the length
 * of stroke beside a structure, in bond lengths, that nothing in the drawing accounts for.
 */
export function strayInkFinder(
  view: InkView,
  draft: Draft,
  { readings }: Settled,
  bondLength: number,
): (parts: Parts) => number {
  const [columns, rows] = [view.width, view.height].map((length) => Math.floor(length / CELL));
  const explained = new Uint8Array(columns * rows);

  function visitDisc(
    { x, y }: Point,
    reach: number,
    visit: (cell: number, column: number, row: number) => void,
  ): void {
    const [radius, centreX, centreY] = [reach * bondLength, x, y].map((length) => length / CELL);
    for (
      let row = Math.max(0, Math.round(centreY - radius));
      row < Math.min(rows, centreY + radius - 0.5);
      row++
    ) {
      const half = Math.sqrt(Math.max(0, radius ** 2 - (row + 0.5 - centreY) ** 2));
      for (
        let column = Math.max(0, Math.round(centreX - half));
        column < Math.min(columns, centreX + half - 0.5);
        column++
      ) {
        visit(row * columns + column, column, row);
      }
    }
  }
  const explain = (at: Point, reach: number): void => visitDisc(at, reach, (cell) => (explained[cell] = 1));

  for (const {
    pair: { from, to },
  } of draft.edges.filter((edge) => edge.order > 0)) {
    const steps = Math.ceil((distance(from, to) / bondLength) * 5);
    for (let step = 0; step <= steps; step++) {
      explain(
        { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps },
        REACH.bond,
      );
    }
  }
  // Loose text that a bond seems to point at is a label that lost its bond, and explains nothing.
  const captions = draft.looseText.filter(({ marks }) => marks.every(({ port }) => port < 0.5));
  const marks = [
    ...readings.flatMap((reading) => reading?.spelling.marks ?? []),
    ...captions.flatMap((node) => node.marks),
  ];
  for (const mark of [...marks, ...draft.circles, ...draft.brackets])
    if (mark.kind !== "vertex") explain(mark, REACH[mark.kind]);

  /** Follows the line through a dark pixel both ways, letting it drift as a scanned one does. */
  function isOnRule(x: number, y: number, isLevel: boolean): boolean {
    let length = 0;
    for (const step of [CELL, -CELL]) {
      let [along, across, drift] = isLevel ? [x, y, 0] : [y, x, 0];
      for (let gone = 0; Math.abs(drift) < CELL + gone / 20; gone += CELL) {
        along += step;
        const at = (shift: number): [number, number] =>
          isLevel ? [along, across + shift] : [across + shift, along];
        const shift = [0, 1, -1].find((shift) => inkAt(...at(shift)) > DARK / 2);
        if (shift === undefined) break;
        const [column, row] = at(shift).map((pixels) => Math.floor(pixels / CELL));
        [across, drift] = [across + shift, drift + shift];
        if (!explained[row * columns + column] && (length += CELL) > RULE * bondLength) return true;
      }
    }
    return false;
  }
  const inkAt = (x: number, y: number): number =>
    x >= 0 && x < view.width ? (view.data[y * view.width + x] ?? 0) : 0;

  return ({ nodes }) => {
    const [stray, ruled] = [new Set<number>(), new Set<number>()];
    for (const mark of nodes.flatMap((node) => draft.nodes[node].marks)) {
      visitDisc(mark, NEIGHBOURHOOD, (cell, column, row) => {
        if (explained[cell] || stray.has(cell) || ruled.has(cell)) return;
        for (let diagonal = 0; diagonal < CELL; diagonal++) {
          const [x, y] = [column * CELL + diagonal, row * CELL + diagonal];
          if (inkAt(x, y) <= DARK) continue;
          if (isOnRule(x, y, true) || isOnRule(x, y, false)) ruled.add(cell);
          else stray.add(cell);
          return;
        }
      });
    }
    return Math.max(0, (stray.size * CELL) / bondLength - FORGIVEN);
  };
}
