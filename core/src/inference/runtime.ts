import { createRequire } from "node:module";
import type * as Runtime from "onnxruntime-node";

/** Loads the library on first use, which a static import would do before telemetry is off. */
export function loadRuntime(): typeof Runtime {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return createRequire(import.meta.url)("onnxruntime-node") as typeof Runtime;
}
