import { readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { depict } from "../chem/depict";
import type { Device } from "../inference/device";
import { histogramOf, median } from "../page/paper";
import { MOST_BYTES, openImage } from "../page/picture";
import { loadNetworks, type Networks } from "../vision/networks";
import { findGpu } from "../vision/race";
import { recognizePicture } from "../vision/recognize";
import type { Structure } from "../vision/structure";
import type { Input, Page, PageRange } from "./types";

// Relative to dist/, where the bundle of this file is.
const READER = fileURLToPath(new URL("../models/reader", import.meta.url));
const DOUBTFUL = 0.9;

const networksByDevice = new Map<Device, Promise<Networks>>();

/** What a worker process can be asked to do. */
export const tasks = {
  findGpu: (mustBeFaster: boolean) => findGpu(READER, mustBeFaster),

  async recognize(request: {
    input: Input;
    device: Device;
    pages?: readonly PageRange[];
    display?: boolean;
  }): Promise<Page[]> {
    const { input, device, pages = [[1, Infinity]], display } = request;
    const image = await openImage(typeof input === "string" ? await readImageFile(input) : input);
    const wanted = Array.from({ length: image.pages }, (_, index) => index + 1).filter((page) =>
      pages.some(([first, last]) => page >= first && page <= last),
    );
    if (!wanted.length)
      throw new Error(`it has only ${image.pages === 1 ? "one page" : `${image.pages} pages`}`);
    const networks = networksByDevice.get(device) ?? loadNetworks(READER, device);
    networksByDevice.set(device, networks);

    const found: Page[] = [];
    for (const page of wanted) {
      const picture = await image.picture(page);
      const recognized = await recognizePicture(await networks, picture);
      const structures = recognized.map(({ molecule: _, ...structure }) => structure);
      const [width, height] = [picture.width, picture.height].map((length) =>
        Math.round(length * picture.scale),
      );
      found.push({ page, width, height, structures });
      if (!display) continue;
      found[found.length - 1].display = {
        original: await image.preview(page, median(histogramOf(picture.pixels))),
        redrawn: recognized.map((structure) => depict(structure.molecule, doubtfulAtoms(structure))),
      };
    }
    return found;
  },
};

export type Tasks = typeof tasks;

function doubtfulAtoms({ atoms, bonds, warnings }: Structure): number[] {
  return [
    ...new Set([
      ...atoms.flatMap(({ confidence }, atom) => (confidence < DOUBTFUL ? [atom] : [])),
      ...bonds.flatMap(({ from, to, confidence }) => (confidence < DOUBTFUL ? [from, to] : [])),
      ...warnings.flatMap((warning) => warning.atoms),
    ]),
  ];
}

async function readImageFile(path: string): Promise<Uint8Array> {
  const { size } = await stat(path);
  if (size > MOST_BYTES) throw new Error(`the file is over the limit of ${MOST_BYTES / 1e6} MB`);
  return readFile(path);
}
