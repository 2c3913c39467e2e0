import { createEngine } from "../engine/engine";
import { listImages } from "../engine/files";
import type { PageRange } from "../engine/types";
import { DEVICE_NAMES, type DeviceChoice } from "../inference/device";
import type { Structure } from "../vision/structure";

export interface RecognizeFlags {
  format: "text" | "jsonl";
  device: DeviceChoice;
  pages?: PageRange[];
}

export async function recognize(paths: string[], { format, device, pages }: RecognizeFlags): Promise<void> {
  const files = await listImages(paths);
  if (!files.length) return console.error(`no images in ${paths.join(", ")}`);
  const showsProgress = process.stderr.isTTY && files.length > 1;
  const engine = createEngine({
    device,
    onDevice: (taken) => console.error(`Device: ${DEVICE_NAMES[taken]}`),
  });
  let done = 0;
  for await (const outcome of engine.recognizeAll(files, { pages })) {
    if (showsProgress) process.stderr.clearLine(0);
    if (outcome.error) {
      console.error(`${outcome.input}: ${outcome.error.message}`);
      process.exitCode = 1;
    } else {
      const found = outcome.pages.flatMap(({ page, structures }) =>
        structures.map((structure) => ({ page, ...structure })),
      );
      if (!found.length) console.error(`${outcome.input}: no structure found`);
      for (const structure of found) {
        if (format === "jsonl")
          console.log(JSON.stringify({ source: outcome.input, ...structure, label: null }));
        else
          printForPeople(
            outcome.pages.length > 1 ? `${outcome.input}, page ${structure.page}` : outcome.input,
            structure,
          );
      }
    }
    if (showsProgress && ++done < files.length) process.stderr.write(`${done} of ${files.length} images\r`);
  }
  engine.dispose();
}

function printForPeople(place: string, { smiles, confidence, warnings }: Structure): void {
  console.log([smiles ?? "(invalid)", `${Math.floor(confidence * 100)}%`, place].join("\t"));
  for (const { message } of warnings) console.error(`${place}: ${message}`);
}
