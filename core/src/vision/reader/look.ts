import { findInk, viewInk } from "../../page/ink";
import type { Rect } from "../../page/rect";
import type { Sheet } from "../../page/sheet";
import { asInput, type Networks } from "../networks";
import { decode, type Decoded } from "./decode";
import { capitalHeight } from "./letter-size";
import { findMarks } from "./marks";
import { readPairs } from "./pairs";

/** Bounds the memory of one pass; it holds about 65 by 65 bonds. */
const LARGEST_VIEW_PIXELS = 3_000_000;
/** A PDF is drawn this much finer and then shrunk, which keeps hairlines and smooths coarse images. */
const OVERSAMPLING = 1.5;

/** Pixels for each of a sheet's units, at which to draw it for a given bond length. */
export const renderingZoom = ({ classes }: Networks, bondLength: number): number =>
  (OVERSAMPLING * classes.readingPixels) / bondLength;

/** One pass of the reader over part of a sheet. `nearer` magnifies beyond the usual. */
export async function look(
  networks: Networks,
  sheet: Sheet,
  rect: Rect,
  bondLength: number,
  nearer = 1,
): Promise<Decoded & { capitalPixels: number }> {
  const ink = findInk(await sheet.render(rect, renderingZoom(networks, bondLength)));
  if (!ink) return { drawings: [], lettering: [], capitalPixels: Infinity };
  const { readingPixels } = networks.classes;
  const view = viewInk(
    ink,
    Math.min(
      (nearer * readingPixels * ink.scale) / bondLength,
      Math.sqrt(LARGEST_VIEW_PIXELS / (ink.width * ink.height)),
    ),
  );
  const { heat, features } = await networks.trunk.run(asInput(view));
  const marks = await findMarks(networks, heat, features);
  const pixelsPerBond = bondLength / view.scale;
  const pairs = await readPairs(networks, marks, features, view, pixelsPerBond);
  return {
    ...decode({ view, marks, pairs, bondLength: pixelsPerBond }),
    capitalPixels: capitalHeight(view, marks),
  };
}
