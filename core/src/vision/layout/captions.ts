import { readLine } from "../../page/ocr";
import { centreOf, common, grown, heightOf, holds, hull, overlap, widthOf, type Rect } from "../../page/rect";
import type { Sheet } from "../../page/sheet";
import type { Phrase } from "../../page/text-layer";
import type { Lettering } from "../reader/lettering";
import type { Drawing } from "../structure";
import { mendName } from "./mend-name";

/** Text that is no part of a drawing. */
export interface Caption extends Phrase {
  /** `text` is the reader's guess, unless this is absent. OCR is slow, so it waits until it is wanted. */
  read?: () => Promise<string | undefined>;
}

export const textOf = async ({ text, read }: Caption): Promise<string | undefined> => (read ? read() : text);

/** The text layer's phrases, and the reader's lettering wherever the layer has nothing. */
export function captionsOf(
  sheet: Sheet,
  layer: readonly Phrase[],
  lettering: readonly Lettering[],
  drawings: readonly Drawing[],
): Caption[] {
  const loose = lettering.filter(
    ({ rect }) => !layer.some((phrase) => holds(phrase.rect, centreOf(rect))) && !coversAtom(rect, drawings),
  );
  return [...layer, ...linesOf(loose).map((line) => captionOf(sheet, line))];
}

export function coversAtom(rect: Rect, drawings: readonly Drawing[]): boolean {
  return drawings.some(
    (drawing) =>
      overlap(drawing.rect, rect) &&
      drawing.atoms.some((atom) => holds(grown(rect, 0.12 * drawing.bondLength), atom)),
  );
}

/** Joins words into lines. Regions overlap, so the same word may be there twice. */
function linesOf(words: readonly Lettering[]): Lettering[] {
  const lines: Lettering[] = [];
  for (const word of words.toSorted(
    (a, b) => a.rect.left - b.rect.left || widthOf(b.rect) - widthOf(a.rect),
  )) {
    const line = lines.findLast(
      ({ rect, capHeight }) =>
        word.rect.left - rect.right < 1.3 * capHeight &&
        heightOf(common(rect, word.rect)) > 0.6 * Math.min(heightOf(rect), heightOf(word.rect)),
    );
    if (!line) lines.push({ ...word });
    else if (centreOf(word.rect).x > line.rect.right)
      Object.assign(line, {
        text: `${line.text} ${word.text}`,
        rect: hull([line.rect, word.rect]),
        confidence: line.confidence * word.confidence,
      });
    else line.rect = hull([line.rect, word.rect]);
  }
  return lines;
}

function captionOf(sheet: Sheet, { text, rect, capHeight, confidence, zoom }: Lettering): Caption {
  // The reader knows 4a, R1 and CF3 better than OCR does, and words less well.
  if (confidence > 0.5 && !/[a-z]{3}|\?/.test(text)) return { text, rect };
  let reading: Promise<string | undefined> | undefined;
  return {
    text,
    rect,
    read: () =>
      (reading ??= wholeLine(sheet, rect, capHeight, zoom)
        .then((line) => readLine(sheet, line, capHeight, zoom))
        .then((read) => read && mendName(read))),
  };
}

/** A region's edge may have cut the line, so it is followed sideways to where its ink stops. */
async function wholeLine(sheet: Sheet, rect: Rect, capHeight: number, zoom: number): Promise<Rect> {
  const { pixels, width, height, left, scale } = await sheet.render(
    grown(rect, 30 * capHeight, 0),
    Math.min(zoom, 1 / sheet.overview.scale),
  );
  const paper = pixels.toSorted()[pixels.length >> 1];
  const isInked = (column: number): boolean =>
    Array.from({ length: height }, (_, row) => pixels[row * width + column]).some(
      (value) => Math.abs(value - paper) > 60,
    );
  const edge = (from: number, step: number): number => {
    let last = Math.round((from - left) / scale);
    for (
      let column = last;
      column >= 0 && column < width && Math.abs(column - last) * scale < capHeight;
      column += step
    )
      if (isInked(column)) last = column;
    return left + last * scale;
  };
  return grown(
    { ...rect, left: edge(rect.left, -1), right: edge(rect.right, 1) },
    0.3 * capHeight,
    0.1 * capHeight,
  );
}
