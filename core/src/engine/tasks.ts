import { readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { depict } from "../chem/depict";
import type { Device } from "../inference/device";
import { MOST_BYTES, openSheets } from "../page/open";
import { boxOf, grown, rectOf } from "../page/rect";
import type { Sheet, SheetFile } from "../page/sheet";
import { phrasesOf } from "../page/text-layer";
import { findFigures } from "../vision/layout/figures";
import { findPanels } from "../vision/layout/panels";
import { loadNetworks, type Networks } from "../vision/networks";
import { findGpu } from "../vision/race";
import { renderingZoom } from "../vision/reader/look";
import { recognizeSheet } from "../vision/recognize";
import type { Panel, Structure } from "../vision/structure";
import { causeOf } from "./errors";
import type { Input, Page, PageInfo, PanelPage } from "./types";

export interface PageRequest {
  input: Input;
  page: number;
  device: Device;
  display?: boolean;
}

/** A bad page is an answer too, since the rest of its file is still wanted. */
export interface PageAnswer<P> {
  pages: number;
  result?: P;
  problem?: string;
}

// Relative to dist/, where the bundle of this file is.
const MODELS = fileURLToPath(new URL("../models", import.meta.url));
const DOUBTFUL = 0.9;
/** Paper around a structure that is cut out with it, in bond lengths. */
const CUT_MARGIN = 0.5;

const networksByDevice = new Map<Device, Promise<Networks>>();
let lastOpened: { version: string | undefined; file: SheetFile } | undefined;

/** What a worker process can be asked to do. */
export const tasks = {
  findGpu: (mustBeFaster: boolean) => findGpu(MODELS, mustBeFaster),

  recognize: (request: PageRequest): Promise<PageAnswer<Page>> =>
    onPage(request, async (networks, sheet) => {
      const { structures, reactions, drawings } = await recognizeSheet(networks, sheet);
      if (!request.display) return { structures, reactions };
      const display = [];
      for (const [index, { molecule, bondLength }] of drawings.entries()) {
        const original = await sheet.cutOut(
          grown(rectOf(structures[index].box), CUT_MARGIN * bondLength),
          renderingZoom(networks, bondLength),
        );
        display.push({ original, redrawn: depict(molecule, doubtfulAtoms(structures[index])) });
      }
      return { structures, reactions, display };
    }),

  panels: (request: PageRequest): Promise<PageAnswer<PanelPage>> =>
    onPage(request, async (networks, sheet) => {
      const panels: Panel[] = [];
      for (const { name, rect } of findFigures(sheet, phrasesOf(await sheet.text()))) {
        const found = name?.startsWith("Table") ? [] : await findPanels(networks, sheet, rect);
        panels.push(...found.map((panel) => ({ box: boxOf(panel.rect), label: panel.label, figure: name })));
      }
      return { panels };
    }),
};

export type Tasks = typeof tasks;

async function onPage<T>(
  { input, page, device }: PageRequest,
  work: (networks: Networks, sheet: Sheet) => Promise<T>,
): Promise<PageAnswer<PageInfo & T>> {
  const file = await open(input);
  const { pages } = file;
  if (page > pages) throw new Error(`it has only ${pages === 1 ? "one page" : `${pages} pages`}`);
  const networks = networksByDevice.get(device) ?? loadNetworks(MODELS, device);
  networksByDevice.set(device, networks);
  let sheet: Sheet | undefined;
  try {
    sheet = await file.sheet(page);
    const [, , width, height] = boxOf(sheet.bounds);
    const result = { page, pages, width, height, ...(await work(await networks, sheet)) };
    return {
      pages,
      result,
      problem: sheet.isDamaged ? "the page is damaged, and part of it could not be drawn" : undefined,
    };
  } catch (error) {
    return { pages, problem: causeOf(error) };
  } finally {
    sheet?.close();
  }
}

/** The last file stays open for its next page, unless it has changed since. */
async function open(input: Input): Promise<SheetFile> {
  const stats = typeof input === "string" ? await stat(input) : undefined;
  if ((stats?.size ?? input.length) > MOST_BYTES)
    throw new Error(`the file is over the limit of ${MOST_BYTES / 1e6} MB`);
  const version = stats && `${String(input)} ${stats.size} ${stats.mtimeMs}`;
  if (version && lastOpened?.version === version) return lastOpened.file;
  await lastOpened?.file.close();
  lastOpened = undefined;
  lastOpened = { version, file: await openSheets(typeof input === "string" ? await readFile(input) : input) };
  return lastOpened.file;
}

function doubtfulAtoms({ atoms, bonds, warnings }: Structure): number[] {
  return [
    ...new Set([
      ...atoms.flatMap(({ confidence }, atom) => (confidence < DOUBTFUL ? [atom] : [])),
      ...bonds.flatMap(({ from, to, confidence }) => (confidence < DOUBTFUL ? [from, to] : [])),
      ...warnings.flatMap((warning) => warning.atoms),
    ]),
  ];
}
