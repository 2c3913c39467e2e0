import { createRequire } from "node:module";
import type * as Runtime from "onnxruntime-node";

let loaded: typeof Runtime | undefined;

/** Loads the library on first use, which a static import would do before telemetry is off. */
export function loadRuntime(): typeof Runtime {
  if (loaded) return loaded;
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const load = createRequire(import.meta.url);
  try {
    loaded = load("onnxruntime-node") as typeof Runtime;
  } catch {
    // Intel Macs have no native build, and on Windows it needs the Visual C++ runtime.
    loaded = load("onnxruntime-web") as typeof Runtime;
    loaded.env.wasm.numThreads = 1;
  }
  return loaded;
}
