import { decode as decodeBmp } from "bmp-ts";
import sharp, { type Metadata, type Sharp } from "sharp";
import { greyOnPaper, histogramOf, median } from "./paper";
import { crop, pixelsOver, rectOfPicture, type Picture, type Sheet, type SheetFile } from "./sheet";

const MOST_PIXELS = 100_000_000;
// These are decoded whole, at four bytes a pixel.
const MOST_BMP_PIXELS = 25_000_000;
const MOST_HEIC_PIXELS = 50_000_000;
const HEIC = /^ftyp(?:....)*?he[iv][cx]/s;
/** Larger pictures are shrunk to this as they are decoded; transparent ones hold four channels. */
const WORKING_PIXELS = { opaque: 12_000_000, transparent: 6_000_000 };
const SVG_PIXELS = 2_000_000;

// A batch has a process for each core, and no picture is seen twice.
sharp.concurrency(1);
sharp.cache(false);

/** Opens PNG, JPEG, HEIC, TIFF, WebP, GIF, BMP or SVG. A TIFF may have pages; an animation has one. */
export async function openImage(buffer: Buffer): Promise<SheetFile> {
  const decoded = await explained(async () =>
    buffer.toString("latin1", 0, 2) === "BM"
      ? fromBmp(buffer)
      : HEIC.test(buffer.toString("latin1", 4, 32))
        ? fromHeic(buffer)
        : undefined,
  );
  const open = (page: number): Sharp =>
    decoded?.clone() ??
    sharp(buffer, { page: page - 1, limitInputPixels: false, autoOrient: true, failOn: "error" });
  const first = await explained(async () => open(1).metadata());
  const { format, pages = 1 } = first;
  return {
    pages: format === "tiff" ? pages : 1,
    async sheet(page) {
      const overview = await explained(() => (page === 1 ? decode(open(1), first) : decode(open(page))));
      return sheetOf(overview, () => open(page));
    },
    close: () => Promise.resolve(),
  };
}

function sheetOf(overview: Picture, open: () => Sharp): Sheet {
  const { width, height } = overview;
  let colour: Promise<Buffer> | undefined;
  function decodeColour(): Promise<Buffer> {
    const paper = median(histogramOf(overview.pixels));
    return open()
      .resize(width, height, { fit: "fill" })
      .flatten({ background: { r: paper, g: paper, b: paper } })
      .toColourspace("srgb")
      .raw()
      .toBuffer();
  }
  return {
    bounds: rectOfPicture(overview),
    isPage: false,
    overview,
    render: (rect) => Promise.resolve(crop(overview, rect)),
    text: () => Promise.resolve([]),
    cutOut: async (rect) =>
      sharp(await (colour ??= decodeColour()), { raw: { width, height, channels: 3 } })
        .extract(pixelsOver(overview, rect))
        .png({ compressionLevel: 3 })
        .toBuffer(),
    close: () => undefined,
  };
}

class TooLarge extends Error {
  constructor(width: number, height: number, limit: number) {
    super(`the image is ${width} × ${height} pixels, over the limit of ${limit / 1e6} megapixels`);
  }
}

async function explained<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof TooLarge) throw cause;
    const [detail] = (cause as Error).message.split("\n");
    const message = detail.includes("unsupported image format")
      ? "it is not a PDF, or a PNG, JPEG, HEIC, TIFF, WebP, GIF, BMP or SVG image"
      : `the image is damaged (${detail})`;
    throw new Error(message, { cause });
  }
}

function fromBmp(buffer: Buffer): Sharp {
  const [width, height] = [buffer.readInt32LE(18), Math.abs(buffer.readInt32LE(22))];
  if (width * height > MOST_BMP_PIXELS) throw new TooLarge(width, height, MOST_BMP_PIXELS);
  const { data } = decodeBmp(buffer, { toRGBA: true });
  // Most BMP files leave the fourth byte at zero, which does not mean transparent.
  if (data.every((value, index) => index % 4 !== 3 || value === 0))
    for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return sharp(data, { raw: { width, height, channels: 4 } });
}

/** sharp's own build leaves out the codec of an iPhone's photos. */
async function fromHeic(buffer: Buffer): Promise<Sharp> {
  const [first] = await (await import("heic-decode")).default.all({ buffer });
  // The package's types leave out the size, which is known before decoding.
  const { width, height } = first as unknown as { width: number; height: number };
  if (width * height > MOST_HEIC_PIXELS) throw new TooLarge(width, height, MOST_HEIC_PIXELS);
  return sharp((await first.decode()).data, { raw: { width, height, channels: 4 } });
}

async function decode(image: Sharp, known?: Metadata): Promise<Picture> {
  const { autoOrient: size, hasAlpha, format } = known ?? (await image.metadata());
  const area = size.width * size.height;
  if (area > MOST_PIXELS && format !== "svg") throw new TooLarge(size.width, size.height, MOST_PIXELS);
  const wanted =
    format === "svg" ? SVG_PIXELS : Math.min(area, WORKING_PIXELS[hasAlpha ? "transparent" : "opaque"]);
  const zoom = Math.sqrt(wanted / area);
  if (zoom !== 1) image.resize(Math.ceil(size.width * zoom), Math.ceil(size.height * zoom), { fit: "fill" });
  const { data, info } = await (hasAlpha ? image.toColourspace("srgb") : image.toColourspace("b-w"))
    .raw()
    .toBuffer({ resolveWithObject: true });
  return {
    pixels: hasAlpha ? greyOnPaper(data) : data,
    width: info.width,
    height: info.height,
    left: 0,
    top: 0,
    scale: size.width / info.width,
  };
}
