import { glob } from "tinyglobby";
import { stat } from "node:fs/promises";
import { join } from "node:path";

const byName = new Intl.Collator("en", { numeric: true }).compare;

export const listImages = (paths: readonly string[]): Promise<string[]> =>
  listFiles(paths, "**/*.{png,jpg,jpeg,tif,tiff,webp,gif,bmp,svg,pdf}");
export const listTexts = (paths: readonly string[]): Promise<string[]> =>
  listFiles(paths, "**/*.{md,markdown,txt,ipynb}");

/** Replaces each folder with the matching files under it. Other paths stay, to succeed or fail when read. */
async function listFiles(paths: readonly string[], pattern: string): Promise<string[]> {
  const lists = paths.map(async (path) => {
    if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
    const found = await glob(pattern, { cwd: path, caseSensitiveMatch: false });
    return found.sort(byName).map((file) => join(path, file));
  });
  return (await Promise.all(lists)).flat();
}
