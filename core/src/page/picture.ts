import sharp from "sharp";
import { grown, heightOf, widthOf, type Rect } from "./rect";
import type { Sheet } from "./sheet";

const LONGEST_SIDE = 2400;
/** Pixels for each point of a crop from a PDF, which is 300 dpi. */
const CROP_ZOOM = 300 / 72;
const CROP_MARGIN = 0.04;

/** The whole sheet as a JPEG for the screen, or a part as a PNG that loses nothing. */
export async function pictureOf(sheet: Sheet, part?: Rect): Promise<Buffer> {
  const rect = part ?? sheet.bounds;
  const size = Math.max(widthOf(rect), heightOf(rect));
  if (part) return sheet.cutOut(grown(part, CROP_MARGIN * size), CROP_ZOOM);
  return sharp(await sheet.cutOut(rect, LONGEST_SIDE / size))
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true })
    .jpeg({ quality: 85 })
    .toBuffer();
}
