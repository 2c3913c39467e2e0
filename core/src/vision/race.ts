import { gpuDevices, type Device } from "../inference/device";
import type { Model } from "../inference/model";
import { asInput, loadTrunk } from "./networks";

/** Sizes differ as real pictures do, because some devices prepare anew for each size. */
const TRIAL_SIZES = [
  [352, 208],
  [256, 304],
  [400, 176],
  [304, 256],
];
/** A GPU must win by this much to make up for being shared by every process of a batch. */
const WINNING_MARGIN = 0.7;

/** The first GPU that runs the reader; with `mustBeFaster`, the first that also beats the CPU. */
export async function findGpu(models: string, mustBeFaster: boolean): Promise<Device | undefined> {
  for (const device of gpuDevices()) {
    const milliseconds = await timeTrunk(models, device).catch(() => undefined);
    if (milliseconds === undefined) continue;
    if (!mustBeFaster || milliseconds < WINNING_MARGIN * (await timeTrunk(models, "cpu"))) return device;
  }
  return undefined;
}

async function timeTrunk(models: string, device: Device): Promise<number> {
  const trunk = await loadTrunk(models, device);
  try {
    await runBlank(trunk, [64, 64]);
    const started = performance.now();
    for (const size of TRIAL_SIZES) await runBlank(trunk, size);
    return performance.now() - started;
  } finally {
    await trunk.release();
  }
}

async function runBlank(trunk: Model, [width, height]: number[]): Promise<void> {
  await trunk.run(asInput({ data: new Float32Array(width * height), width, height }));
}
