import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { failuresPage, type Failure } from "./failures";
import { kekulens, osra, type Recogniser } from "./recognisers";
import { score } from "./score";

interface Drawing {
  file: string;
  truth: string;
}

/** The truth of the other sets does not hold stereo reliably. */
const SETS_WITH_STEREO = new Set(["uspto", "clef"]);

export interface DrawingOptions {
  sets?: string[];
  limit: number;
  osra: number;
  out: string;
}

const percent = (part: number, whole: number): string => ((100 * part) / (whole || 1)).toFixed(1);

function evenlySpaced<T>(items: readonly T[], count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]);
}

async function readTruth(root: string, set: string): Promise<Drawing[]> {
  const [, ...rows] = (await readFile(join(root, set, "truth.tsv"), "utf8")).trim().split(/\r?\n/);
  return rows.map((row) => row.split("\t")).map(([file, truth]) => ({ file: join(root, set, file), truth }));
}

async function evaluate(recogniser: Recogniser, set: string, drawings: readonly Drawing[]) {
  const started = performance.now();
  const { readings, peakMegabytes } = await recogniser(drawings.map(({ file }) => file));
  const seconds = (performance.now() - started) / 1000;
  const scored = drawings.map((drawing) => {
    const read = readings.get(drawing.file) ?? [];
    return {
      set,
      ...drawing,
      readings: read,
      ...score(
        read.map(({ smiles }) => smiles),
        drawing.truth,
        SETS_WITH_STEREO.has(set),
      ),
    };
  });
  const share = (test: (one: (typeof scored)[number]) => boolean): number =>
    Number(percent(scored.filter(test).length, scored.length));
  const sure = scored.filter(
    (one) => one.readings.length && one.readings.every(({ confidence = 0 }) => confidence >= 0.9),
  );
  const row = {
    images: scored.length,
    "exact %": share((one) => one.isExact),
    "valid %": share((one) => one.isValid),
    Tanimoto: Number((scored.reduce((sum, one) => sum + one.similarity, 0) / scored.length).toFixed(3)),
    "≤ 0.3 %": share((one) => one.similarity <= 0.3),
    "images/s": Number((scored.length / seconds).toFixed(1)),
    "peak MB": Math.round(peakMegabytes),
    ...(sure.length && {
      "sure %": Number(percent(sure.length, scored.length)),
      "exact if sure %": Number(percent(sure.filter((one) => one.isExact).length, sure.length)),
    }),
  };
  return { row, failures: scored.filter((one) => !one.isExact) };
}

export async function benchDrawings(data: string, options: DrawingOptions): Promise<void> {
  const root = resolve(data, "eval/drawings");
  const table: Record<string, object> = {};
  const failures: Failure[] = [];
  for (const set of options.sets ?? (await readdir(root))) {
    const drawings = evenlySpaced(await readTruth(root, set), options.limit);
    const ours = await evaluate(kekulens, set, drawings);
    table[set] = ours.row;
    failures.push(...ours.failures);
    if (!options.osra) continue;
    const sample = evenlySpaced(drawings, options.osra);
    if (sample.length < drawings.length) table[`${set} sample`] = (await evaluate(kekulens, set, sample)).row;
    table[`${set} sample, OSRA`] = (await evaluate(osra, set, sample)).row;
  }
  console.table(table);

  await mkdir(options.out, { recursive: true });
  await writeFile(join(options.out, "failures.json"), JSON.stringify(failures));
  await writeFile(join(options.out, "failures.html"), failuresPage(failures));
  console.log(`Failures: ${join(options.out, "failures.html")}`);
}
