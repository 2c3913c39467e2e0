import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startServer } from "./client";
import { built, inFolder, residentMegabytes, runKekulens, runMeasured, timed } from "./measure";
import { FEATURES, workloadsIn, type Feature } from "./workloads";

/** Seconds from nothing to the first answer, then for a second input once it runs. */
type Timing = { seconds: number[]; megabytes: number };
type Interface = (feature: Feature, inputs: string[][], folder: string) => Promise<Timing | undefined>;

const SUBSTRUCTURE = "c1ccncc1";

const LIBRARY = `
const [library, feature, plan] = process.argv.slice(1);
const k = await import(library), engine = k.createEngine();
const read = async (path) => (await import("node:fs/promises")).readFile(path, "utf8");
const drain = async (outcomes) => { for await (const { error } of outcomes) if (error) throw error; };
const call = {
  recognize: (all) => drain(engine.recognizeAll(all)),
  panels: (all) => drain(engine.panels(all)),
  tag: async ([path]) => k.tag(await read(path)),
  extract: ([path]) => k.extract(engine, path),
  check: ([path]) => k.check(engine, path),
  resolve: k.resolve,
  name: k.name,
  dataset: ([path]) => k.readDataset(path),
  search: ([path]) => k.readDataset(path, { substructure: "${SUBSTRUCTURE}" }),
  export: async ([path]) => k.exportRecords(await k.readDataset(path), "csv"),
}[feature];
let last = 0;
for (const inputs of JSON.parse(await read(plan))) {
  await call(inputs);
  console.log((performance.now() - last) / 1000);
  last = performance.now();
}`;

const PYTHON = `
import json, sys, time
last = time.perf_counter()
import kekulens
for inputs in json.load(open(sys.argv[2])):
    getattr(kekulens, sys.argv[1])(inputs[0] if sys.argv[1] == "dataset" else inputs)
    print(time.perf_counter() - last)
    last = time.perf_counter()`;

async function runScript(
  command: string,
  args: string[],
  inputs: string[][],
  folder: string,
): Promise<Timing> {
  await writeFile(join(folder, "plan.json"), JSON.stringify(inputs));
  const { output, peakMegabytes } = await runMeasured(command, [...args, join(folder, "plan.json")]);
  return { seconds: output.trim().split("\n").map(Number), megabytes: peakMegabytes };
}

const commandLine: Interface = async (feature, [inputs]) => {
  const options = { dataset: ["--filter", "KL-1234"], search: ["--substructure", SUBSTRUCTURE], export: [] }[
    feature as "dataset"
  ] as string[] | undefined;
  const { seconds, peakMegabytes } = await runKekulens(
    options ? ["export", ...inputs, ...options] : [feature, "--format", "jsonl", "--", ...inputs],
  );
  return { seconds: [seconds], megabytes: peakMegabytes };
};

const library: Interface = (feature, inputs, folder) =>
  runScript(
    process.execPath,
    ["--input-type=module", "--eval", LIBRARY, pathToFileURL(built("index.js")).href, feature],
    inputs,
    folder,
  );

const languageServer: Interface = async (feature, all, folder) => {
  const starting = startServer();
  async function ask(inputs: string[]): Promise<unknown> {
    const [{ connection }, [path]] = [await starting, inputs];
    if (!["dataset", "search", "export"].includes(feature))
      return connection.sendRequest("kekulens/run", { verb: feature, inputs, folder });
    const query = feature === "search" ? { substructure: SUBSTRUCTURE } : {};
    await connection.sendRequest("kekulens/dataset/open", { path, pending: [] });
    await (feature === "export"
      ? connection.sendRequest("kekulens/dataset/export", {
          path,
          query,
          format: "csv",
          target: `${path}.csv`,
        })
      : connection.sendRequest("kekulens/dataset/rows", { path, query, first: 0, count: 10 }));
    return connection.sendRequest("kekulens/dataset/close", { path });
  }
  const seconds = [];
  for (const inputs of all) seconds.push((await timed(() => ask(inputs))) / 1000);
  const client = await starting;
  const megabytes = residentMegabytes(client.pid);
  client.stop();
  return { seconds, megabytes };
};

export async function benchInterfaces(
  data: string,
  { python, features = [...FEATURES] }: { python?: string; features?: Feature[] },
): Promise<void> {
  const interfaces: Record<string, Interface> = {
    "command line": commandLine,
    library,
    "language server": languageServer,
    Python: async (feature, inputs, folder) =>
      python && feature !== "search" && feature !== "export"
        ? runScript(python, ["-c", PYTHON, feature], inputs, folder)
        : undefined,
  };
  const table: Record<string, Record<string, string>> = {};
  for (const feature of features)
    for (const scale of [1, 10])
      await inFolder(async (folder) => {
        const make = await workloadsIn(folder, data);
        const inputs = [await make(feature, scale), await make(feature, scale)];
        for (const [name, time] of Object.entries(interfaces)) {
          const timing = await time(feature, inputs, folder);
          if (!timing) continue;
          (table[`${feature} ×${scale}`] ??= {})[name] =
            `${timing.seconds.map((value) => value.toFixed(2)).join(" / ")} s, ${Math.round(timing.megabytes)} MB`;
        }
      });
  console.table(table);
}
