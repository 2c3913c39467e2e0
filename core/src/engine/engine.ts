import { availableParallelism } from "node:os";
import type { Device, DeviceChoice } from "../inference/device";
import type { Box } from "../page/rect";
import { eachPage } from "./batch";
import { bundled } from "./home";
import { Pool } from "./pool";
import type { PageAnswer, PageRequest, Tasks } from "./tasks";
import type { Input, Outcome, Page, PagePicture, PageRange, PanelPage } from "./types";

export interface EngineOptions {
  /** `auto`, the default, takes a GPU only for a batch that it would finish sooner. */
  device?: DeviceChoice;
  /** Told which device is in use, before the first result and whenever it changes. */
  onDevice?: (device: Device) => void;
}

export interface RecognizeOptions {
  /** The pages of a PDF or a TIFF to read; all of them by default. */
  pages?: readonly PageRange[];
  /** Adds pictures for showing each result. */
  display?: boolean;
  /** Adds the text of each page. */
  withText?: boolean;
  /** Reads only this part of each page. */
  box?: Box;
  signal?: AbortSignal;
}

export interface Engine {
  /** Every page of one file. Rejects, with the cause as its message, when one cannot be read. */
  recognize(input: Input, options?: RecognizeOptions): Promise<Page[]>;
  /** Uses every core, and yields page by page in order. One bad file or page does not stop the rest. */
  recognizeAll<I extends Input>(inputs: readonly I[], options?: RecognizeOptions): AsyncGenerator<Outcome<I>>;
  /** Likewise, the panels of each image, and of each captioned figure of a PDF. */
  panels<I extends Input>(
    inputs: readonly I[],
    options?: RecognizeOptions,
  ): AsyncGenerator<Outcome<I, PanelPage>>;
  /** A page, or a box on it with a margin, for showing. */
  picture(input: Input, page: number, box?: Box): Promise<PagePicture>;
  /** Ends the engine's processes. They also end with the program. */
  dispose(): void;
}

/** Starting a GPU takes about a second, which a smaller batch could not win back. */
const BATCH_WORTH_A_GPU = 200;

export function createEngine({ device: choice = "auto", onDevice }: EngineOptions = {}): Engine {
  const cores = availableParallelism();
  const pool = new Pool<Tasks>(bundled("dist/worker.js"), cores);
  let gpu: Promise<Device | undefined> | undefined;
  let announced: Device | undefined;

  async function deviceFor(images: number): Promise<Device> {
    const wantsGpu = choice === "gpu" || (choice === "auto" && images >= BATCH_WORTH_A_GPU);
    // A driver that crashes the search is as good as no GPU.
    const found = wantsGpu
      ? await (gpu ??= pool.run("findGpu", choice === "auto").catch(() => undefined))
      : undefined;
    if (choice === "gpu" && !found)
      throw new Error('no usable GPU was found; choose the device "auto" or "cpu"');
    const device = found ?? "cpu";
    if (device !== announced) onDevice?.((announced = device));
    return device;
  }

  function pagesOf<P>(read: (request: PageRequest, signal: AbortSignal) => Promise<PageAnswer<P>>) {
    return async function* <I extends Input>(
      inputs: readonly I[],
      { pages, signal, ...rest }: RecognizeOptions = {},
    ): AsyncGenerator<Outcome<I, P>> {
      const device = await deviceFor(inputs.length);
      yield* eachPage(inputs, (input, page, stop) => read({ input, page, device, ...rest }, stop), {
        pages,
        signal,
        cores,
      });
    };
  }
  const recognizeAll = pagesOf((request, signal) =>
    pool.run("recognize", request, { signal, isUrgent: !!request.box }),
  );

  return {
    recognizeAll,
    panels: pagesOf((request, signal) => pool.run("panels", request, { signal })),
    async recognize(input, options) {
      const pages = [];
      for await (const outcome of recognizeAll([input], options)) {
        if (outcome.error) throw outcome.error;
        pages.push(outcome.result);
      }
      return pages;
    },
    async picture(input, page, box) {
      const { result, problem } = await pool.run(
        "picture",
        { input, page, box, device: "cpu" },
        { isUrgent: true },
      );
      if (!result) throw new Error(problem);
      return result;
    },
    dispose: () => pool.dispose(),
  };
}
