import type { Point } from "../chem/geometry";
import { findInk, viewInk, type Ink } from "../page/ink";
import {
  areaOf,
  around,
  centreOf,
  common,
  grown,
  holds,
  hull,
  mergeAll,
  overlap,
  type Rect,
} from "../page/rect";
import { rectOfPicture, type Sheet } from "../page/sheet";
import { asInput, sigmoid, type Networks } from "./networks";

/** A place where the locator sees bonds. Lengths are in the sheet's units. */
interface Cell {
  rect: Rect;
  probability: number;
  bondLength: number;
  /** Logits of being upright, turned anticlockwise and turned clockwise. */
  turns: number[];
}

/** Part of a sheet that is read in one pass, at one scale. */
export interface Region {
  rect: Rect;
  bondLength: number;
  cells: Cell[];
}

/** `ink` is everything that is marked on the sheet. */
export type Located = Region & { ink: Rect };

const CELL_PIXELS = 16;
const TURNS = [0, 1, 3];
/** Each look is this much finer than the last, which the locator's range of bond lengths spans. */
const LEVEL_STEP = 2.5;
const COARSEST_PIXELS = 60 ** 2;
const FINEST_PIXELS = 4_000_000;
const LARGEST_ZOOM = 1.5;
/** Bond lengths, in a level's pixels, at which that level is trusted over the next. */
const TRUSTED = { shortest: 9, longest: 40 };
const TINY_BOND = { points: 6, certainShare: 0.55 };
const CERTAIN = 0.9;
const SURE = 0.75;
const POSSIBLE = 0.3;
/** Room around the bonds for labels, counter-ions and captions, in bond lengths. */
const MARGIN = { across: 3, down: 3.5 };
/** A picture that is no larger than this, in square bond lengths, is read whole. */
const SMALL_PICTURE = 800;

/** The regions of a sheet that hold structures. */
export async function locate(networks: Networks, sheet: Sheet): Promise<Located[]> {
  const ink = findInk(sheet.overview);
  if (!ink) return [];
  const inked = rectOfPicture(ink);
  const found = await search(networks, sheet, ink);
  const regions = withMargins(sheet.isPage ? found.filter(standsOut) : found, sheet, inked);
  return regions.map((region) => ({ ...region, ink: inked }));
}

/** Print and the peaks of a spectrum pass for tiny bonds here and there, but never all over. */
function standsOut({ cells, bondLength }: Region): boolean {
  const certain = cells.filter(({ probability }) => probability > CERTAIN).length;
  return certain > (bondLength < TINY_BOND.points ? TINY_BOND.certainShare * cells.length + 1 : 0);
}

/** Looks from coarse to fine. */
async function search(networks: Networks, sheet: Sheet, ink: Ink): Promise<Region[]> {
  const inked = rectOfPicture(ink);
  const zooms = [
    Math.min(sheet.isPage ? 1 : LARGEST_ZOOM, Math.sqrt(FINEST_PIXELS / (ink.width * ink.height))),
  ];
  while (ink.width * ink.height * (zooms[0] / LEVEL_STEP) ** 2 > COARSEST_PIXELS)
    zooms.unshift(zooms[0] / LEVEL_STEP);

  const found: Region[] = [];
  let blurred: Region[] = [];
  for (const zoom of zooms) {
    const isKnown = ({ rect }: Cell): boolean =>
      found.some((region) => region.cells.some((cell) => holds(cell.rect, centreOf(rect))));
    const fresh = clusters((await cellsAt(networks, ink, zoom)).filter((cell) => !isKnown(cell)));
    const pixels = ({ bondLength }: Region): number => (bondLength / ink.scale) * zoom;
    found.push(
      ...fresh.filter(
        (region) =>
          pixels(region) >= TRUSTED.shortest && (pixels(region) <= TRUSTED.longest || zoom === zooms[0]),
      ),
    );
    blurred = fresh.filter((region) => pixels(region) < TRUSTED.shortest);
    // Drawings in one image differ in size by a few times at most.
    if (
      !sheet.isPage &&
      !blurred.length &&
      found.length > 0 &&
      found.every((region) => pixels(region) > TRUSTED.longest / 2)
    )
      break;
    const isAllSeen =
      found.length > 0 &&
      !blurred.length &&
      areaOf(common(hull(found.map(({ rect }) => rect)), inked)) > 0.75 * areaOf(inked);
    if (isAllSeen && !sheet.isPage && areaOf(inked) < SMALL_PICTURE * found[0].bondLength ** 2) break;
  }
  return [...found, ...blurred];
}

