import { createEngine, type Engine } from "../engine/engine";
import { listFiles } from "../engine/files";
import type { Outcome, PageInfo, PageRange } from "../engine/types";
import { DEVICE_NAMES, type DeviceChoice } from "../inference/device";
import { complain, showProgress } from "./output";

export interface PageFlags {
  device: DeviceChoice;
  pages?: PageRange[];
}

/** Where a result is, for people. */
export const placeOf = (source: string, { page, pages }: PageInfo): string =>
  pages > 1 ? `${source}, page ${page}` : source;

/**
 * Goes through the pages of files and folders, with progress and messages on standard error.
 * `print` says how many things it found, so that a file with none can be named.
 */
export async function forEachPage<P extends PageInfo>(
  paths: string[],
  { device }: PageFlags,
  read: (engine: Engine, files: string[]) => AsyncGenerator<Outcome<string, P>>,
  print: (source: string, page: P) => Promise<number> | number,
  nothing: string,
): Promise<void> {
  const files = await listFiles(paths, "pictures");
  if (!files.length) return console.error(`no images or PDFs in ${paths.join(", ")}`);
  const engine = createEngine({
    device,
    onDevice: (taken) => console.error(`Device: ${DEVICE_NAMES[taken]}`),
  });
  let current = { index: -1, found: 1 };
  const finishFile = (): unknown => current.found || console.error(`${files[current.index]}: ${nothing}`);
  for await (const outcome of read(engine, files)) {
    showProgress("");
    if (outcome.index !== current.index) {
      finishFile();
      current = { index: outcome.index, found: 0 };
    }
    if (outcome.error) complain(`${outcome.input}: ${outcome.error.message}`);
    current.found += outcome.error ? 1 : await print(outcome.input, outcome.result);
    const page =
      outcome.error || outcome.result.pages === 1
        ? ""
        : `, page ${outcome.result.page} of ${outcome.result.pages}`;
    showProgress(`File ${outcome.index + 1} of ${files.length}${page}`);
  }
  showProgress("");
  finishFile();
  engine.dispose();
}
