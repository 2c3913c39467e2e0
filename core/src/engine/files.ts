import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { glob } from "tinyglobby";
import { withinRoot } from "./root";

export const EXTENSIONS = {
  pictures: ["png", "jpg", "jpeg", "tif", "tiff", "webp", "gif", "bmp", "svg", "heic", "heif", "pdf"],
  notes: ["md", "markdown", "txt", "ipynb"],
  articles: ["html", "htm", "xhtml", "xml", "nxml", "docx", "pdf"],
  tables: ["csv", "tsv", "smi", "smiles", "sdf", "sd", "mol"],
};

const byName = new Intl.Collator("en", { numeric: true }).compare;

export const extensionOf = (path: string): string => extname(path).slice(1).toLowerCase();

/** Replaces each folder with the files of these kinds under it. Other paths stay, to succeed or fail when read. */
export async function listFiles(
  paths: readonly string[],
  ...kinds: (keyof typeof EXTENSIONS)[]
): Promise<string[]> {
  const pattern = `**/*.{${kinds.flatMap((kind) => EXTENSIONS[kind]).join()}}`;
  const lists = paths.map(async (path) => {
    if (
      !(
        await withinRoot(path)
          .then(stat)
          .catch(() => undefined)
      )?.isDirectory()
    )
      return [path];
    const found = await glob(pattern, {
      cwd: path,
      caseSensitiveMatch: false,
      ignore: ["**/node_modules/**"],
    });
    return found.sort(byName).map((file) => join(path, file));
  });
  return (await Promise.all(lists)).flat();
}

export async function readBytes(path: string, mostBytes: number): Promise<Buffer> {
  if ((await stat(await withinRoot(path))).size > mostBytes)
    throw new Error(`the file is over the limit of ${mostBytes / 1e6} MB`);
  return readFile(path);
}

export async function readText(path: string, mostBytes: number): Promise<string> {
  return new TextDecoder("utf-8", { fatal: true }).decode(await readBytes(path, mostBytes));
}

/** Undefined when there is no such file. */
export async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse((await readText(path, 50_000_000)).trim() || "{}");
  } catch (cause) {
    if (/^ENO(?:ENT|TDIR)$/.test((cause as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw new Error(`${path} cannot be read: ${(cause as Error).message}`, { cause });
  }
}

export async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(await withinRoot(path)), hash);
  return hash.digest("hex");
}
