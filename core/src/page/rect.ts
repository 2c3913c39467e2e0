import type { Point } from "../chem/geometry";

export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** x, y, width and height, as results give a rectangle. */
export type Box = [number, number, number, number];

export const widthOf = ({ left, right }: Rect): number => right - left;
export const heightOf = ({ top, bottom }: Rect): number => bottom - top;
export const areaOf = (rect: Rect): number => Math.max(0, widthOf(rect)) * Math.max(0, heightOf(rect));
export const centreOf = ({ left, top, right, bottom }: Rect): Point => ({
  x: (left + right) / 2,
  y: (top + bottom) / 2,
});
export const holds = ({ left, top, right, bottom }: Rect, { x, y }: Point): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;
export const around = ({ x, y }: Point, reach = 0): Rect => ({
  left: x - reach,
  top: y - reach,
  right: x + reach,
  bottom: y + reach,
});

export function grown({ left, top, right, bottom }: Rect, across: number, down = across): Rect {
  return { left: left - across, top: top - down, right: right + across, bottom: bottom + down };
}

export function hull(rects: readonly Rect[]): Rect {
  return rects.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

/** Its width or height is negative when the two are apart, by the gap between them. */
export function common(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export const overlap = (a: Rect, b: Rect): boolean => areaOf(common(a, b)) > 0;

export function gapBetween(a: Rect, b: Rect): number {
  const between = common(a, b);
  return Math.hypot(Math.min(0, widthOf(between)), Math.min(0, heightOf(between)));
}

export const boxOf = (rect: Rect): Box =>
  [rect.left, rect.top, widthOf(rect), heightOf(rect)].map((value) => Number(value.toFixed(1))) as Box;
export const rectOf = ([x, y, width, height]: Box): Rect => ({
  left: x,
  top: y,
  right: x + width,
  bottom: y + height,
});

/** Rows from the top, and each row from the left. */
export function inReadingOrder<T extends { rect: Rect }>(items: readonly T[]): T[] {
  const rows: T[][] = [];
  for (const item of items.toSorted((a, b) => centreOf(a.rect).y - centreOf(b.rect).y)) {
    const row = rows.at(-1);
    const isLevel =
      row &&
      heightOf(common(row[0].rect, item.rect)) > 0.4 * Math.min(heightOf(row[0].rect), heightOf(item.rect));
    if (isLevel) row.push(item);
    else rows.push([item]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.rect.left - b.rect.left));
}

/** Joins items until no two should be joined. */
export function mergeAll<T>(items: readonly T[], join: (a: T, b: T) => T | undefined): T[] {
  const merged: T[] = [];
  for (let item of items) {
    for (let index = 0; index < merged.length; index++) {
      const joined = join(merged[index], item);
      if (!joined) continue;
      item = joined;
      merged.splice(index, 1);
      index = -1;
    }
    merged.push(item);
  }
  return merged;
}
