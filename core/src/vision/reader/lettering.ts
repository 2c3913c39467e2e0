import { centroid } from "../../chem/geometry";
import { readCompanion } from "../../chem/label/companion";
import { plainText } from "../../chem/label/tokens";
import type { InkView } from "../../page/ink";
import { around, grown, hull, overlap, type Rect } from "../../page/rect";
import type { Draft, Node } from "./graph";
import { spellings, type Spelling } from "./labels";
import type { Mark } from "./marks";
import type { Parts } from "./parts";

/** A run of characters that is no part of any structure, in the sheet's units. */
export interface Lettering {
  text: string;
  rect: Rect;
  capHeight: number;
  confidence: number;
  /** The pixels for each unit at which it was seen. */
  zoom: number;
}

/** In bond lengths. */
const USUAL_CAP_HEIGHT = 0.42;

const rectOfNode = ({ marks }: Pick<Node, "marks">): Rect => hull(marks.map((mark) => around(mark)));

export function letteringOf(
  { nodes, edges, looseText }: Draft,
  structures: readonly Parts[],
  view: InkView,
  bondLength: number,
): Lettering[] {
  const taken = new Set(
    structures.flatMap((parts) => [
      ...parts.nodes.map((node) => nodes[node]),
      ...parts.companions.map(({ node }) => node),
    ]),
  );
  const isSpare = (node: Node): boolean => node.isLabel && !taken.has(node) && node.spellings.length > 0;
  const toLettering = (text: string, rect: Rect, capHeight: number, confidence: number): Lettering => {
    const { left, top, right, bottom } = grown(rect, 0.42 * capHeight, 0.6 * capHeight);
    const corners = [view.toSheet({ x: left, y: top }), view.toSheet({ x: right, y: bottom })];
    return {
      text,
      rect: hull(corners.map((corner) => around(corner))),
      capHeight: capHeight * view.scale,
      confidence,
      zoom: 1 / view.scale,
    };
  };

  const rows = [...looseText, ...nodes].filter(isSpare).flatMap((node) => rowsOf(node, bondLength));
  const words = rows.map(({ text, marks, cost }) => {
    const steps = marks.slice(1).map(({ x }, index) => x - marks[index].x);
    const usualStep = steps.toSorted((a, b) => a - b)[steps.length >> 1] ?? 0;
    const capHeight =
      steps.length > 1 ? Math.max(0.25 * bondLength, 1.3 * usualStep) : USUAL_CAP_HEIGHT * bondLength;
    const spaced = Array.from(plainText(text), (character, index) =>
      index && steps[index - 1] > 1.25 * capHeight ? ` ${character}` : character,
    ).join("");
    return toLettering(spaced, rectOfNode({ marks }), capHeight, Math.exp(-cost));
  });
  // The = of "R = H" looks just like a double bond, and a hyphen like a single one.
  const signs = edges
    .filter(({ from, to, order }) => order > 0 && isSpare(nodes[from]) && isSpare(nodes[to]))
    .map(({ pair, order }) =>
      toLettering(
        order > 1 ? "=" : "-",
        around(centroid([pair.from, pair.to])),
        USUAL_CAP_HEIGHT * bondLength,
        1,
      ),
    );
  return [...words, ...signs];
}

/** Closely set lines of a legend can be grouped as one label with a stacked part. */
function rowsOf({ marks, spellings: [whole] }: Node, bondLength: number): Spelling[] {
  const base = marks.filter((mark) => mark.superscript + mark.subscript < 0.5).sort((a, b) => a.y - b.y);
  const breaks = base.flatMap((mark, index) =>
    index && mark.y - base[index - 1].y > 0.25 * bondLength ? [(mark.y + base[index - 1].y) / 2] : [],
  );
  if (!breaks.length) return [whole];
  const rowOf = ({ y }: Mark): number => breaks.filter((level) => level < y).length;
  return [0, ...breaks].flatMap((_, row) =>
    spellings(marks.filter((mark) => rowOf(mark) === row).sort((a, b) => a.x - b.x)).slice(0, 1),
  );
}

/** Whether loose text could be a counter-ion: HCl in a sentence, over an arrow or at the end of a bond is not one. */
export function standsAlone(
  text: Node,
  { looseText }: Draft,
  { data, width }: InkView,
  bondLength: number,
): boolean {
  if (text.marks.some(({ port }) => port > 0.5)) return false;
  const rect = rectOfNode(text);
  const isWord = (other: Node): boolean =>
    other !== text &&
    other.marks.length > 1 &&
    !other.spellings.slice(0, 6).some((spelling) => readCompanion(spelling.text));
  if (
    looseText.some(
      (other) => isWord(other) && overlap(grown(rect, 0.8 * bondLength), grown(rectOfNode(other), 1)),
    )
  )
    return false;
  const [left, right] = [Math.round(rect.left - 0.4 * bondLength), Math.round(rect.right + 0.4 * bondLength)];
  for (let y = Math.round(rect.top - bondLength); y < rect.bottom + bondLength; y++) {
    const row = y > 0 ? data.subarray(y * width + left, y * width + right) : undefined;
    if (row?.length && right - left > bondLength && row.every((ink) => ink > 0.25)) return false;
  }
  return true;
}
