import { areaOf, boxOf, common, grown, hull, inReadingOrder } from "../page/rect";
import type { Sheet } from "../page/sheet";
import { mapRect, upright, type Upright } from "../page/turned";
import { likelyTurns, locate, type Located } from "./locate";
import type { Networks } from "./networks";
import { readRegion } from "./read-region";
import type { Decoded } from "./reader/decode";
import { renderingZoom } from "./reader/look";
import type { Drawing, Reaction, Structure } from "./structure";
import { readSurroundings, SCHEME_REACH } from "./surroundings";

export interface Recognized {
  structures: Structure[];
  reactions: Reaction[];
  /** What each structure was written from, the right way up. */
  drawings: Drawing[];
}

/** Bond lengths in an image's pixels below which lettering is a guess, and is gone. */
const BLURRED_BOND = 10;
const UNREADABLE_BOND = 6;
const SMALLEST_PICTURE = 64;
/** Another way up is tried when it is at least this likely, and the reading so far is not good enough. */
const POSSIBLE_TURN = 0.03;
/** The locator cannot tell left from right, and much of a drawing reads well upside down. */
const GOOD_ENOUGH = { asGiven: 0.93, turned: 0.992 };
const BENEFIT_AS_GIVEN = 0.04;

/** Everything in an image or on a page, from the top down. */
export async function recognizeSheet(networks: Networks, given: Sheet): Promise<Recognized> {
  const regions = await locate(networks, given);
  if (!regions.length) return { structures: [], reactions: [], drawings: [] };
  const { width, height } = given.overview;
  if (Math.max(width, height) < SMALLEST_PICTURE)
    throw new Error(`at ${width} × ${height} pixels it is too small to read`);

  const best = await readRightWayUp(networks, given, regions);
  if (!best?.drawings.length) return { structures: [], reactions: [], drawings: [] };

  const { drawings, back, sheet } = best;
  const { facts, steps } = await readSurroundings(networks, sheet, best);
  const structures = drawings.map(({ molecule, rect, bondLength, ...reading }, index): Structure => ({
    box: boxOf(common(mapRect(rect, back), given.bounds)),
    ...facts[index],
    ...reading,
    atoms: reading.atoms.map((atom) => ({
      ...atom,
      x: Number(back(atom).x.toFixed(1)),
      y: Number(back(atom).y.toFixed(1)),
    })),
  }));
  const reactions = steps.map(({ arrow, conditions, reactants, agents, products }): Reaction => {
    const sides = [reactants, agents, products];
    const smiles = sides
      .map((side) => side.map((drawing) => drawing.smiles?.split(" ")[0]).join("."))
      .join(">");
    const [from, over, to] = sides.map((side) => side.map((drawing) => drawings.indexOf(drawing)));
    return {
      smiles: sides.flat().every((drawing) => drawing.smiles) ? smiles : null,
      conditions,
      arrow: boxOf(mapRect(arrow, back)),
      reactants: from,
      agents: over,
      products: to,
    };
  });
  return { structures, reactions, drawings };
}

async function readRightWayUp(
  networks: Networks,
  given: Sheet,
  regions: readonly Located[],
): Promise<(Upright & Decoded) | undefined> {
  let best: (Upright & Decoded & { merit: number }) | undefined;
  for (const { turn, probability } of likelyTurns(regions)) {
    if (best && probability < POSSIBLE_TURN) break;
    const view = upright(given, turn);
    const decoded = await readRegions(
      networks,
      view.sheet,
      turn ? await locate(networks, view.sheet) : regions,
    );
    const atoms = decoded.drawings.flatMap((drawing) =>
      drawing.atoms.map(({ confidence }) => (confidence ** 8 + drawing.confidence) / 2),
    );
    // On its side, an N is a perfect Z.
    const hasZ = decoded.drawings.some(({ molecule }) =>
      molecule.atoms.some(({ name }) => name?.includes("Z")),
    );
    const quality = atoms.reduce((sum, value) => sum + value, 0) / (atoms.length || 1) - (hasZ ? 0.3 : 0);
    const merit = quality + (turn ? 0 : BENEFIT_AS_GIVEN);
    if (!best || merit > best.merit) best = { ...view, ...decoded, merit };
    if (quality > GOOD_ENOUGH[turn ? "turned" : "asGiven"]) break;
  }
  return best;
}

async function readRegions(networks: Networks, sheet: Sheet, all: readonly Located[]): Promise<Decoded> {
  const pixelsPerBond = ({ bondLength }: { bondLength: number }): number =>
    sheet.isPage ? Infinity : bondLength / sheet.overview.scale;
  const regions = all.filter((region) => pixelsPerBond(region) >= UNREADABLE_BOND);
  if (sheet.isPage && regions.length) {
    // One drawing of the page serves every region, and the arrows and captions between them.
    const finest = Math.min(...regions.map(({ bondLength }) => bondLength));
    await sheet.render(
      grown(hull(regions.map(({ rect }) => rect)), SCHEME_REACH * finest, finest),
      renderingZoom(networks, finest),
    );
  }
  const found: Decoded[] = [];
  for (const region of regions) found.push(await readRegion(networks, sheet, region));

  // Where regions overlap, a drawing is read twice, and one reading may be cut short.
  const drawings: Drawing[] = [];
  const merit = ({ atoms, confidence }: Drawing): number => atoms.length * (1 + confidence);
  for (const drawing of found.flatMap((decoded) => decoded.drawings).sort((a, b) => merit(b) - merit(a))) {
    const isRepeat = (other: Drawing): boolean =>
      areaOf(common(other.rect, drawing.rect)) > 0 &&
      drawing.atoms.filter((atom) =>
        other.atoms.some(({ x, y }) => Math.hypot(x - atom.x, y - atom.y) < 0.3 * other.bondLength),
      ).length >
        drawing.atoms.length / 3;
    if (!drawings.some(isRepeat))
      drawings.push(pixelsPerBond(drawing) < BLURRED_BOND ? markBlurred(drawing) : drawing);
  }
  return { drawings: inReadingOrder(drawings), lettering: found.flatMap(({ lettering }) => lettering) };
}

function markBlurred(drawing: Drawing): Drawing {
  const warning = {
    type: "low-resolution" as const,
    message: "The drawing is too small to read reliably.",
    atoms: [],
  };
  return {
    ...drawing,
    confidence: Math.min(drawing.confidence, 0.5),
    warnings: [...drawing.warnings, warning],
  };
}
