import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadOpsin } from "../../core/src/chem/names/opsin";
import { built, runKekulens, share } from "./measure";
import { runJavaPeer } from "./peers";
import type { NmrRecord } from "./records";
import { score } from "./score";
import { readRecords } from "./text-sets";
import { listIn } from "./workloads";

async function againstTheJar(data: string, count: number): Promise<object> {
  const all = await listIn(data, "text/systematic-names.txt.gz");
  const names = all.filter((_, index) => index % Math.max(1, Math.floor(all.length / count)) === 0);
  const { lines } = await runJavaPeer("opsin", names);
  const started = performance.now();
  const parse = await loadOpsin(pathToFileURL(built("opsin/")));
  const ours = names.map((name) => parse(name, false)?.smiles ?? "");
  const perSecond = Math.round((1000 * names.length) / (performance.now() - started));
  const differing = names.filter(
    (_, index) => ours[index] !== lines[index] && !score([ours[index]], lines[index], true).isExact,
  );
  return { names: names.length, differing: differing.length, "names/s on one core": perSecond };
}

export async function benchNames(
  data: string,
  { out, split, jar }: { out: string; split: string; jar: number },
): Promise<void> {
  const records = (await readRecords<NmrRecord>(data, "nmr-records.jsonl.gz", split)).filter(
    ({ smiles }) => smiles,
  );
  const answers = async (verb: string, inputs: readonly string[]): Promise<string[]> =>
    (await runKekulens([verb], `${inputs.join("\n")}\n`)).output.split("\n").slice(0, -1);
  const structures = await answers(
    "resolve",
    records.map(({ name }) => (name ?? "").replace(/[\r\n]/g, " ")),
  );
  const names = await answers(
    "name",
    records.map(({ smiles }) => smiles),
  );
  const agreeing = records.filter(({ smiles }, index) => score([structures[index]], smiles, false).isExact);
  console.table({
    "nmr-records": {
      rows: records.length,
      resolved: share(structures.filter(Boolean).length, records.length),
      "to the truth's skeleton": share(agreeing.length, records.length),
      named: share(names.filter(Boolean).length, records.length),
    },
  });
  await mkdir(out, { recursive: true });
  await writeFile(
    join(out, "names.tsv"),
    records.map(({ name }, index) => [name, structures[index], names[index]].join("\t")).join("\n"),
  );
  if (jar) console.table({ "against OPSIN's jar": await againstTheJar(data, jar) });
}
