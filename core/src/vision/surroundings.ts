import { findInk, viewInk } from "../page/ink";
import { areaOf, centreOf, common, grown, holds, hull, overlap } from "../page/rect";
import { rectOfPicture, type Sheet } from "../page/sheet";
import { phrasesOf, type Phrase } from "../page/text-layer";
import { captionsOf, coversAtom, textOf, type Caption } from "./layout/captions";
import { findLabels } from "./layout/compound-labels";
import { findFigures } from "./layout/figures";
import { listedCompounds, variablesOf } from "./layout/markush";
import { findPanels } from "./layout/panels";
import { findSteps, type Step } from "./layout/reactions";
import { findSigns } from "./layout/signs";
import type { Networks } from "./networks";
import type { Decoded } from "./reader/decode";
import { look, renderingZoom } from "./reader/look";
import type { Drawing, Structure } from "./structure";

/** What a sheet says about its drawings. */
export interface Surroundings {
  facts: Pick<Structure, "label" | "figure" | "panel" | "compounds">[];
  steps: (Omit<Step, "conditions"> & { conditions: string })[];
}

/** Arrowheads are plain at this many pixels to a bond. */
const SIGN_PIXELS = 22;
/** How far a scheme, or the table under a scaffold, may reach beyond the drawings, in bond lengths. */
export const SCHEME_REACH = 7;
const TABLE_DEPTH = 40;

export async function readSurroundings(
  networks: Networks,
  sheet: Sheet,
  { drawings, lettering }: Decoded,
): Promise<Surroundings> {
  // Atom labels are no captions, and the OCR layer of a scan makes letters of bonds as well.
  const layer = phrasesOf((await sheet.text()).filter(({ rect }) => !coversAtom(rect, drawings)));
  const captions = captionsOf(sheet, layer, lettering, drawings);
  const steps = drawings.length > 1 ? await stepsOf(networks, sheet, drawings, captions) : [];
  const labels = await findLabels(
    drawings,
    captions.filter((caption) => !steps.some(({ conditions }) => conditions.includes(caption))),
  );
  const places = await placesOf(networks, sheet, drawings, layer);

  const surroundings: Surroundings = { facts: [], steps: [] };
  for (const [index, drawing] of drawings.entries()) {
    const label = labels.get(drawing);
    const compounds = listedCompounds(
      drawing,
      await legendPhrases(networks, sheet, drawing, drawings, layer, captions),
      drawings,
      label,
    );
    // The first entry of a legend is not the scaffold's own label.
    const ownLabel =
      compounds.length > 1 && label === compounds[0].label
        ? compounds.map((listed) => listed.label).join(", ")
        : label;
    surroundings.facts.push({ label: ownLabel ?? null, ...places[index], compounds });
  }
  for (const step of steps) {
    const lines = [];
    for (const caption of step.conditions) lines.push(await textOf(caption));
    surroundings.steps.push({ ...step, conditions: lines.filter(Boolean).join("; ").replaceAll(",;", ",") });
  }
  return surroundings;
}

async function stepsOf(
  networks: Networks,
  sheet: Sheet,
  drawings: readonly Drawing[],
  captions: readonly Caption[],
): Promise<Step[]> {
  const bondLength = drawings.map((drawing) => drawing.bondLength).sort((a, b) => a - b)[
    drawings.length >> 1
  ];
  const frame = grown(hull(drawings.map(({ rect }) => rect)), SCHEME_REACH * bondLength, bondLength);
  const ink = findInk(await sheet.render(frame, renderingZoom(networks, bondLength)));
  const signs = ink && findSigns(viewInk(ink, (SIGN_PIXELS * ink.scale) / bondLength), SIGN_PIXELS);
  return signs ? findSteps(signs, drawings, captions, bondLength) : [];
}

/** In pixels, a legend or a table may run on below what was read with the scaffold. */
async function legendPhrases(
  networks: Networks,
  sheet: Sheet,
  scaffold: Drawing,
  drawings: readonly Drawing[],
  layer: readonly Phrase[],
  captions: readonly Caption[],
): Promise<readonly Phrase[]> {
  const { rect, bondLength } = scaffold;
  const variables = variablesOf(scaffold);
  const near = grown(rect, 6 * bondLength);
  const begins = captions.some(
    (caption) =>
      !layer.includes(caption) &&
      overlap(near, caption.rect) &&
      variables.some((name) =>
        caption.text
          .replaceAll(" ", "")
          .match(/^[^=]*/)?.[0]
          .endsWith(name),
      ),
  );
  if (!begins) return captions;
  const frame = { ...grown(rect, 12 * bondLength, 0), bottom: rect.bottom + TABLE_DEPTH * bondLength };
  const phrases: Phrase[] = [];
  for (const caption of captionsOf(
    sheet,
    layer,
    (await look(networks, sheet, frame, bondLength)).lettering,
    drawings,
  )) {
    const isWordyLegend = caption.read && /=.*[a-z]{4}/.test(caption.text.replaceAll(" ", ""));
    phrases.push({
      rect: caption.rect,
      text: (isWordyLegend ? await textOf(caption) : undefined) ?? caption.text,
    });
  }
  return phrases;
}

async function placesOf(
  networks: Networks,
  sheet: Sheet,
  drawings: readonly Drawing[],
  layer: readonly Phrase[],
): Promise<Pick<Structure, "figure" | "panel">[]> {
  const places = drawings.map((): Pick<Structure, "figure" | "panel"> => ({ figure: null, panel: null }));
  for (const figure of findFigures(sheet, layer)) {
    const inside = [...drawings.keys()].filter((index) => holds(figure.rect, centreOf(drawings[index].rect)));
    if (!inside.length) continue;
    // A figure that is mostly one drawing has no panels, and most images are such.
    const ink = inside.length === 1 ? findInk(await sheet.render(figure.rect, 0)) : undefined;
    const isSimple =
      figure.name?.startsWith("Table") ??
      (ink && areaOf(common(drawings[inside[0]].rect, figure.rect)) > 0.3 * areaOf(rectOfPicture(ink)));
    const panels = isSimple ? [] : await findPanels(networks, sheet, figure.rect);
    for (const index of inside)
      places[index] = {
        figure: figure.name,
        panel: panels.find(({ rect }) => holds(rect, centreOf(drawings[index].rect)))?.label ?? null,
      };
  }
  return places;
}
