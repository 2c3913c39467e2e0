import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { rowsOf } from "../table";
import reagentsTable from "../vocabulary/reagents.tsv?raw";

export interface Entry {
  smiles: string;
  /** The common name. */
  name?: string;
  cas?: string;
  pubchemCid?: number;
}

export interface Dictionary {
  /** Reagents and abbreviations from our own list, which outranks the public data. */
  reagent(name: string): string | undefined;
  byName(name: string): Entry | undefined;
  byInchiKey(key: string): Entry | undefined;
}

/** Names match whatever their case, spaces and hyphens; in a short one, such as DMA or DmA, case matters. */
export const nameKey = (name: string): string =>
  (name.length > 5 || /^[A-Z][a-z]{3,}$/.test(name) ? name.toLowerCase() : name)
    .replace(/(?<=\D)[ -]|[ -](?=\D)/g, "")
    .replaceAll("·", ".");

/** The first 14 letters of an InChIKey and the start of its stereo block. */
export const shortKey = (inchiKey: string): string =>
  inchiKey.slice(0, 14) + inchiKey.slice(15, 19) + inchiKey.slice(-1);

/** The line of sorted lines that starts with the key and a tab. A map of them all would slow every start. */
function lookUp(lines: string, key: string): string[] | undefined {
  for (let low = 0, high = lines.length; low < high;) {
    const start = lines.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    const end = lines.indexOf("\n", start);
    const fields = lines.slice(start, end).split("\t");
    if (fields[0] === key) return fields;
    if (fields[0] < key) low = end + 1;
    else high = start;
  }
  return undefined;
}

export async function loadDictionary(folder: URL): Promise<Dictionary> {
  const [names, compounds] = await Promise.all(
    ["names", "compounds"].map(async (file) =>
      gunzipSync(await readFile(new URL(`${file}.tsv.gz`, folder))).toString("latin1"),
    ),
  );
  const reagents = new Map(
    rowsOf(reagentsTable).flatMap(([smiles, listed]) =>
      listed.split(" | ").map((name) => [nameKey(name), smiles]),
    ),
  );
  const entryOf = (fields: string[] | undefined): Entry | undefined =>
    fields && {
      smiles: fields[1],
      name: fields[2] || undefined,
      cas: fields[3] || undefined,
      pubchemCid: Number(fields[4]) || undefined,
    };
  return {
    reagent: (name) => reagents.get(nameKey(name)),
    byName(name) {
      const place = lookUp(names, nameKey(name))?.[1];
      const start = parseInt(place ?? "", 36);
      return place ? entryOf(compounds.slice(start, compounds.indexOf("\n", start)).split("\t")) : undefined;
    },
    byInchiKey: (key) => entryOf(lookUp(compounds, shortKey(key))),
  };
}
