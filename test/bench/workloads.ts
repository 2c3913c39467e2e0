// Inputs for timing, made from molecules and paragraphs that no rule was tuned to.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import sharp from "sharp";
import { withMol } from "../../core/src/chem/rdkit";
import { readRecords } from "./text-sets";

export const FEATURES = [
  "recognize",
  "panels",
  "tag",
  "extract",
  "check",
  "resolve",
  "name",
  "dataset",
  "search",
  "export",
] as const;
export type Feature = (typeof FEATURES)[number];

/** Each call gives new inputs, so that no cache answers. `scale` is 1 for the usual size. */
export type Workloads = (feature: Feature, scale: number) => Promise<string[]>;

export const listIn = async (data: string, file: string): Promise<string[]> =>
  gunzipSync(await readFile(join(data, "train", file)))
    .toString()
    .trim()
    .split("\n");

export const drawingOf = (smiles: string, options: object = {}): Promise<Buffer> => {
  const details = JSON.stringify({ width: -1, height: -1, scalingFactor: 30, ...options });
  return sharp(Buffer.from(withMol(smiles, (mol) => mol.get_svg_with_highlights(details)) ?? ""))
    .png()
    .toBuffer();
};

export async function workloadsIn(folder: string, data: string): Promise<Workloads> {
  const molecules = await listIn(data, "molecules/chembl31.smi.gz");
  const names = await listIn(data, "text/systematic-names.txt.gz");
  const paragraphs = (await readRecords(data, "ord-uspto.jsonl.gz", "train")).map(({ text }) => text);
  const figures = (await readdir(join(data, "eval/panels/images"))).map((name) =>
    join(data, "eval/panels/images", name),
  );
  let [next, files] = [0, 0];
  const take = (items: readonly string[], count: number): string[] =>
    Array.from({ length: count }, () => items[(next++ * 7) % items.length]);
  async function saved(ending: string, content: string | Buffer): Promise<string> {
    const path = join(folder, `${files++}${ending}`);
    await writeFile(path, content);
    return path;
  }
  await mkdir(folder, { recursive: true });
  const molfile = withMol(molecules[0], (mol) => mol.get_molblock());

  return async (feature, scale) => {
    if (feature === "recognize")
      return Promise.all(
        take(molecules, 10 * scale).map(async (smiles) => saved(".png", await drawingOf(smiles))),
      );
    if (feature === "panels") return take(figures.toSpliced(41), 2 * scale);
    if (feature === "resolve") return take(names, 100 * scale);
    if (feature === "name") return take(molecules, 20 * scale);
    if (["tag", "extract", "check"].includes(feature))
      return [
        await saved(
          ".md",
          take(paragraphs, 25 * scale)
            .map((text, run) => `## Example ${run + 1}\n\n${text}\n\n`)
            .join(""),
        ),
      ];
    const records = take(molecules, 10_000 * scale).map((smiles, id) =>
      JSON.stringify({ id: String(1e6 + id), label: `KL-${id}`, smiles, reading: { smiles, molfile } }),
    );
    return [await saved(".kekulens.jsonl", `{"kekulens":"dataset","version":1}\n${records.join("\n")}\n`)];
  };
}
