import { decode as decodeBmp } from "bmp-ts";
import sharp, { type Metadata, type Sharp } from "sharp";
import { greyOnPaper } from "./paper";

export const MOST_PIXELS = 100_000_000;
export const MOST_BYTES = 200_000_000;
// A BMP is decoded whole, at four bytes a pixel.
const MOST_BMP_PIXELS = 25_000_000;
/** Larger pictures are shrunk to this as they are decoded; transparent ones hold four channels. */
const WORKING_PIXELS = { opaque: 12_000_000, transparent: 6_000_000 };
const SVG_PIXELS = 2_000_000;
const PREVIEW_SIDE = 1400;

// A batch has a process for each core, and no picture is seen twice.
sharp.concurrency(1);
sharp.cache(false);

/** One byte of lightness for each pixel, in rows. */
export interface Grey {
  pixels: Uint8Array;
  width: number;
  height: number;
}

export interface Picture extends Grey {
  /** Pixels of the file for each pixel here. */
  scale: number;
}

export interface ImageFile {
  pages: number;
  /** `page` starts at 1. */
  picture(page: number): Promise<Picture>;
  /** The page in colour, at a size for the screen, as a data URL. Transparent parts get `paper`. */
  preview(page: number, paper: number): Promise<string>;
}

/** Opens PNG, JPEG, TIFF, WebP, GIF, BMP or SVG. A TIFF may have pages; an animation has one. */
export async function openImage(bytes: Uint8Array): Promise<ImageFile> {
  if (!bytes.length) throw new Error("the file is empty");
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const signature = buffer.toString("latin1", 0, 4);
  if (signature === "%PDF") throw new Error("it is a PDF; save the drawing as an image");
  const open = (page: number): Sharp =>
    signature.startsWith("BM")
      ? fromBmp(buffer)
      : sharp(buffer, { page: page - 1, limitInputPixels: false, autoOrient: true, failOn: "error" });
  const first = await explained(async () => {
    const image = open(1);
    return { image, metadata: await image.metadata() };
  });
  const { format, pages = 1 } = first.metadata;
  return {
    pages: format === "tiff" ? pages : 1,
    picture: (page) =>
      explained(() => (page === 1 ? decode(first.image, first.metadata) : decode(open(page)))),
    async preview(page, paper) {
      const png = await open(page)
        .resize(PREVIEW_SIDE, PREVIEW_SIDE, { fit: "inside", withoutEnlargement: format !== "svg" })
        .flatten({ background: { r: paper, g: paper, b: paper } })
        .png({ compressionLevel: 2 })
        .toBuffer();
      return `data:image/png;base64,${png.toString("base64")}`;
    },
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
      ? "it is not a PNG, JPEG, TIFF, WebP, GIF, BMP or SVG image"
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
    scale: size.width / info.width,
  };
}
