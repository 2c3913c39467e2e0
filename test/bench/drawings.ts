import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { calibrationPlot } from "./calibration";
import { failuresPage } from "./failures";
import { kekulens, type Recogniser } from "./recognisers";
import { score } from "./score";

export interface Drawing {
  set: string;
  file: string;
  truth: string;
  countsStereo: boolean;
}

/** The truth of the other sets does not hold stereo reliably. */
const SETS_WITH_STEREO = new Set(["uspto", "clef"]);

export interface DrawingOptions {
  sets?: string[];
  limit: number;
  out: string;
}

const percent = (part: number, whole: number): string => ((100 * part) / (whole || 1)).toFixed(1);

export function evenlySpaced<T>(items: readonly T[], count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]);
}

export async function readTruth(data: string, set: string): Promise<Drawing[]> {
  const root = resolve(data, "eval/drawings");
  const [, ...rows] = (await readFile(join(root, set, "truth.tsv"), "utf8")).trim().split(/\r?\n/);
  return rows
    .map((row) => row.split("\t"))
    .map(([file, truth]) => ({
      set,
      file: join(root, set, file),
      truth,
      countsStereo: SETS_WITH_STEREO.has(set),
    }));
}

export async function evaluate(recogniser: Recogniser, drawings: readonly Drawing[]) {
  const started = performance.now();
  const { readings, peakMegabytes } = await recogniser(drawings.map(({ file }) => file));
  const seconds = (performance.now() - started) / 1000;
  const scored = drawings.map((drawing) => {
    const read = readings.get(drawing.file) ?? [];
    return {
      ...drawing,
      readings: read,
      ...score(
        read.map(({ smiles }) => smiles),
        drawing.truth,
        drawing.countsStereo,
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
  return { row, scored };
}

export async function benchDrawings(data: string, options: DrawingOptions): Promise<void> {
  const table: Record<string, object> = {};
  const all = [];
  for (const set of options.sets ?? (await readdir(join(data, "eval/drawings")))) {
    const { row, scored } = await evaluate(kekulens, evenlySpaced(await readTruth(data, set), options.limit));
    table[set] = row;
    all.push(...scored);
  }
  console.table(table);
  const failures = all.filter(({ isExact }) => !isExact);
  const confidences = all
    .filter(({ readings }) => readings.length)
    .map(({ readings, isExact }) => ({
      isExact,
      confidence: Math.min(...readings.map(({ confidence = 0 }) => confidence)),
    }));
  await mkdir(options.out, { recursive: true });
  await writeFile(join(options.out, "calibration.svg"), calibrationPlot(confidences));
  await writeFile(join(options.out, "failures.json"), JSON.stringify(failures));
  await writeFile(join(options.out, "failures.html"), failuresPage(failures));
  console.log(`Failures: ${join(options.out, "failures.html")}`);
}
