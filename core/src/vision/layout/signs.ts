import { centroid, distance, type Point } from "../../chem/geometry";
import type { InkView } from "../../page/ink";

export interface Arrow {
  tail: Point;
  tip: Point;
}

/** The signs of a reaction scheme, in the sheet's units. */
export interface Signs {
  arrows: Arrow[];
  pluses: Point[];
}

const INKED = 0.3;
/** In square bond lengths of ink. */
const LARGEST_SIGN = 2.5;
const SLICES = 24;

/** Finds straight arrows, at any angle, and plus signs among the separate blots of ink. */
export function findSigns(view: InkView, bondLength: number): Signs {
  const signs: Signs = { arrows: [], pluses: [] };
  for (const blot of blotsOf(view, LARGEST_SIGN * bondLength ** 2)) {
    const arrow = blot.length > bondLength ? asArrow(blot, bondLength) : undefined;
    if (arrow) signs.arrows.push({ tail: view.toSheet(arrow.tail), tip: view.toSheet(arrow.tip) });
    else if (isPlus(blot, bondLength)) signs.pluses.push(view.toSheet(centroid(blot)));
  }
  return signs;
}

function* blotsOf({ data, width }: InkView, mostPixels: number): Generator<Point[]> {
  const isSeen = new Uint8Array(data.length);
  const steps = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  for (let start = 0; start < data.length; start++) {
    if (data[start] < INKED || isSeen[start]) continue;
    const pixels = [start];
    isSeen[start] = 1;
    // A view has a blank margin, so no step leaves it.
    for (const pixel of pixels)
      for (const step of steps)
        if (data[pixel + step] >= INKED && !isSeen[pixel + step]++) pixels.push(pixel + step);
    if (pixels.length > 8 && pixels.length < mostPixels)
      yield pixels.map((pixel) => ({ x: (pixel % width) + 0.5, y: Math.floor(pixel / width) + 0.5 }));
  }
}

/** A thin shaft that widens to a head at one end only, and comes to a point. */
function asArrow(blot: readonly Point[], bondLength: number): Arrow | undefined {
  const farthestFrom = (from: Point): Point =>
    blot.reduce((best, point) => (distance(from, point) > distance(from, best) ? point : best));
  const start = farthestFrom(blot[0]);
  const end = farthestFrom(start);
  const length = distance(start, end);
  if (length < 1.1 * bondLength) return undefined;
  const slices = Math.max(SLICES, Math.round(length / 2));
  const [lows, highs] = [Infinity, -Infinity].map((bound) => Array<number>(slices).fill(bound));
  for (const { x, y } of blot) {
    const along = ((x - start.x) * (end.x - start.x) + (y - start.y) * (end.y - start.y)) / length ** 2;
    const across = ((y - start.y) * (end.x - start.x) - (x - start.x) * (end.y - start.y)) / length;
    if (Math.abs(across) > 0.45 * bondLength) return undefined;
    const slice = Math.min(slices - 1, Math.max(0, Math.floor(along * slices)));
    [lows[slice], highs[slice]] = [Math.min(lows[slice], across), Math.max(highs[slice], across)];
  }
  const widths = lows.map((low, slice) => Math.max(0, highs[slice] - low));
  const head = Math.ceil(slices * Math.min(0.45, (0.9 * bondLength) / length));
  const [first, shaft, last] = [widths.slice(0, head), widths.slice(head, -head), widths.slice(-head)].map(
    (part) => Math.max(...part),
  );
  const [wide, narrow] = [Math.max(first, last), Math.min(first, last)];
  const point = last > first ? widths[slices - 1] : widths[0];
  if (shaft > 0.22 * bondLength || wide < shaft + 1.5 || narrow > (wide + shaft) / 2 || point > 0.8 * wide)
    return undefined;
  return last > first ? { tail: start, tip: end } : { tail: end, tip: start };
}

function isPlus(blot: readonly Point[], bondLength: number): boolean {
  const centre = centroid(blot);
  const [across, down] = (["x", "y"] as const).map((axis) =>
    Math.max(...blot.map((point) => Math.abs(point[axis] - centre[axis]))),
  );
  if (
    Math.min(across, down) < Math.max(2, 0.11 * bondLength) ||
    Math.max(across, down) > Math.min(0.6 * bondLength, 1.45 * Math.min(across, down))
  )
    return false;
  const arm = Math.max(1.1, 0.33 * across);
  return blot.every(({ x, y }) => Math.abs(x - centre.x) < arm || Math.abs(y - centre.y) < arm);
}
