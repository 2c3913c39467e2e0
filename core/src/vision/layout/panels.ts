import sharp from "sharp";
import { distance, type Point } from "../../chem/geometry";
import type { Floats } from "../../inference/model";
import { findInk } from "../../page/ink";
import {
  areaOf,
  around,
  centreOf,
  common,
  gapBetween,
  heightOf,
  hull,
  inReadingOrder,
  widthOf,
  type Rect,
} from "../../page/rect";
import { rectOfPicture, type Sheet } from "../../page/sheet";
import { asInput, sigmoid, type Networks } from "../networks";
import { readLetters, type Letter } from "./panel-letters";

export interface FoundPanel {
  rect: Rect;
  label: string | null;
}

/** The splitter sees every figure as a square of this side, in cells of eight pixels. */
const SIDE = 256;
const CELLS = 32;
const SAME_PANEL = 0.72;
/** A panel needs the votes of this share of the cells that it covers. */
const LEAST_SUPPORT = 0.25;

const similarity = (a: Rect, b: Rect): number =>
  areaOf(common(a, b)) / (areaOf(a) + areaOf(b) - areaOf(common(a, b)));

/** The panels of a figure in reading order; one, when it is not a compound figure. */
export async function findPanels(networks: Networks, sheet: Sheet, figure: Rect): Promise<FoundPanel[]> {
  const picture = await sheet.render(figure, 1 / sheet.overview.scale);
  if (!findInk(picture)) return [];
  const grey = await sharp(picture.pixels, {
    raw: { width: picture.width, height: picture.height, channels: 1 },
  })
    .resize(SIDE, SIDE, { fit: "fill", kernel: "cubic" })
    .toColourspace("b-w")
    .raw()
    .toBuffer();
  const outputs = await (
    await networks.splitter()
  ).run(asInput({ data: Float32Array.from(grey, (value) => 1 - value / 255), width: SIDE, height: SIDE }));
  const frame = rectOfPicture(picture);
  const x = (share: number): number => frame.left + share * widthOf(frame);
  const y = (share: number): number => frame.top + share * heightOf(frame);
  const panels = inReadingOrder(
    elect(outputs.inside, outputs.boxes).map((box) => ({
      rect: common(frame, { left: x(box.left), top: y(box.top), right: x(box.right), bottom: y(box.bottom) }),
    })),
  );

  if (panels.length < 2) return panels.map(({ rect }) => ({ rect, label: null }));

  const [logits, logHeights] = [outputs.letter.data, outputs.letterHeight.data];
  const slack = Math.max(widthOf(frame), heightOf(frame)) / CELLS;
  const cells = Array.from(logits, (logit, cell) => ({
    x: x(((cell % CELLS) + 0.5) / CELLS),
    y: y((Math.floor(cell / CELLS) + 0.5) / CELLS),
    probability: sigmoid(logit),
    height: (Math.exp(logHeights[cell]) / SIDE) * heightOf(frame),
  })).sort((a, b) => b.probability - a.probability);
  const gap = (point: Point, rect: Rect): number =>
    gapBetween(around(point), rect) + distance(point, { x: rect.left, y: rect.top }) / 100;
  const ownerOf = (point: Point): Rect =>
    panels.reduce((best, { rect }) => (gap(point, rect) < gap(point, best) ? rect : best), panels[0].rect);
  const likeliest = panels.map(({ rect }) => cells.find((cell) => ownerOf(cell) === rect) ?? cells[0]);
  const { height } = cells[0];
  const places = panels.map(({ rect }, index): Letter[] => [
    ...[1, 1.7].map((size) => ({
      ...likeliest[index],
      height: height * size,
      slack,
      trust: likeliest[index].probability > 0.01 ? 1 : 0.6,
    })),
    { x: rect.left + 2 * slack, y: rect.top + slack, height, slack: 3 * slack, trust: 0.65 },
  ]);
  const labels = await readLetters(networks, sheet, places);
  return followLetters(
    panels.map(({ rect }, index) => ({
      rect,
      label: labels[index],
      seemsLettered: likeliest[index].probability > 0.4,
    })),
  );
}

