import type { Tensor } from "onnxruntime-node";
import type { Device } from "./device";
import { loadRuntime } from "./runtime";

export interface Floats {
  data: Float32Array;
  dims: readonly number[];
}

export interface Model {
  run(inputs: Record<string, Floats>): Promise<Record<string, Floats>>;
  release(): Promise<void>;
}

/** Rejects when the device is not there: ONNX Runtime does not fall back to the CPU. */
export async function loadModel(path: string, device: Device, threads = 1): Promise<Model> {
  const runtime = loadRuntime();
  const session = await runtime.InferenceSession.create(path, {
    executionProviders: [device],
    intraOpNumThreads: threads,
    extra: { session: { intra_op: { allow_spinning: "0" } } },
    // Every input has its own size, so planned and pooled memory would only grow.
    enableMemPattern: false,
    enableCpuMemArena: false,
    logSeverityLevel: 4,
  });
  return {
    async run(inputs) {
      const feeds: Record<string, Tensor> = {};
      for (const [name, { data, dims }] of Object.entries(inputs))
        feeds[name] = new runtime.Tensor("float32", data, dims);
      return (await session.run(feeds)) as unknown as Record<string, Floats>;
    },
    release: () => session.release(),
  };
}
