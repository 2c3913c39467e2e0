import { readFile, rm } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { startServer } from "./client";
import { inFolder, residentMegabytes } from "./measure";
import { workloadsIn } from "./workloads";

const READINGS = 12;

/** One language server does every kind of work in turn, each time on new input. */
export function benchEndurance(data: string, { minutes }: { minutes: number }): Promise<void> {
  return inFolder(async (folder) => {
    const [make, client, started] = [await workloadsIn(folder, data), await startServer(), performance.now()];
    const ask = (method: string, params: object): Promise<unknown> =>
      client.connection.sendRequest(`kekulens/${method}`, params);
    const table: { minutes: number; rounds: number; MB: number }[] = [];
    for (let rounds = 1; table.length < READINGS; rounds++) {
      const [[note], [path], pictures] = [
        await make("tag", 1),
        await make("dataset", 0.1),
        await make("recognize", 0.5),
      ];
      const uri = pathToFileURL(note).href;
      await client.open(uri, "markdown", await readFile(note, "utf8"));
      await ask("procedures", { uris: [uri] });
      for (const verb of ["extract", "check"]) await ask("run", { verb, inputs: [note], folder });
      await client.connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
      await ask("run", { verb: "recognize", inputs: pictures, folder });
      await ask("run", { verb: "name", inputs: await make("name", 1), folder });
      await ask("dataset/open", { path, pending: [] });
      await ask("dataset/rows", { path, query: { substructure: "c1ccncc1" }, first: 0, count: 10 });
      await ask("dataset/close", { path });
      for (const file of [note, path, ...pictures]) await rm(file);
      const elapsed = (performance.now() - started) / 60_000;
      if (elapsed >= (minutes * (table.length + 1)) / READINGS)
        table.push({ minutes: Math.round(elapsed), rounds, MB: Math.round(residentMegabytes(client.pid)) });
    }
    client.stop();
    console.table(table);
  });
}
