import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ExportedFile } from "./structures";

/** Writes files into a folder, numbering any whose name is taken, so that nothing is overwritten. Gives their names. */
export async function saveFiles(folder: string, files: readonly ExportedFile[]): Promise<string[]> {
  await mkdir(folder, { recursive: true });
  const names = [];
  for (const { name, content } of files) {
    for (let copy = 1; ; copy++) {
      try {
        const free = copy > 1 ? name.replace(/\.\w+$/, `-${copy}$&`) : name;
        await writeFile(join(folder, free), content, { flag: "wx" });
        names.push(free);
        break;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }
  return names;
}
