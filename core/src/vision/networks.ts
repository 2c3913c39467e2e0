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
  locator: Model;
  trunk: Model;
  marks: Model;
  pairs: Model;
  /** Loaded when a figure first needs it. */
  splitter(): Promise<Model>;
}

/** Only the trunk is worth a GPU, where it runs unquantised. The rest takes a few milliseconds. */
export function loadTrunk(models: string, device: Device): Promise<Model> {
  return loadModel(join(models, "reader", device === "cpu" ? "trunk.int8.onnx" : "trunk.onnx"), device);
}

export async function loadNetworks(models: string, device: Device): Promise<Networks> {
  const folder = join(models, "reader");
  let splitter: Promise<Model> | undefined;
  return {
    trunk: await loadTrunk(models, device),
    splitter: () => (splitter ??= loadModel(join(models, "panels/splitter.onnx"), "cpu")),
    locator: await loadModel(join(folder, "locator.onnx"), "cpu"),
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
