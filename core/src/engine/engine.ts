import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { Device, DeviceChoice } from "../inference/device";
import { Pool } from "./pool";
import type { Input, Outcome, Page, PageRange } from "./types";

export interface EngineOptions {
  /** `auto`, the default, takes a GPU only for a batch that it would finish sooner. */
  device?: DeviceChoice;
  /** Told which device is in use, before the first result and whenever it changes. */
  onDevice?: (device: Device) => void;
}

export interface RecognizeOptions {
  /** The pages of a TIFF to read; all of them by default. */
  pages?: readonly PageRange[];
  /** Adds pictures for showing each result. */
  display?: boolean;
  signal?: AbortSignal;
}

export interface Engine {
  /** Rejects, with the cause as its message, when the image cannot be read. */
  recognize(input: Input, options?: RecognizeOptions): Promise<Page[]>;
  /** Uses every core, and yields in the order of the inputs. One bad input does not stop the rest. */
  recognizeAll<I extends Input>(inputs: readonly I[], options?: RecognizeOptions): AsyncGenerator<Outcome<I>>;
  /** Ends the engine's processes. They also end with the program. */
  dispose(): void;
}

/** Starting a GPU takes about a second, which a smaller batch could not win back. */
const BATCH_WORTH_A_GPU = 200;
/** How far work runs ahead of the caller, for each core. It bounds the results held in memory. */
const LOOKAHEAD = 32;

export function createEngine({ device: choice = "auto", onDevice }: EngineOptions = {}): Engine {
  const cores = availableParallelism();
  const pool = new Pool(new URL("worker.js", import.meta.url), cores);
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

  return {
    async recognize(input, { signal, ...options } = {}) {
      return pool.run("recognize", { ...options, input, device: await deviceFor(1) }, signal);
    },

    async *recognizeAll<I extends Input>(
      inputs: readonly I[],
      { signal, ...options }: RecognizeOptions = {},
    ) {
      const device = await deviceFor(inputs.length);
      const finished = new AbortController();
      const stop = signal ? AbortSignal.any([signal, finished.signal]) : finished.signal;
      setMaxListeners(0, stop);
      const start = (input: I): Promise<Outcome<I>> =>
        pool.run("recognize", { ...options, input, device }, stop).then(
          (pages) => ({ input, pages }),
          (error: unknown) => ({ input, error: error as Error }),
        );
      const pending = inputs.slice(0, cores * LOOKAHEAD).map(start);
      try {
        for (let next = pending.length, first; (first = pending.shift()); next++) {
          const outcome = await first;
          signal?.throwIfAborted();
          if (next < inputs.length) pending.push(start(inputs[next]));
          yield outcome;
        }
      } finally {
        finished.abort();
      }
    },

    dispose: () => pool.dispose(),
  };
}
