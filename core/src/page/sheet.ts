import { common, type Rect } from "./rect";

/** One byte for each pixel, in rows. */
export interface Grey {
  pixels: Uint8Array;
  width: number;
  height: number;
}

/** Part of a sheet. Its top left corner is in the sheet's units, and `scale` is units for each pixel. */
export interface Picture extends Grey {
  left: number;
  top: number;
  scale: number;
}

/** A run of text with one font, as a PDF stores it. */
export interface TextRun {
  text: string;
  rect: Rect;
  /** Quarter turns anticlockwise. */
  turn: number;
}

/** An image or a page. Its unit is the pixel of an image, and the point of a PDF. */
export interface Sheet {
  bounds: Rect;
  /** Whether it is a page of a document, on which figures stand among other things. */
  isPage: boolean;
  /** Whether part of it could not be drawn. */
  isDamaged?: boolean;
  /** All of it, finely enough to find drawings. */
  overview: Picture;
  /** Lightness, with `zoom` pixels for each unit where the source has that much detail. */
  render(rect: Rect, zoom: number): Promise<Picture>;
  /** The text layer; an image has none. */
  text(): Promise<TextRun[]>;
  /** In colour, as PNG. */
  cutOut: (rect: Rect, zoom: number) => Promise<Buffer>;
  close(): void;
}

export interface SheetFile {
  pages: number;
  /** `page` starts at 1. */
  sheet(page: number): Promise<Sheet>;
  /** The text layer of the first page. */
  frontText?(): Promise<string>;
  close(): Promise<void>;
}

export const rectOfPicture = ({ left, top, width, height, scale }: Picture): Rect => ({
  left,
  top,
  right: left + width * scale,
  bottom: top + height * scale,
});

/** The whole pixels of a picture that cover a rectangle; at least one. */
export function pixelsOver(
  picture: Picture,
  rect: Rect,
): { left: number; top: number; width: number; height: number } {
  const { left, top, right, bottom } = common(rect, rectOfPicture(picture));
  const span = (from: number, to: number, origin: number, length: number): number[] => {
    const first = Math.min(length - 1, Math.max(0, Math.floor((from - origin) / picture.scale)));
    return [first, Math.min(length - first, Math.max(1, Math.ceil((to - origin) / picture.scale) - first))];
  };
  const [[x, width], [y, height]] = [
    span(left, right, picture.left, picture.width),
    span(top, bottom, picture.top, picture.height),
  ];
  return { left: x, top: y, width, height };
}

export function crop(picture: Picture, rect: Rect): Picture {
  const { left, top, width, height } = pixelsOver(picture, rect);
  if (width === picture.width && height === picture.height) return picture;
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (top + row) * picture.width + left;
    pixels.set(picture.pixels.subarray(start, start + width), row * width);
  }
  return {
    pixels,
    width,
    height,
    left: picture.left + left * picture.scale,
    top: picture.top + top * picture.scale,
    scale: picture.scale,
  };
}
