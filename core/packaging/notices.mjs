import { readdir, readFile, writeFile } from "node:fs/promises";

/**
 * Writes the licence of each package that went into the bundles, then the given notices.
 * @type {(folder: string, metafiles: import("esbuild").Metafile[], notices?: string[]) => Promise<void>}
 */
export async function writeNotices(folder, metafiles, notices = []) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const packages = new Set(
    inputs.flatMap((path) => /^(?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+/.exec(path) ?? []),
  );
  const texts = [];
  for (const home of [...packages].sort()) {
    const { name, version, license } = JSON.parse(await readFile(`${home}/package.json`, "utf8"));
    texts.push(`${"=".repeat(78)}\n${name} ${version} (${license ?? "see below"})`);
    for (const file of await readdir(home))
      if (/^(?:licen[cs]e|notice|copying)/i.test(file)) texts.push(await readFile(`${home}/${file}`, "utf8"));
  }
  for (const file of notices) texts.push(await readFile(file, "utf8"));
  await writeFile(`${folder}/THIRD-PARTY-NOTICES.txt`, texts.join("\n\n"));
}
