import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ExportedFile } from "./structures";

/** Writes files into a folder, numbering any whose name is taken, so that nothing is overwritten. */
export async function saveFiles(folder: string, files: readonly ExportedFile[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { name, content } of files) {
    for (let copy = 1; ; copy++) {
      try {
        await writeFile(join(folder, copy > 1 ? name.replace(/\.\w+$/, `-${copy}$&`) : name), content, {
          flag: "wx",
        });
        break;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }
}
