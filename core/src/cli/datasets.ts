import type { ExportFormat } from "../dataset/export";
import { mergePart } from "../dataset/intake";
import type { Query } from "../dataset/query";
import { recordOf } from "../dataset/row";
import { exportedBytes, exportRows, openStore, selectRows } from "../engine/datasets";
import { createEngine } from "../engine/engine";
import { filesFor, ingest, summaryOf, type Verb } from "../engine/ingest";
import { complain, counted, showProgress } from "./output";
import type { PageFlags } from "./pages";

export interface IntoFlags extends Partial<PageFlags> {
  into: string;
  again?: boolean;
}

export async function addInto(
  verb: Verb,
  paths: string[],
  { into, device, pages, again }: IntoFlags,
): Promise<void> {
  const store = await openStore(into);
  const engine = createEngine({ device });
  const stop = new AbortController();
  // What has been read is saved before the program ends.
  for (const signal of ["SIGINT", "SIGTERM"])
    process.once(signal, () => stop.abort(new Error("stopped; the same command goes on from here")));
  try {
    const onProgress = (share: number, message: string): void =>
      showProgress(`${Math.floor(100 * share)}% ${message}`);
    const result = await ingest(engine, store, await filesFor(verb, paths), {
      pages,
      again,
      signal: stop.signal,
      onProgress,
    });
    showProgress("");
    result.problems.forEach((problem) => complain(problem));
    console.error(`${into}: ${summaryOf(result)}`);
  } finally {
    engine.dispose();
  }
}

export interface ExportFlags extends Pick<Query, "status" | "substructure"> {
  format: ExportFormat | "images";
  filter?: string;
  output?: string;
}

export async function exportDataset(
  path: string,
  { format, filter, output, ...query }: ExportFlags,
): Promise<void> {
  const store = await openStore(path, { mustExist: true });
  const rows = await selectRows(store, store.contents.rows.values(), { ...query, text: filter });
  if (!output) {
    if (format === "images" || (format === "xlsx" && process.stdout.isTTY))
      throw new Error(`--format ${format} needs --output`);
    return void process.stdout.write(await exportedBytes(rows.map(recordOf), format));
  }
  const engine = createEngine();
  console.error(
    `${output}: ${counted(await exportRows(engine, store, rows, format, output).finally(() => engine.dispose()), "record")}`,
  );
}

export async function merge(paths: string[], { into }: IntoFlags): Promise<void> {
  const store = await openStore(into);
  const parts = await Promise.all(paths.map((path) => openStore(path, { mustExist: true })));
  const stray = parts.find((part) => part.pathOf(".") !== store.pathOf("."));
  if (stray)
    throw new Error(
      `${stray.path} is not in the folder of ${into}, from which its sources' paths would have to lead`,
    );
  await store.update((contents) => parts.forEach((part) => mergePart(contents, part.contents)));
  console.error(`${into}: ${counted(store.contents.rows.size, "record")}`);
}
