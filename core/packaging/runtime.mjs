// ONNX Runtime travels inside our packages. As a dependency, its install script would fetch CUDA, and fail offline.
import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";

const PARTS = [
  "onnxruntime-common/package.json",
  "onnxruntime-common/dist/cjs",
  "onnxruntime-node/package.json",
  "onnxruntime-node/dist",
  "onnxruntime-web/package.json",
  "onnxruntime-web/dist/ort.node.min.js",
  "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
  "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
];

/** @type {(dist: string, targets: string[]) => Promise<void>} */
export async function vendorRuntime(dist, targets) {
  // Intel Macs have no native build, and use the WebAssembly one.
  const binaries = targets
    .map((target) => `onnxruntime-node/bin/napi-v6/${target.replace("-", "/")}`)
    .filter((part) => existsSync(`node_modules/${part}`));
  for (const part of [...PARTS, ...binaries])
    await cp(`node_modules/${part}`, `${dist}/node_modules/${part}`, {
      recursive: true,
      filter: (path) => !/\.(?:map|d\.ts)$/.test(path),
    });
}