/** Neighbours of one scale are joined where that costs little more than reading them apart. */
function withMargins(regions: readonly Region[], sheet: Sheet, inked: Rect): Region[] {
  const padded = regions.map((region) => ({
    ...region,
    rect: common(
      grown(region.rect, MARGIN.across * region.bondLength, MARGIN.down * region.bondLength),
      sheet.bounds,
    ),
  }));
  const cells = regions.flatMap((region) => region.cells);
  if (cells.length && areaOf(inked) < SMALL_PICTURE * regionOf(cells).bondLength ** 2)
    for (const region of padded)
      if (areaOf(inked) < SMALL_PICTURE * (LEVEL_STEP * region.bondLength) ** 2) region.rect = sheet.bounds;
  return mergeAll(padded, (a, b) => {
    const rect = hull([a.rect, b.rect]);
    const isAlike = Math.abs(Math.log(a.bondLength / b.bondLength)) < 0.28;
    return isAlike && overlap(a.rect, b.rect) && areaOf(rect) < 1.5 * (areaOf(a.rect) + areaOf(b.rect))
      ? { ...regionOf([...a.cells, ...b.cells]), rect }
      : undefined;
  });
}

async function cellsAt({ locator }: Networks, ink: Ink, zoom: number): Promise<Cell[]> {
  const view = viewInk(ink, zoom);
  const outputs = await locator.run(asInput(view));
  const [presence, logUnit, turns] = [outputs.presence.data, outputs.logUnit.data, outputs.turns.data];
  const [columns, unit] = [view.width / CELL_PIXELS, ink.scale / zoom];
  const cells: Cell[] = [];
  for (let at = 0; at < presence.length; at++) {
    const probability = sigmoid(presence[at]);
    if (probability < POSSIBLE) continue;
    const centre = view.toSheet({
      x: ((at % columns) + 0.5) * CELL_PIXELS,
      y: (Math.floor(at / columns) + 0.5) * CELL_PIXELS,
    });
    cells.push({
      rect: around(centre, (unit * CELL_PIXELS) / 2),
      probability,
      bondLength: Math.exp(logUnit[at]) * unit,
      turns: TURNS.map((_, turn) => turns[turn * presence.length + at]),
    });
  }
  return cells;
}

/** Touching cells, where at least one is sure. */
function clusters(cells: readonly Cell[]): Region[] {
  const unseen = new Set(cells);
  const regions: Region[] = [];
  for (const start of unseen) {
    const members = [start];
    unseen.delete(start);
    for (const member of members) {
      const reach = grown(member.rect, (member.rect.right - member.rect.left) / 2);
      for (const other of unseen) if (overlap(reach, other.rect) && unseen.delete(other)) members.push(other);
    }
    if (members.some(({ probability }) => probability > SURE)) regions.push(regionOf(members));
  }
  return regions;
}

function regionOf(cells: Cell[]): Region {
  const weight = ({ probability, rect }: Cell): number => probability ** 3 * areaOf(rect);
  let remaining = cells.reduce((sum, cell) => sum + weight(cell), 0) / 2;
  const median =
    cells.toSorted((a, b) => a.bondLength - b.bondLength).find((cell) => (remaining -= weight(cell)) <= 0) ??
    cells[0];
  return { rect: hull(cells.map(({ rect }) => rect)), bondLength: median.bondLength, cells };
}

/** How surely the locator saw bonds at these points, on average. */
export function evidenceAt({ cells, bondLength }: Region, points: readonly Point[]): number {
  const near = cells.filter(({ rect }) =>
    overlap(rect, grown(hull(points.map((point) => around(point))), bondLength)),
  );
  const at = (point: Point): number =>
    Math.max(
      0,
      ...near
        .filter(({ rect }) => holds(grown(rect, bondLength / 4), point))
        .map(({ probability }) => probability),
    );
  return points.reduce((sum, point) => sum + at(point), 0) / points.length;
}

/** The quarter turns that the sheet may have been given, likeliest first, with their probabilities. */
export function likelyTurns(regions: readonly Region[]): { turn: number; probability: number }[] {
  const cells = regions.flatMap((region) => region.cells);
  const odds = TURNS.map((_, turn) =>
    Math.exp(cells.reduce((sum, cell) => sum + cell.turns[turn], 0) / cells.length),
  );
  const total = odds.reduce((sum, value) => sum + value);
  return TURNS.map((turn, index) => ({ turn, probability: odds[index] / total })).sort(
    (a, b) => b.probability - a.probability,
  );
}
