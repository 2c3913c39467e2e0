import { viewInk, type Ink } from "../page/ink";
import { asInput, sigmoid, type Networks } from "./networks";

const FIRST_THUMBNAIL_PIXELS = 150 ** 2;
const LARGEST_THUMBNAIL_PIXELS = 1500 ** 2;
/** The scout is most exact when a bond spans about this many pixels of its thumbnail. */
const EASY_BOND = { shortest: 9, ideal: 16, longest: 30 };
const MOST_LOOKS = 4;

/** The length of a bond in the picture's pixels, or undefined when nothing looks like a structure. */
export async function estimateBondLength({ scout }: Networks, ink: Ink): Promise<number | undefined> {
  const area = ink.width * ink.height;
  const largestZoom = Math.min(2, Math.sqrt(LARGEST_THUMBNAIL_PIXELS / area));
  let zoom = Math.min(largestZoom, Math.sqrt(FIRST_THUMBNAIL_PIXELS / area));
  let estimate: number | undefined;
  for (let look = 0; look < MOST_LOOKS; look++) {
    const { presence, logUnit } = await scout.run(asInput(await viewInk(ink, zoom)));
    const length = weightedMedianLength(presence.data, logUnit.data);
    if (length) estimate = length / zoom;
    if (length && length >= EASY_BOND.shortest && length <= EASY_BOND.longest) break;
    const next = Math.min(largestZoom, zoom * (length ? EASY_BOND.ideal / length : 2.5));
    if (next === zoom) break;
    zoom = next;
  }
  return estimate;
}

function weightedMedianLength(presence: Float32Array, logLengths: Float32Array): number | undefined {
  const cells = [...presence.keys()]
    .filter((cell) => presence[cell] > -1.5)
    .map((cell) => ({ weight: sigmoid(presence[cell]) ** 3, length: Math.exp(logLengths[cell]) }))
    .sort((a, b) => a.length - b.length);
  let remaining = cells.reduce((sum, cell) => sum + cell.weight, 0) / 2;
  return cells.find((cell) => (remaining -= cell.weight) <= 0)?.length;
}
