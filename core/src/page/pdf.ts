import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Canvas } from "@napi-rs/canvas";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp from "sharp";
import { withSymbolsMended } from "./glyphs";
import { areaOf, around, common, grown, heightOf, hull, widthOf, type Rect } from "./rect";
import {
  crop,
  pixelsOver,
  rectOfPicture,
  type Picture,
  type Sheet,
  type SheetFile,
  type TextRun,
} from "./sheet";

/** Pixels for each point, at which the smallest printed bonds are still found. */
const OVERVIEW_ZOOM = 1.5;
const MOST_OVERVIEW_PIXELS = 4_000_000;
const MOST_RENDERED_PIXELS = 9_000_000;
/** Fonts and shared images are let go this often, so that memory does not grow with the page count. */
const PAGES_BETWEEN_CLEANUPS = 12;

/** What pdf.js says when it leaves part of a page out. */
const LOSS =
  /ignoring errors during|ignoring sub-stream|ignoring XObject|Invalid stream|Unable to decode image/;

interface Raster {
  picture: Picture;
  rgba: Uint8ClampedArray;
}

/** Only page content is drawn. pdf.js runs a PDF's scripts in a viewer's sandbox, which is never loaded. */
export async function openPdf(bytes: Uint8Array): Promise<SheetFile> {
  const { getDocument, VerbosityLevel } = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const home = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
  const document = await getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: `${home}/cmaps/`,
    standardFontDataUrl: `${home}/standard_fonts/`,
    wasmUrl: `${home}/wasm/`,
    iccUrl: `${home}/iccs/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.WARNINGS,
  }).promise.catch(explain("the PDF is damaged"));
  let opened = 0;
  let front: Promise<string> | undefined;
  return {
    pages: document.numPages,
    async sheet(number) {
      if (++opened % PAGES_BETWEEN_CLEANUPS === 0) await document.cleanup();
      return document
        .getPage(number)
        .then((page) => sheetOf(document, page))
        .catch(explain("the page is damaged"));
    },
    frontText: () =>
      (front ??= document
        .getPage(1)
        .then((page) => page.getTextContent())
        .then(
          ({ items }) =>
            items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join(""),
          () => "",
        )),
    close: () => document.destroy(),
  };
}

const explain =
  (problem: string) =>
  (cause: unknown): never => {
    const { name, message } = cause as Error;
    throw new Error(
      name === "PasswordException"
        ? "the PDF is encrypted; save a copy without its password"
        : `${problem} (${message.replace(/\.$/, "")})`,
      { cause },
    );
  };

/** pdf.js goes on past damage, and tells of it only on the console. */
async function withWarnings<T>(work: () => Promise<T>): Promise<[T, string[]]> {
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message: string) => warnings.push(message);
  try {
    return [await work(), warnings];
  } finally {
    console.warn = warn;
  }
}

async function sheetOf(document: PDFDocumentProxy, page: PDFPageProxy): Promise<Sheet> {
  const viewport = page.getViewport({ scale: 1 });
  const bounds = { left: 0, top: 0, right: viewport.width, bottom: viewport.height };

  async function draw(rect: Rect, scale: number): Promise<Raster> {
    const [width, height] = [widthOf(rect), heightOf(rect)].map((length) =>
      Math.max(1, Math.ceil(length * scale)),
    );
    const { canvas } = (
      document.canvasFactory as { create(width: number, height: number): { canvas: Canvas } }
    ).create(width, height);
    const shifted = page.getViewport({ scale, offsetX: -rect.left * scale, offsetY: -rect.top * scale });
    await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport: shifted }).promise;
    const rgba = canvas.getContext("2d").getImageData(0, 0, width, height).data;
    // Frees the pixels now; the collector does not know how large they are.
    canvas.width = canvas.height = 1;
    const pixels = new Uint8Array(width * height);
    for (let pixel = 0, at = 0; pixel < pixels.length; at += 4)
      pixels[pixel++] = (rgba[at] * 77 + rgba[at + 1] * 150 + rgba[at + 2] * 29) >> 8;
    return { rgba, picture: { pixels, width, height, left: rect.left, top: rect.top, scale: 1 / scale } };
  }

  const [overview, warnings] = await withWarnings(() =>
    draw(bounds, Math.min(OVERVIEW_ZOOM, Math.sqrt(MOST_OVERVIEW_PIXELS / areaOf(bounds)))),
  );
  const rasters = [overview];

  /** Drawing replays the whole page however little is wanted, so an earlier raster is used if it will do. */
  async function rasterOver(wanted: Rect, zoom: number): Promise<Raster> {
    const rect = common(wanted, bounds);
    const scale = Math.min(zoom, Math.sqrt(MOST_RENDERED_PIXELS / areaOf(rect)));
    const serves = ({ picture }: Raster): boolean =>
      picture.scale * scale < 1.3 &&
      areaOf(common(grown(rectOfPicture(picture), 1), rect)) >= areaOf(rect) * 0.999;
    const raster = rasters.find(serves) ?? (await draw(rect, scale));
    if (!rasters.includes(raster)) rasters.splice(Math.min(2, rasters.length), 1, raster);
    return raster;
  }

  return {
    bounds,
    isPage: true,
    isDamaged: warnings.some((warning) => LOSS.test(warning)),
    overview: overview.picture,
    render: async (rect, zoom) => crop((await rasterOver(rect, zoom)).picture, rect),
    async cutOut(rect, zoom) {
      const { rgba, picture } = await rasterOver(rect, zoom);
      return sharp(rgba, { raw: { width: picture.width, height: picture.height, channels: 4 } })
        .extract(pixelsOver(picture, rect))
        .removeAlpha()
        .png()
        .toBuffer();
    },
    async text() {
      const { items } = await page.getTextContent();
      const written = items.flatMap((item) => ("str" in item && item.str.trim() ? [item] : []));
      return withSymbolsMended(written).map((item): TextRun => {
        const [a, b, c, d, x, y] = item.transform as number[];
        const along = item.width / Math.hypot(a, b);
        const at = (forwards: number, up: number): number[] =>
          viewport.convertToViewportPoint(x + a * forwards + c * up, y + b * forwards + d * up) as number[];
        const [start, end, next] = [at(0, -0.15), at(along, 0.75), at(1, -0.15)];
        const turn = (Math.round(Math.atan2(start[1] - next[1], next[0] - start[0]) / (Math.PI / 2)) + 4) % 4;
        return {
          text: item.str.normalize("NFKC"),
          rect: hull([start, end].map(([x, y]) => around({ x, y }))),
          turn,
        };
      });
    },
    close: () => void page.cleanup(),
  };
}
