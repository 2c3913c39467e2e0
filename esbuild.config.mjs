// Builds the engine into dist/ and the benchmarks into build/. The editors' bundles are made when they are packed.
import { readFile, rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildOpsin } from "./core/opsin/build.mjs";
import { writeNotices } from "./core/packaging/notices.mjs";
import { vendorRuntime } from "./core/packaging/runtime.mjs";

const manifest = JSON.parse(await readFile("package.json", "utf8"));

/** @type {import("esbuild").BuildOptions} */
const engine = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  loader: { ".tsv": "text" },
  logLevel: "warning",
  // These load native code or WebAssembly from beside their own files.
  external: Object.keys(manifest.dependencies),
  // Bundled CommonJS packages still call require for Node's own modules.
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
};

await rm("dist", { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
  build({
    ...engine,
    outdir: "dist",
    // A verb or a feature is parsed only when it is first used.
    splitting: true,
    metafile: true,
    entryPoints: {
      index: "core/src/engine/index.ts",
      worker: "core/src/engine/worker.ts",
      "chemistry-worker": "core/src/engine/chemistry-worker.ts",
      cli: "core/src/cli/main.ts",
      server: "core/src/server/main.ts",
    },
  }),
  build({ ...engine, outfile: "build/bench.js", entryPoints: ["test/bench/main.ts"] }),
  buildOpsin(),
  vendorRuntime("dist", [`${process.platform}-${process.arch}`]),
]);
await writeNotices("dist", [metafile], ["core/packaging/NOTICE.txt"]);
