import { writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Connection } from "vscode-languageserver/node";
import { overlayOf } from "../chem/overlay";
import { listFiles } from "../engine/files";
import { parsePages } from "../engine/pages";
import { withinRoot } from "../engine/root";
import type { Input, Page, PageRange } from "../engine/types";
import type { Image, PageResult } from "../protocol";
import { doubtsOf } from "../vision/structure";
import { onRequest } from "./messages";
import { loadChemistry } from "./smiles";
import type { Workspace } from "./workspace";

export function pagesMeant(wanted: string | undefined): PageRange[] | undefined {
  const pages = wanted ? parsePages(wanted) : undefined;
  if (wanted && !pages) throw new Error(`"${wanted}" is not a list of pages such as 2,5-7`);
  return pages;
}

export function serveRecognition(connection: Connection, workspace: Workspace): void {
  onRequest(connection, "kekulens/recognize", async ({ images, pages, skip = 0 }, { signal, report }) => {
    const files = (await Promise.all(images.map(filesOf))).flat();
    let sent = 0;
    for await (const outcome of workspace.engine.recognizeAll(
      files.map(({ input }) => input),
      { pages: pagesMeant(pages), display: true, signal },
    )) {
      const page = outcome.error
        ? { page: 1, pages: 1, structures: [], reactions: [], error: outcome.error.message }
        : viewOf(outcome.result);
      const result: PageResult = {
        ...page,
        source: files[outcome.index].name,
        path: typeof outcome.input === "string" ? outcome.input : undefined,
        progress: (outcome.index + (outcome.error ? 0 : page.page / page.pages)) / files.length,
      };
      if (sent++ >= skip) await report(result);
    }
    return null;
  });

  onRequest(connection, "kekulens/amend", async ({ molfile }) =>
    (await loadChemistry()).describeMolfile(molfile),
  );

  onRequest(connection, "kekulens/export", async ({ results, format, path }) => {
    const [{ FILE_SETS, TABLES }, { saveFiles }] = await Promise.all([
      import("../engine/exports/structures"),
      import("../engine/exports/save"),
    ]);
    await withinRoot(path);
    const pages = results.map((page) => ({
      ...page,
      structures: page.structures.map((structure) => ({
        ...structure,
        original: Buffer.from(structure.original, "base64"),
      })),
    }));
    if (format !== "smiles" && format !== "csv" && format !== "sdf")
      return (await saveFiles(path, pages.flatMap(FILE_SETS[format]))).length;
    await writeFile(path, TABLES[format].header + pages.map(TABLES[format].write).join(""));
    return 1;
  });
}

async function filesOf(image: Image): Promise<{ name: string; input: Input }[]> {
  if (!("path" in image)) return [{ name: image.name, input: Buffer.from(image.base64, "base64") }];
  return (await listFiles([image.path], "pictures")).map((input) => ({
    name: join(image.name, relative(image.path, input)),
    input,
  }));
}

function viewOf({
  page,
  pages,
  structures,
  reactions,
  display = [],
}: Page): Omit<PageResult, "source" | "progress"> {
  return {
    page,
    pages,
    reactions,
    structures: structures.map((structure, index) => {
      const { atoms, bonds, warnings, ...fields } = structure;
      return {
        ...fields,
        warnings: warnings.map(({ message }) => message),
        original: Buffer.from(display[index].original).toString("base64"),
        frame: display[index].frame,
        overlay: overlayOf(
          structure.molfile,
          atoms.flatMap(({ x, y }) => [x, y]),
          doubtsOf(structure),
        ),
        svg: display[index].redrawn,
      };
    }),
  };
}
