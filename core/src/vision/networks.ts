import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Device } from "../inference/device";
import { loadModel, type Floats, type Model } from "../inference/model";
import type { InkView } from "../page/ink";

/** The names of the networks' outputs, written beside them by the export. */
export interface Classes {
  /** The length of a bond, in pixels, that the reader was trained around. */
  readingPixels: number;
  marks: string[];
  scripts: string[];
  pairs: string[];
}

export interface Networks {
  classes: Classes;
  scout: Model;
  trunk: Model;
  marks: Model;
  pairs: Model;
}

/** Only the trunk is worth a GPU, where it runs unquantised. The rest takes about a millisecond. */
export function loadTrunk(folder: string, device: Device): Promise<Model> {
  return loadModel(join(folder, device === "cpu" ? "trunk.int8.onnx" : "trunk.onnx"), device);
}

export async function loadNetworks(folder: string, device: Device): Promise<Networks> {
  return {
    trunk: await loadTrunk(folder, device),
    scout: await loadModel(join(folder, "scout.onnx"), "cpu"),
    marks: await loadModel(join(folder, "marks.onnx"), "cpu"),
    pairs: await loadModel(join(folder, "pairs.onnx"), "cpu"),
    classes: JSON.parse(await readFile(join(folder, "classes.json"), "utf8")) as Classes,
  };
}

export function asInput({ data, width, height }: Pick<InkView, "data" | "width" | "height">): {
  ink: Floats;
} {
  return { ink: { data, dims: [1, 1, height, width] } };
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));
