// Packs build/kekulens.vsix for this platform, from what `npm run build` has made.
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";

const stage = "build/vsix";
/** Maps, types, and the builds for browsers. */
const UNUSED =
  /\.(map|d\.[cm]?ts|wasm\.js|min\.mjs)$|pdfjs-dist\/(build|web|image_decoders|legacy\/(web|image_decoders))|pdf\.sandbox|eng\/4\.0\.0(\/|$)/;
const { platform, arch } = process;

/** @type {(from: string, to?: string, filter?: (path: string) => boolean) => Promise<void>} */
const copy = (from, to = from, filter) => cp(from, `${stage}/${to}`, { recursive: true, filter });

/**
 * Native packages cannot be bundled, so they travel whole, with what they need on this platform.
 * @param {string} name
 */
async function vendor(name) {
  const folder = `node_modules/${name}`;
  if (!existsSync(folder)) return;
  await copy(folder, `dist/${folder}`, (path) => !UNUSED.test(path.replaceAll("\\", "/")));
  const { dependencies, optionalDependencies } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  for (const needed of Object.keys({ ...dependencies, ...optionalDependencies })) {
    if (!/musl|wasm32/.test(needed)) await vendor(needed);
  }
}

await rm(stage, { recursive: true, force: true });
await mkdir(stage, { recursive: true });
for (const file of ["package.json", "media", "README.md"]) await copy(`extension/${file}`, file);
for (const path of [
  "LICENSE",
  "dist/server.js",
  "dist/worker.js",
  "models/reader",
  "models/tagger",
  "models/panels",
])
  await copy(path);
await copy("build/extension", "dist");
await writeFile(`${stage}/dist/package.json`, JSON.stringify({ type: "module" }));
await writeFile(`${stage}/.vscodeignore`, "");
for (const name of [
  "sharp",
  "@rdkit/rdkit",
  "onnxruntime-common",
  "pdfjs-dist",
  "tesseract.js",
  "@tesseract.js-data/eng",
])
  await vendor(name);
for (const part of ["package.json", "dist", `bin/napi-v6/${platform}/${arch}`]) {
  await copy(`node_modules/onnxruntime-node/${part}`, `dist/node_modules/onnxruntime-node/${part}`);
}

await createVSIX({
  cwd: resolve(stage),
  packagePath: resolve("build/kekulens.vsix"),
  target: `${platform}-${arch}`,
  dependencies: false,
  allowMissingRepository: true,
});
