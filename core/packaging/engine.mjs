// Lays out the engine with all that it needs on one platform, for a package that has no installer of its own.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { glob } from "tinyglobby";
import { vendorRuntime } from "./runtime.mjs";

/** Maps, types, and the builds for browsers. */
const UNUSED =
  /\.(map|d\.[cm]?ts|wasm\.js|min\.mjs)$|pdfjs-dist\/(build|web|types|image_decoders|legacy\/(web|image_decoders))|pdf\.sandbox|eng\/4\.0\.0(\/|$)|tesseract\.js\/(dist|docs|examples)|libheif-js\/libheif(\/|$)/;
const NATIVE = /-(?:darwin|linux|linuxmusl|win32|android|freebsd|webcontainers|wasm32)\b/;

/** @type {(folder: string) => Promise<any>} */
export const manifestIn = async (folder) => JSON.parse(await readFile(`${folder}/package.json`, "utf8"));

/** Another platform's native package is fetched once. @type {(name: string, version: string) => Promise<string>} */
async function homeOf(name, version) {
  if (existsSync(`node_modules/${name}`)) return `node_modules/${name}`;
  const cwd = `build/native/${name}@${version}`;
  if (!existsSync(`${cwd}/package`)) {
    await mkdir(cwd, { recursive: true });
    const tarball = execSync(`npm pack --silent ${name}@${version}`, { cwd, encoding: "utf8" }).trim();
    execSync(`tar -xzf ${tarball}`, { cwd });
  }
  return `${cwd}/package`;
}

/** @type {(stage: string, targets: string[]) => Promise<void>} */
export async function stageEngine(stage, targets) {
  const { files } = await manifestIn(".");
  for (const file of await glob([...files, "LICENSE"], { ignore: ["dist/node_modules"] }))
    await cp(file, `${stage}/${file}`);
  await vendorRuntime(`${stage}/dist`, targets);
}

/** @type {(stage: string, target: string) => Promise<void>} */
export async function stageStandalone(stage, target) {
  await stageEngine(stage, [target]);
  await writeFile(`${stage}/dist/package.json`, JSON.stringify({ type: "module" }));
  const isForTarget = new RegExp(`-${target}(?:-gnu|-msvc)?$`);

  /** @type {(manifest: any) => Promise<void>} */
  async function vendorNeedsOf({ dependencies, optionalDependencies }) {
    for (const [name, version] of Object.entries({ ...dependencies, ...optionalDependencies })) {
      const to = `${stage}/dist/node_modules/${name}`;
      if (existsSync(to) || (NATIVE.test(name) && !isForTarget.test(name))) continue;
      const from = await homeOf(name, version);
      await cp(from, to, { recursive: true, filter: (path) => !UNUSED.test(path.replaceAll("\\", "/")) });
      await vendorNeedsOf(await manifestIn(from));
    }
  }
  await vendorNeedsOf(await manifestIn("."));
}
