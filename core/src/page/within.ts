import { centreOf, common, holds, type Rect } from "./rect";
import type { Sheet } from "./sheet";

/** Enough pixels for each point to read the smallest printed drawing. */
const ZOOM = 4;

/** Part of a sheet as an image of its own, in the same coordinates. */
export async function sheetWithin(sheet: Sheet, wanted: Rect): Promise<Sheet> {
  const bounds = common(wanted, sheet.bounds);
  return {
    ...sheet,
    bounds,
    isPage: false,
    overview: await sheet.render(bounds, ZOOM),
    render: (rect, zoom) => sheet.render(common(rect, bounds), zoom),
    text: async () => (await sheet.text()).filter(({ rect }) => holds(bounds, centreOf(rect))),
  };
}
