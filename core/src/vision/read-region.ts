import { isMetal } from "../chem/elements";
import { areaOf, centreOf, common, grown, holds, hull, mergeAll, overlap, type Rect } from "../page/rect";
import type { Sheet } from "../page/sheet";
import { evidenceAt, type Located } from "./locate";
import type { Networks } from "./networks";
import type { Decoded } from "./reader/decode";
import { look } from "./reader/look";
import type { Drawing } from "./structure";

/** A doubtful drawing is read again at these zooms, until a reading is sure. */
const SECOND_LOOKS = [1.2, 0.85];
/** A picture of a few bonds is cheap to read, and gives the locator little to judge their length by. */
const SKETCH = { looks: [0.55, 1.6], mostSquareBonds: 150 };
/** Beside capitals under `least` pixels high, an H runs into its subscript. They are enlarged to `enough`. */
const CAPITAL = { least: 7, enough: 8, mostZoom: 1.6 };
const SURE = 0.85;
/** Both networks must believe in a structure, and a sure reading makes up for a doubtful locator. */
const LEAST_EVIDENCE = { whenSure: 0.5, whenUnsure: 0.85 };
const SMALL = 6;
/** A reading with so few atoms and so little confidence, among other ink, is mostly a chance find. */
const SCRAP = { atoms: 16, confidence: 0.25, sureShare: 0.85 };
/** An impossible molecule has no confidence, but one that is clearly drawn counts for this much against other looks. */
const PLAIN_FAULT = 0.25;

/** The structures that stand on a region's own cells, and the loose lettering around them. */
export async function readRegion(networks: Networks, sheet: Sheet, region: Located): Promise<Decoded> {
  const { bondLength } = region;
  // The locator has little to go on when a picture holds nothing but ethanol.
  const fillsPicture = ({ rect }: Drawing): boolean =>
    areaOf(grown(rect, bondLength / 2)) > 0.7 * areaOf(grown(region.ink, bondLength / 2));
  const isSeen = (drawing: Drawing): boolean =>
    fillsPicture(drawing) ||
    isSureSubstituent(drawing) ||
    evidenceAt(region, drawing.atoms) > LEAST_EVIDENCE.whenSure;
  const { first, zoom } = await firstLegibleLook(networks, sheet, region);
  let drawings = first.drawings.filter(isSeen);

  // The pieces of a broken reading are looked at together, so that another look can join them.
  const doubtful = drawings.length
    ? drawings.filter(({ confidence }) => confidence < SURE).map(({ rect }) => rect)
    : [hull(region.cells.map(({ rect }) => rect))];
  for (const doubt of mergeAll(doubtful, (a, b) =>
    overlap(grown(a, bondLength), b) ? hull([a, b]) : undefined,
  )) {
    const touches = ({ rect }: Drawing): boolean =>
      holds(doubt, centreOf(rect)) || areaOf(common(rect, doubt)) > 0.5 * areaOf(doubt);
    const looks = [drawings.filter(touches)];
    const frame: Rect = common(
      grown(hull([doubt, ...looks[0].map(({ rect }) => rect)]), 2 * bondLength),
      region.rect,
    );
    const isSketch = !sheet.isPage && areaOf(frame) < SKETCH.mostSquareBonds * bondLength ** 2;
    for (const nearer of isSketch && zoom === 1 ? [...SECOND_LOOKS, ...SKETCH.looks] : SECOND_LOOKS) {
      looks.push(
        (await look(networks, sheet, frame, bondLength, zoom * nearer)).drawings.filter(
          (drawing) => touches(drawing) && isSeen(drawing),
        ),
      );
      const last = looks[looks.length - 1];
      const isConfirmed = !isSketch && answerOf(last) === answerOf(looks[0]);
      if (confidenceOf(last) > SURE || isConfirmed || !looks.flat().length) break;
    }
    drawings = [...drawings.filter((drawing) => !touches(drawing)), ...bestOf(looks)];
  }
  return {
    drawings: drawings.filter(
      (drawing) =>
        (fillsPicture(drawing) && (drawing.confidence > 0.5 || isPlainlyWrong(drawing))) ||
        isSureSubstituent(drawing) ||
        (isBelievable(drawing, evidenceAt(region, drawing.atoms)) &&
          (fillsPicture(drawing) || !isScrap(drawing))),
    ),
    lettering: first.lettering,
  };
}