/** In a lettered figure, a part without a letter either has one that was not read, or belongs to a neighbour. */
function followLetters(parts: readonly (FoundPanel & { seemsLettered: boolean })[]): FoundPanel[] {
  const lettered = parts.filter(({ label }) => label).map(({ rect, label }) => ({ rect, label }));
  if (!lettered.length) return parts.map(({ rect }) => ({ rect, label: null }));
  const codes = lettered.map(({ label }) => label?.charCodeAt(0) ?? 0);
  const first = (codes[0] < "a".charCodeAt(0) ? "A" : "a").charCodeAt(0);
  const isInOrder = parts.every(({ label }, index) => !label || label.charCodeAt(0) === first + index);
  const skipped = Array.from({ length: Math.max(...codes) - first }, (_, rank) => first + rank).filter(
    (code) => !codes.includes(code),
  );
  const unread = parts.filter(({ label }) => !label);
  const panels: FoundPanel[] = [...lettered];
  for (const part of unread) {
    const [inOrder, isSkipped] = [first + parts.indexOf(part), skipped.length >= unread.length];
    const hosts = lettered.filter(
      ({ rect }) => rect.left < centreOf(part.rect).x && rect.top < centreOf(part.rect).y,
    );
    const waste = ({ rect }: FoundPanel): number => areaOf(hull([rect, part.rect])) - areaOf(rect);
    const host = hosts
      .filter((candidate) =>
        lettered.every(
          (other) =>
            other === candidate ||
            areaOf(common(hull([candidate.rect, part.rect]), other.rect)) < 0.25 * areaOf(other.rect),
        ),
      )
      .sort((a, b) => waste(a) - waste(b))
      .at(0);
    if (isInOrder && (part.seemsLettered || skipped.includes(inOrder)))
      panels.push({ rect: part.rect, label: String.fromCharCode(inOrder) });
    else if (isSkipped)
      panels.push({
        rect: part.rect,
        label: unread.length === 1 && skipped.length === 1 ? String.fromCharCode(skipped[0]) : null,
      });
    else if (host) host.rect = hull([host.rect, part.rect]);
    else panels.push({ rect: part.rect, label: null });
  }
  return inReadingOrder(panels);
}

/** Each cell votes for its panel's box, in shares of the figure. The boxes with the most agreement win. */
function elect({ data: inside }: Floats, { data: boxes }: Floats): Rect[] {
  const edge = (side: number, cell: number): number => boxes[side * inside.length + cell];
  let votes = [...inside.keys()]
    .filter((cell) => inside[cell] > 0)
    .map((cell) => ({
      left: edge(0, cell),
      top: edge(1, cell),
      right: edge(2, cell),
      bottom: edge(3, cell),
    }));
  const panels: Rect[] = [];
  while (votes.length) {
    const ballots = votes;
    const support = (box: Rect): Rect[] => ballots.filter((other) => similarity(box, other) > SAME_PANEL);
    // Every fourth vote is tried as a candidate; neighbours vote almost alike.
    const [agreeing] = ballots
      .filter((_, index) => index % 4 === 0)
      .map(support)
      .sort((a, b) => b.length / Math.sqrt(areaOf(b[0])) - a.length / Math.sqrt(areaOf(a[0])));
    const mean = (side: keyof Rect): number =>
      agreeing.reduce((sum, box) => sum + box[side], 0) / agreeing.length;
    const panel = { left: mean("left"), top: mean("top"), right: mean("right"), bottom: mean("bottom") };
    if (agreeing.length > Math.max(3, LEAST_SUPPORT * areaOf(panel) * CELLS ** 2)) panels.push(panel);
    votes = ballots.filter(
      (box) =>
        !agreeing.includes(box) &&
        panels.every((taken) => areaOf(common(box, taken)) < 0.35 * Math.min(areaOf(box), areaOf(taken))),
    );
  }
  return panels;
}
