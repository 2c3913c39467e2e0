import { resolve } from "node:path";
import { glob } from "tinyglobby";
import type { Connection } from "vscode-languageserver/node";
import { hostPath, withinRoot } from "../engine/root";
import type { JobProgress } from "../protocol";
import { notify, onRequest } from "./messages";
import type { OpenDataset } from "./open-dataset";
import { pagesMeant } from "./recognition";
import type { Workspace } from "./workspace";

const METHODS = [
  "close",
  "rows",
  "ids",
  "summary",
  "duplicates",
  "sources",
  "picture",
  "locate",
  "edit",
  "apply",
  "save",
  "export",
] as const;
const PROGRESS_MILLISECONDS = 100;

export function serveDatasets(connection: Connection, workspace: Workspace): void {
  const open = new Map<string, OpenDataset>();
  const storeAt = async (path: string) =>
    open.get(resolve(path))?.store ?? (await import("../engine/datasets")).openStore(path);

  onRequest(connection, "kekulens/dataset/open", async ({ path, pending }, job) => {
    const [{ openDataset }, store] = await Promise.all([import("./open-dataset"), storeAt(path)]);
    await open.get(resolve(path))?.close({}, job);
    open.set(
      resolve(path),
      openDataset(store, pending, workspace, () => notify(connection, "kekulens/datasetChanged", { path })),
    );
    return null;
  });
  for (const method of METHODS) {
    onRequest(connection, `kekulens/dataset/${method}`, (params, job) => {
      const dataset = open.get(resolve(params.path));
      if (!dataset) throw new Error("not open");
      if (method === "close") open.delete(resolve(params.path));
      return dataset[method](params as never, job);
    });
  }

  onRequest(connection, "kekulens/datasets", async ({ folders }) => {
    const lists = folders.map(async (cwd) =>
      glob("**/*.kekulens.jsonl", {
        cwd: await withinRoot(cwd),
        absolute: true,
        deep: 5,
        ignore: ["**/node_modules/**"],
      }),
    );
    return (await Promise.all(lists)).flat().map(hostPath).sort();
  });

  onRequest(
    connection,
    "kekulens/addToDataset",
    async ({ path, files, verb, pages, again, corrections = [] }, { signal, report }) => {
      const [{ correct, filesFor, ingest, sourcesOf, summaryOf }, store] = await Promise.all([
        import("../engine/ingest"),
        storeAt(path),
      ]);
      let reported = 0;
      function onProgress(share: number, message: string): void {
        if (Date.now() - reported < PROGRESS_MILLISECONDS) return;
        reported = Date.now();
        void report({ share, message } satisfies JobProgress);
      }
      const given = files ? await filesFor(verb, files) : await sourcesOf(store);
      const result = await ingest(workspace.engine, store, given, {
        pages: pagesMeant(pages),
        again,
        signal,
        onProgress,
      });
      if (corrections.length) await correct(store, corrections);
      return { summary: summaryOf(result), problems: result.problems };
    },
  );
}
