import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const node = {
  bundle: true,
  platform: "node",
  target: "node20",
  loader: { ".tsv": "text" },
  logLevel: "warning",
};

/** @type {import("esbuild").BuildOptions} */
const engine = {
  ...node,
  format: "esm",
  // These load native code or WebAssembly from beside their own files.
  external: ["onnxruntime-node", "sharp", "@rdkit/rdkit", "pdfjs-dist", "tesseract.js"],
  // Bundled CommonJS packages still call require for Node's own modules.
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
};

/** @type {import("esbuild").BuildOptions} */
const editor = { ...node, format: "cjs", external: ["vscode"], minify: true };

/** @type {import("esbuild").BuildOptions} */
const browser = { bundle: true, target: "es2022", minify: true, logLevel: "warning" };

await Promise.all([
  build({
    ...engine,
    outdir: "dist",
    entryPoints: {
      index: "core/src/engine/index.ts",
      worker: "core/src/engine/worker.ts",
      cli: "core/src/cli/main.ts",
      server: "core/src/server/main.ts",
    },
  }),
  build({ ...editor, outfile: "build/extension/extension.cjs", entryPoints: ["extension/src/main.ts"] }),
  build({ ...browser, outfile: "build/extension/webview.js", entryPoints: ["extension/src/webview.ts"] }),
  build({
    ...browser,
    format: "esm",
    outdir: "build/extension",
    entryPoints: ["extension/src/preview/notebook-renderer.ts"],
  }),
  build({ ...engine, outfile: "build/bench.js", entryPoints: ["test/bench/main.ts"] }),
]);
