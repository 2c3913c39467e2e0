import type { Point } from "../chem/geometry";
import { findInk, viewInk, type Ink } from "../page/ink";
import type { Picture } from "../page/picture";
import { decode } from "./decode";
import { findMarks } from "./marks";
import { asInput, type Networks } from "./networks";
import { readPairs } from "./pairs";
import { estimateBondLength } from "./scale";
import type { Recognized } from "./structure";

/** Bounds the memory of one pass; it holds a picture of about 65 by 65 bonds. */
const LARGEST_VIEW_PIXELS = 3_000_000;
/** Bond lengths in the image's pixels below which lettering is a guess, and is gone. */
const BLURRED_BOND = 11;
const UNREADABLE_BOND = 7;
/** A doubtful picture is read again at these zooms, until a reading is sure. */
const ZOOMS = [1, 1.18, 0.85];
const SURE = 0.85;

/** Every structure in a picture, from the top down. */
export async function recognizePicture(networks: Networks, picture: Picture): Promise<Recognized[]> {
  const ink = findInk(picture);
  const bondLength = ink && (await estimateBondLength(networks, ink));
  if (!ink || !bondLength || bondLength < UNREADABLE_BOND) return [];
  const idealZoom = networks.classes.readingPixels / bondLength;
  const largestZoom = Math.sqrt(LARGEST_VIEW_PIXELS / (ink.width * ink.height));
  if (largestZoom < idealZoom * 0.65)
    throw new Error("the drawing is too small a part of a large picture; crop it to the structure");

  const looks: Recognized[][] = [];
  for (const zoom of new Set(ZOOMS.map((factor) => Math.min(idealZoom * factor, largestZoom)))) {
    looks.push(await look(networks, picture, ink, zoom));
    if (confidenceOf(looks[looks.length - 1]) > SURE) break;
  }
  const structures = bestOf(looks).sort((a, b) =>
    overlapVertically(a, b) ? a.box[0] - b.box[0] : a.box[1] - b.box[1],
  );
  return bondLength < BLURRED_BOND ? structures.map(markBlurred) : structures;
}

async function look(networks: Networks, picture: Picture, ink: Ink, zoom: number): Promise<Recognized[]> {
  const view = await viewInk(ink, zoom);
  const { heat, features } = await networks.trunk.run(asInput(view));
  const marks = await findMarks(networks, heat, features);
  const pairs = await readPairs(networks, marks, features, view);
  const toImage = (point: Point): Point => {
    const { x, y } = view.toPicture(point.x, point.y);
    const inside = (value: number, length: number): number =>
      Math.min(Math.max(value, 0), length) * picture.scale;
    return { x: inside(x, picture.width), y: inside(y, picture.height) };
  };
  return decode({ view, marks, pairs, bondLength: networks.classes.readingPixels }, toImage);
}

function confidenceOf(structures: readonly Recognized[]): number {
  return structures.length ? structures.reduce((product, { confidence }) => product * confidence, 1) : 0;
}

/** Looks that agree add up, so two doubtful ones can outvote a third. */
function bestOf(looks: readonly Recognized[][]): Recognized[] {
  const answer = (structures: readonly Recognized[]): string =>
    structures
      .map(({ smiles }) => smiles)
      .sort()
      .join();
  const support = (structures: readonly Recognized[]): number =>
    looks.reduce(
      (sum, other) => sum + (answer(other) === answer(structures) ? confidenceOf(other) : 0),
      confidenceOf(structures) / 100,
    );
  return looks.reduce((best, next) => (support(next) > support(best) || !best.length ? next : best));
}

function overlapVertically({ box: first }: Recognized, { box: second }: Recognized): boolean {
  return Math.abs(first[1] + first[3] / 2 - second[1] - second[3] / 2) < Math.max(first[3], second[3]) / 2;
}

function markBlurred(structure: Recognized): Recognized {
  const warning = {
    type: "low-resolution" as const,
    message: "The drawing is too small to read reliably.",
    atoms: [],
  };
  return {
    ...structure,
    confidence: Math.min(structure.confidence, 0.5),
    warnings: [...structure.warnings, warning],
  };
}
