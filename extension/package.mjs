import { cp, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { stageStandalone } from "../core/packaging/engine.mjs";
import { writeNotices } from "../core/packaging/notices.mjs";
import { VIEWS } from "../webviews/build.mjs";

const [HOST, STAGE] = ["build/host", "build/vsix"];

export async function buildExtension() {
  const shared = { bundle: true, minify: true, metafile: true, outdir: HOST };
  const [{ metafile }] = await Promise.all([
    build({
      ...shared,
      entryPoints: { extension: "extension/src/main.ts" },
      outExtension: { ".js": ".cjs" },
      platform: "node",
      target: "node20",
      external: ["vscode"],
    }),
    build({
      ...shared,
      entryPoints: ["extension/src/preview/notebook-renderer.ts"],
      format: "esm",
      target: "es2022",
    }),
  ]);
  await writeNotices(HOST, [metafile]);
}

/** @type {(target: string, folder: string) => Promise<void>} */
export async function packVsix(target, folder) {
  await rm(STAGE, { recursive: true, force: true });
  await stageStandalone(STAGE, target);
  const parts = {
    "package.json": "extension/package.json",
    "README.md": "extension/README.md",
    media: "extension/media",
    examples: "examples",
    host: HOST,
    views: VIEWS,
  };
  for (const [to, from] of Object.entries(parts)) await cp(from, `${STAGE}/${to}`, { recursive: true });
  await writeFile(`${STAGE}/.vscodeignore`, "dist/index.*\n");
  await createVSIX({
    cwd: resolve(STAGE),
    packagePath: resolve(folder, `kekulens-${target}.vsix`),
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
}
