import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import sharp from "sharp";
import type { Page, Worker } from "tesseract.js";
import { findInk } from "./ink";
import type { Rect } from "./rect";
import type { Sheet, TextRun } from "./sheet";

/** The height of a capital, in pixels, at which Tesseract reads best. */
const CAP_PIXELS = 26;
const LEAST_CONFIDENCE = 45;
/** A scan may have a stamp or a page number as text, but no more characters than this. */
const LEAST_LAYER = 120;
const PAGE_ZOOM = 270 / 72;

/** It holds 60 MB, and most files never need it twice. */
const IDLE_MILLISECONDS = 10_000;

let worker: Promise<Worker> | undefined;
let idle: NodeJS.Timeout | undefined;

function stopTesseract(): void {
  void worker?.then((started) => started.terminate());
  worker = undefined;
}

async function startTesseract(): Promise<Worker> {
  const { createWorker, OEM } = await import("tesseract.js");
  const data = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng/package.json"));
  // With a local path and no cache, it neither downloads nor writes anything.
  const started = await createWorker("eng", OEM.LSTM_ONLY, {
    langPath: join(data, "4.0.0_best_int"),
    cacheMethod: "none",
  });
  await started.setParameters({
    tessedit_do_invert: "0",
    user_defined_dpi: "300",
  });
  return started;
}

/** One line of text from a sheet's pixels; undefined when it is not legible English or chemistry. */
export async function readLine(
  sheet: Sheet,
  rect: Rect,
  capHeight: number,
  zoom: number,
): Promise<string | undefined> {
  const ink = findInk(await sheet.render(rect, zoom));
  if (!ink) return undefined;
  const png = await sharp(ink.pixels, { raw: { width: ink.width, height: ink.height, channels: 1 } })
    .resize({
      width: Math.max(1, Math.round((ink.width * ink.scale * CAP_PIXELS) / capHeight)),
      kernel: "cubic",
    })
    .extend({ top: 8, bottom: 8, left: 8, right: 8, background: "black" })
    .normalise({ lower: 0, upper: 100 })
    .negate()
    .png({ compressionLevel: 0 })
    .toBuffer();
  const data = await recognize(png, "SINGLE_LINE");
  return data.confidence >= LEAST_CONFIDENCE ? data.text.trim() : undefined;
}

async function recognize(png: Buffer, layout: "SINGLE_LINE" | "AUTO"): Promise<Page> {
  clearTimeout(idle);
  const started = await (worker ??= startTesseract());
  await started.setParameters({ tessedit_pageseg_mode: (await import("tesseract.js")).PSM[layout] });
  const { data } = await started.recognize(png, {}, { blocks: layout === "AUTO" });
  idle = setTimeout(stopTesseract, IDLE_MILLISECONDS);
  return data;
}

/** The text layer, or the words that OCR finds where a page has next to none. */
export async function textOrOcr(sheet: Sheet): Promise<TextRun[]> {
  const layer = await sheet.text();
  const lengthOf = (runs: readonly TextRun[]): number =>
    runs.reduce((sum, { text }) => sum + text.trim().length, 0);
  if (lengthOf(layer) > LEAST_LAYER || !findInk(sheet.overview)) return layer;
  const { pixels, width, height, scale } = await sheet.render(sheet.bounds, PAGE_ZOOM);
  const { blocks } = await recognize(
    await sharp(pixels, { raw: { width, height, channels: 1 } })
      .png({ compressionLevel: 0 })
      .toBuffer(),
    "AUTO",
  );
  const lines = (blocks ?? []).flatMap(({ paragraphs }) =>
    paragraphs.flatMap((paragraph) => paragraph.lines),
  );
  // A word takes the height of its line, as it would in a text layer.
  const read = lines.flatMap(({ words, bbox: { y0, y1 } }) =>
    words.map(({ text, bbox: { x0, x1 } }) => ({
      text: `${text} `,
      turn: 0,
      rect: { left: x0 * scale, top: y0 * scale, right: x1 * scale, bottom: y1 * scale },
    })),
  );
  // A page may simply have little on it, and then its own text is the better.
  return lengthOf(read) > 1.5 * lengthOf(layer) ? read : layer;
}
