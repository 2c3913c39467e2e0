import { writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { LSPErrorCodes, ProgressType, ResponseError, type Connection } from "vscode-languageserver/node";
import { createEngine, type Engine } from "../engine/engine";
import { saveFiles } from "../engine/exports/save";
import { FILE_SETS, TABLES } from "../engine/exports/structures";
import { listImages } from "../engine/files";
import { parsePages } from "../engine/pages";
import type { Input, Page } from "../engine/types";
import { DEVICE_NAMES, type DeviceChoice } from "../inference/device";
import type { Image, PageResult } from "../protocol";
import { notify, onRequest } from "./messages";

export function serveRecognition(connection: Connection): void {
  let current: { device: DeviceChoice; engine: Engine } | undefined;

  function engineFor(device: DeviceChoice): Engine {
    if (current?.device !== device) {
      current?.engine.dispose();
      current = {
        device,
        engine: createEngine({
          device,
          onDevice: (taken) => notify(connection, "kekulens/device", DEVICE_NAMES[taken]),
        }),
      };
    }
    return current.engine;
  }

  onRequest(
    connection,
    "kekulens/recognize",
    async ({ images, pages: wanted, skip = 0, device, token }, cancellation) => {
      const stop = new AbortController();
      cancellation.onCancellationRequested(() => stop.abort());
      try {
        const pages = wanted ? parsePages(wanted) : undefined;
        if (wanted && !pages) throw new Error(`"${wanted}" is not a list of pages such as 2,5-7`);
        const files = (await Promise.all(images.map(filesOf))).flat();
        let sent = 0;
        for await (const outcome of engineFor(device).recognizeAll(
          files.map(({ input }) => input),
          { pages, display: true, signal: stop.signal },
        )) {
          const page = outcome.error
            ? { page: 1, pages: 1, structures: [], reactions: [], error: outcome.error.message }
            : viewOf(outcome.result);
          const result = {
            ...page,
            source: files[outcome.index].name,
            progress: (outcome.index + (outcome.error ? 0 : page.page / page.pages)) / files.length,
          };
          if (sent++ >= skip) await connection.sendProgress(new ProgressType<PageResult>(), token, result);
        }
      } catch (error) {
        throw new ResponseError(
          stop.signal.aborted ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed,
          (error as Error).message,
        );
      }
      return null;
    },
  );

  onRequest(connection, "kekulens/export", async ({ results, format, path }) => {
    const pages = results.map((page) => ({
      ...page,
      structures: page.structures.map((structure) => ({
        ...structure,
        original: Buffer.from(structure.original, "base64"),
      })),
    }));
    if (format === "smiles" || format === "csv" || format === "sdf") {
      await writeFile(path, TABLES[format].header + pages.map(TABLES[format].write).join(""));
      return 1;
    }
    const files = pages.flatMap(FILE_SETS[format]);
    await saveFiles(path, files);
    return files.length;
  });
}

async function filesOf(image: Image): Promise<{ name: string; input: Input }[]> {
  if (!("path" in image)) return [{ name: image.name, input: Buffer.from(image.base64, "base64") }];
  return (await listImages([image.path])).map((input) => ({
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
    structures: structures.map(({ atoms, bonds, warnings, ...structure }, index) => ({
      ...structure,
      warnings: warnings.map(({ message }) => message),
      original: Buffer.from(display[index].original).toString("base64"),
      svg: display[index].redrawn,
    })),
  };
}
