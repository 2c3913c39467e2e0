import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import sharp from "sharp";
import type { Worker } from "tesseract.js";
import { findInk } from "./ink";
import type { Rect } from "./rect";
import type { Sheet } from "./sheet";

/** The height of a capital, in pixels, at which Tesseract reads best. */
const CAP_PIXELS = 26;
const LEAST_CONFIDENCE = 45;

/** It holds 60 MB, and most files never need it twice. */
const IDLE_MILLISECONDS = 10_000;

let worker: Promise<Worker> | undefined;
let idle: NodeJS.Timeout | undefined;

function stopTesseract(): void {
  void worker?.then((started) => started.terminate());
  worker = undefined;
}

async function startTesseract(): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import("tesseract.js");
  const data = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng/package.json"));
  // With a local path and no cache, it neither downloads nor writes anything.
  const started = await createWorker("eng", OEM.LSTM_ONLY, {
    langPath: join(data, "4.0.0_best_int"),
    cacheMethod: "none",
  });
  await started.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_LINE,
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
  clearTimeout(idle);
  const { data } = await (await (worker ??= startTesseract())).recognize(png);
  idle = setTimeout(stopTesseract, IDLE_MILLISECONDS);
  return data.confidence >= LEAST_CONFIDENCE ? data.text.trim() : undefined;
}