async function firstLegibleLook(
  networks: Networks,
  sheet: Sheet,
  { rect, bondLength }: Located,
): Promise<{ first: Decoded; zoom: number }> {
  const first = await look(networks, sheet, rect, bondLength);
  if (first.capitalPixels >= CAPITAL.least || !first.drawings.length) return { first, zoom: 1 };
  const zoom = Math.min(CAPITAL.enough / first.capitalPixels, CAPITAL.mostZoom);
  return { first: await look(networks, sheet, rect, bondLength, zoom), zoom };
}

/** The locator overlooks a table's smallest groups, but nothing else looks like a chain with a cut bond. */
function isSureSubstituent({ confidence, molecule: { atoms } }: Drawing): boolean {
  return (
    confidence > 0.98 &&
    atoms.some(({ element, name }) => element === "*" && !name) &&
    atoms.filter(({ element }) => element === "C").length > 1
  );
}

/** Clearly drawn, and in doubt only where a warning says so. */
function isPlainlyWrong({ atoms, warnings }: Drawing): boolean {
  return (
    warnings.length > 0 &&
    atoms.filter(({ element }) => element === "C").length > 2 &&
    atoms.filter((atom) => atom.confidence < 0.95).length <= warnings.length
  );
}

/** Plots and diagrams can pass for a few atoms, and their markers for a string of oxygens. */
function isBelievable(drawing: Drawing, evidence: number): boolean {
  const { confidence, atoms, molecule } = drawing;
  const count = (...elements: string[]): number =>
    molecule.atoms.filter(({ element }) => elements.includes(element)).length;
  const [carbons, size] = [count("C"), atoms.length - count("H")];
  const isLocated = evidence > LEAST_EVIDENCE.whenUnsure;
  if (size < 2 || (size === 2 && molecule.atoms.some(({ element }) => isMetal(element)))) return false;
  if (size < SMALL || carbons < size / 3) {
    return isLocated
      ? confidence > (carbons > 2 && count("*") ? 0.3 : 0.8) || isPlainlyWrong(drawing)
      : confidence > 0.9 && carbons > 1 && size > 3;
  }
  return confidence > 0.5 || (isLocated && sureShareOf(drawing) > 0.6);
}

const isScrap = (drawing: Drawing): boolean =>
  drawing.atoms.length < SCRAP.atoms &&
  drawing.confidence < SCRAP.confidence &&
  sureShareOf(drawing) < SCRAP.sureShare &&
  !isPlainlyWrong(drawing);

const sureShareOf = ({ atoms }: Drawing): number =>
  atoms.filter(({ confidence }) => confidence > 0.9).length / atoms.length;

export function confidenceOf(drawings: readonly Drawing[]): number {
  return drawings.length ? drawings.reduce((product, { confidence }) => product * confidence, 1) : 0;
}

const answerOf = (drawings: readonly Drawing[]): string =>
  drawings
    .map(({ smiles }) => smiles)
    .sort()
    .join();

/** Looks that agree add up, so two doubtful ones can outvote a third. */
function bestOf(looks: readonly Drawing[][]): Drawing[] {
  const weightOf = (drawings: readonly Drawing[]): number =>
    drawings.length === 1 && !drawings[0].smiles && isPlainlyWrong(drawings[0])
      ? PLAIN_FAULT
      : confidenceOf(drawings);
  const support = (drawings: readonly Drawing[]): number =>
    looks.reduce(
      (sum, other) => sum + (answerOf(other) === answerOf(drawings) ? weightOf(other) : 0),
      weightOf(drawings) / 100,
    );
  return looks.reduce((best, next) => (support(next) > support(best) || !best.length ? next : best));
}
