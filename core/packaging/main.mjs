// Packs what `npm run build` has made into build/packages: for this platform, or with --all for every one.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, mkdir, rm, writeFile } from "node:fs/promises";
import { buildExtension, packVsix } from "../../extension/package.mjs";
import { buildLabExtension, packWheel } from "../../jupyter/package.mjs";
import { buildViews } from "../../webviews/build.mjs";
import { manifestIn, stageEngine } from "./engine.mjs";

const ALL = ["darwin", "linux", "win32"].flatMap((system) => [`${system}-arm64`, `${system}-x64`]);
const targets = process.argv.includes("--all") ? ALL : [`${process.platform}-${process.arch}`];
const [OUT, STAGE] = ["build/packages", "build/npm"];

if (!existsSync("dist/opsin/opsin.mjs")) {
  process.stderr.write("Nothing was packed, since this build has no OPSIN. Install Maven and a JDK 17.\n");
  process.exit(1);
}
for (const folder of [OUT, STAGE]) await rm(folder, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
await Promise.all([buildViews(), buildExtension(), buildLabExtension()]);

const { scripts, devDependencies, ...manifest } = await manifestIn(".");
await stageEngine(STAGE, targets);
await cp("README.md", `${STAGE}/README.md`);
await writeFile(`${STAGE}/package.json`, JSON.stringify(manifest, null, 2));
execSync("npm pack --silent --pack-destination ../packages", { cwd: STAGE });

for (const target of targets) await Promise.all([packVsix(target, OUT), packWheel(target, OUT)]);
