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

  return ({ nodes }) => {
    const stray = new Set<number>();
    for (const mark of nodes.flatMap((node) => draft.nodes[node].marks)) {
      visitDisc(mark, NEIGHBOURHOOD, (cell, column, row) => {
        if (explained[cell]) return;
        const centre = (row * CELL + 1) * view.width + column * CELL + 1;
        const { data, width } = view;
        if (Math.max(data[centre], data[centre - width - 1], data[centre + width + 1]) > DARK)
          stray.add(cell);
      });
    }
    return Math.max(0, (stray.size * CELL) / bondLength - FORGIVEN);
  };
}
