import { readFile, stat } from "node:fs/promises";
import { depict } from "../chem/depict";
import { citationIn } from "../document/article";
import type { Device } from "../inference/device";
import { textOrOcr } from "../page/ocr";
import { MOST_BYTES, openSheets } from "../page/open";
import { pictureOf } from "../page/picture";
import { boxOf, common, grown, rectOf, type Box } from "../page/rect";
import type { Sheet, SheetFile } from "../page/sheet";
import { phrasesOf } from "../page/text-layer";
import { sheetWithin } from "../page/within";
import { coversAtom } from "../vision/layout/captions";
import { findFigures } from "../vision/layout/figures";
import { findPanels } from "../vision/layout/panels";
import { loadNetworks, type Networks } from "../vision/networks";
import { findGpu } from "../vision/race";
import { renderingZoom } from "../vision/reader/look";
import { recognizeSheet } from "../vision/recognize";
import { doubtsOf, type Panel } from "../vision/structure";
import { causeOf } from "./errors";
import { MODELS } from "./home";
import { withinRoot } from "./root";
import type { Input, Page, PageInfo, PagePicture, PanelPage } from "./types";

export interface PageRequest {
  input: Input;
  page: number;
  device: Device;
  display?: boolean;
  withText?: boolean;
  box?: Box;
}

/** A bad page is an answer too, since the rest of its file is still wanted. */
export interface PageAnswer<P> {
  pages: number;
  result?: P;
  problem?: string;
}

/** Paper around a structure that is cut out with it, in bond lengths. */
const CUT_MARGIN = 0.5;

const networksByDevice = new Map<Device, Promise<Networks>>();
let lastOpened: { version: string | undefined; file: SheetFile } | undefined;

/** What a worker process can be asked to do. */
export const tasks = {
  findGpu: (mustBeFaster: boolean) => findGpu(MODELS, mustBeFaster),

  recognize: (request: PageRequest): Promise<PageAnswer<Page>> =>
    onPage(request, async (whole, file) => {
      const networks = await networksFor(request.device);
      const sheet = request.box ? await sheetWithin(whole, rectOf(request.box)) : whole;
      const { drawings, ...read } = await recognizeSheet(networks, sheet);
      const display = [];
      for (const [index, { molecule, bondLength }] of request.display ? drawings.entries() : []) {
        const structure = read.structures[index];
        const frame = common(grown(rectOf(structure.box), CUT_MARGIN * bondLength), sheet.bounds);
        const original = await sheet.cutOut(frame, renderingZoom(networks, bondLength));
        display.push({ original, frame: boxOf(frame), redrawn: depict(molecule, doubtsOf(structure)) });
      }
      const runs = request.withText ? await textOrOcr(sheet) : undefined;
      const phrases = runs && phrasesOf(runs.filter(({ rect }) => !coversAtom(rect, drawings)));
      return {
        ...read,
        citation: citationIn((await file.frontText?.()) ?? ""),
        ...(request.display && { display }),
        ...(phrases && { phrases }),
      };
    }),

  picture: (request: PageRequest): Promise<PageAnswer<PagePicture>> =>
    onPage(request, async (sheet) => ({ bytes: await pictureOf(sheet, request.box && rectOf(request.box)) })),

  panels: (request: PageRequest): Promise<PageAnswer<PanelPage>> =>
    onPage(request, async (sheet) => {
      const networks = await networksFor(request.device);
      const panels: Panel[] = [];
      for (const { name, rect } of findFigures(sheet, phrasesOf(await sheet.text()))) {
        const found = name?.startsWith("Table") ? [] : await findPanels(networks, sheet, rect);
        panels.push(...found.map((panel) => ({ box: boxOf(panel.rect), label: panel.label, figure: name })));
      }
      return { panels };
    }),
};

export type Tasks = typeof tasks;

function networksFor(device: Device): Promise<Networks> {
  const networks = networksByDevice.get(device) ?? loadNetworks(MODELS, device);
  networksByDevice.set(device, networks);
  return networks;
}

async function onPage<T>(
  { input, page }: PageRequest,
  work: (sheet: Sheet, file: SheetFile) => Promise<T>,
): Promise<PageAnswer<PageInfo & T>> {
  const file = await open(input);
  const { pages } = file;
  if (page > pages) throw new Error(`it has only ${pages === 1 ? "one page" : `${pages} pages`}`);
  let sheet: Sheet | undefined;
  try {
    sheet = await file.sheet(page);
    const [, , width, height] = boxOf(sheet.bounds);
    const result = { page, pages, width, height, ...(await work(sheet, file)) };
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
  const stats = typeof input === "string" ? await stat(await withinRoot(input)) : undefined;
  if ((stats?.size ?? input.length) > MOST_BYTES)
    throw new Error(`the file is over the limit of ${MOST_BYTES / 1e6} MB`);
  const version = stats && `${String(input)} ${stats.size} ${stats.mtimeMs}`;
  if (version && lastOpened?.version === version) return lastOpened.file;
  await lastOpened?.file.close();
  lastOpened = undefined;
  lastOpened = { version, file: await openSheets(typeof input === "string" ? await readFile(input) : input) };
  return lastOpened.file;
}
