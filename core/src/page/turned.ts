import type { Point } from "../chem/geometry";
import { around, hull, type Rect } from "./rect";
import { rectOfPicture, type Picture, type Sheet } from "./sheet";

export interface Upright {
  sheet: Sheet;
  /** From the upright sheet to the one that was given. */
  back: (point: Point) => Point;
}

export const mapRect = ({ left, top, right, bottom }: Rect, map: (point: Point) => Point): Rect =>
  hull([around(map({ x: left, y: top })), around(map({ x: right, y: bottom }))]);

/** Undoes `turn` quarter turns anticlockwise: 0, 1 or 3. */
export function upright(sheet: Sheet, turn: number): Upright {
  if (!turn) return { sheet, back: (point) => point };
  const { right, bottom } = sheet.bounds;
  const forth = ({ x, y }: Point): Point => (turn === 1 ? { x: bottom - y, y: x } : { x: y, y: right - x });
  const back = ({ x, y }: Point): Point => (turn === 1 ? { x: y, y: bottom - x } : { x: right - y, y: x });

  function turned(picture: Picture): Picture {
    const { width, height, scale } = picture;
    const pixels = new Uint8Array(width * height);
    for (let y = 0, from = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        pixels[turn === 1 ? x * height + height - 1 - y : (width - 1 - x) * height + y] =
          picture.pixels[from++];
    }
    const { left, top } = mapRect(rectOfPicture(picture), forth);
    return { pixels, width: height, height: width, left, top, scale };
  }

  return {
    back,
    sheet: {
      ...sheet,
      bounds: mapRect(sheet.bounds, forth),
      overview: turned(sheet.overview),
      render: async (rect, zoom) => turned(await sheet.render(mapRect(rect, back), zoom)),
      text: async () =>
        (await sheet.text()).map((run) => ({
          text: run.text,
          rect: mapRect(run.rect, forth),
          turn: (run.turn + 4 - turn) % 4,
        })),
    },
  };
}
