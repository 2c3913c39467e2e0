import { access, writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { canonicalSmiles } from "../chem/sketch";
import { exportRecords, toCsv, type ExportFormat } from "../dataset/export";
import { select, type Query } from "../dataset/query";
import { storedMolfile, type DatasetRecord } from "../dataset/record";
import { recordOf, type Row } from "../dataset/row";
import { Store } from "../dataset/store";
import { inBulk } from "./bulk";
import type { Engine } from "./engine";
import { causeOf } from "./errors";
import { saveFiles } from "./exports/save";
import { hashOf } from "./files";
import { resolverFor } from "./names";
import { withinRoot } from "./root";
import { vocabularyFor } from "./vocabulary";

export const DATASET_ENDING = ".kekulens.jsonl";
const MOST_REMEMBERED = { searches: 4, otherStructures: 100_000 };

/** Rejects, with the file's name and the cause, when it cannot be opened whole. */
export async function openStore(path: string, { mustExist = false } = {}): Promise<Store> {
  try {
    const store = new Store(await withinRoot(path));
    if (mustExist) await access(path);
    await store.refresh();
    return store;
  } catch (cause) {
    throw new Error(`${path}: ${causeOf(cause)}`, { cause });
  }
}

/** A SMILES as it is, or the structure of a name; otherwise the text, which may be a SMARTS. */
export async function asStructure(text: string, folder: string): Promise<string> {
  return canonicalSmiles(text)
    ? text
    : ((await resolverFor(await vocabularyFor(folder))(text))?.smiles ?? text);
}

// A search is repeated after each edit, and then only the edited structures are new.
const searches = new Map<string, Map<string, boolean>>();

export function selectRows(
  store: Store,
  rows: Iterable<Row>,
  query: Query,
  signal?: AbortSignal,
): Promise<Row[]> {
  const folder = store.pathOf(".");
  return select(rows, query, {
    smilesOf: async (name) => canonicalSmiles(await asStructure(name, folder)) ?? undefined,
    async holds(text, structures) {
      const pattern = await asStructure(text, folder);
      const others = (searches.get(pattern)?.size ?? 0) - structures.length;
      if (searches.size > MOST_REMEMBERED.searches || others > MOST_REMEMBERED.otherStructures)
        searches.clear();
      const known = searches.get(pattern) ?? new Map<string, boolean>();
      const fresh = structures.filter((smiles) => !known.has(smiles));
      (await inBulk("match", fresh, pattern, signal)).forEach((holds, index) =>
        known.set(fresh[index], holds),
      );
      searches.set(pattern, known);
      return structures.map((smiles) => known.get(smiles) ?? false);
    },
  });
}

export const exportedBytes = (records: readonly DatasetRecord[], format: ExportFormat): Promise<Buffer> =>
  exportRecords(records, format, (structures) => inBulk("layOut", structures));

/** `target` is a file, or for images a folder. Gives how many records were written. */
export async function exportRows(
  engine: Engine,
  store: Store,
  rows: readonly Row[],
  format: ExportFormat | "images",
  target: string,
): Promise<number> {
  if (target.endsWith(DATASET_ENDING))
    throw new Error(`an export may not be named *${DATASET_ENDING}, which is for datasets`);
  await withinRoot(target);
  const records = rows.map(recordOf);
  if (format === "images") return exportImages(engine, store, records, target);
  await writeFile(target, await exportedBytes(records, format));
  return records.length;
}

/** The crop and the molfile of each drawing, and a table of their labels. */
async function exportImages(
  engine: Engine,
  store: Store,
  records: readonly DatasetRecord[],
  folder: string,
): Promise<number> {
  const table = [["image", "smiles", "label", "status", "source", "page"]];
  const hashes = new Map<string, string | undefined>();
  for (const record of records) {
    const { id, source, smiles, label, status, origin, reading } = record;
    // The crop of a compound that a legend lists shows only its scaffold.
    if (!source?.box || !smiles || origin !== "recognize" || reading?.written) continue;
    const file = store.pathOf(source.path);
    if (!hashes.has(file)) hashes.set(file, await hashOf(file).catch(() => undefined));
    if (hashes.get(file) !== source.hash)
      throw new Error(
        `${source.path} is missing or has changed since it was read, so its crops would not match their labels`,
      );
    const { bytes } = await engine.picture(file, source.page ?? 1, source.box);
    const [name] = await saveFiles(folder, [{ name: `${id.replace(/\W/g, "_")}.png`, content: bytes }]);
    const molfile = storedMolfile(record);
    if (molfile) await saveFiles(folder, [{ name: name.replace(extname(name), ".mol"), content: molfile }]);
    table.push([name, smiles, label ?? "", status, source.path, String(source.page ?? 1)]);
  }
  await saveFiles(folder, [{ name: "labels.csv", content: toCsv(table) }]);
  return table.length - 1;
}
