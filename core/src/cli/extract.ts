import { recordOfCompound } from "../dataset/readings";
import { textWithUnit, type DatasetRecord } from "../dataset/record";
import { createEngine } from "../engine/engine";
import { causeOf } from "../engine/errors";
import { extract as extractFrom } from "../engine/extract";
import { hashOf, listFiles } from "../engine/files";
import { modelVersion } from "../engine/model-version";
import { reactionGraph } from "../engine/reaction-graph";
import type { Compound } from "../records/types";
import { complain, showProgress } from "./output";
import type { PageFlags } from "./pages";

export interface ExtractFlags extends PageFlags {
  format: "text" | "jsonl" | "json" | "csv" | "sdf" | "xlsx" | "svg";
}

function forPeople({ names, labels, smiles, properties, spectra, warnings }: Compound): string {
  const title =
    [labels.join(", "), names.join("; ")].filter(Boolean).join("  ") || "(no compound could be told)";
  const values = properties.map(
    (property) =>
      `${property.type}: ${textWithUnit(property)}${property.target ? ` (${property.target})` : ""}`,
  );
  const lists = spectra.map(
    ({ type, peaks, found, solvent }) =>
      `${type}: ${found ?? `${peaks.length} peaks`}${solvent ? ` in ${solvent}` : ""}`,
  );
  return [title, ...(smiles ? [smiles] : []), ...values, ...lists, ...warnings].join("\n    ");
}

export async function extract(paths: string[], { format, device, pages }: ExtractFlags): Promise<void> {
  if (format === "xlsx" && process.stdout.isTTY)
    throw new Error("XLSX is not text; send it to a file with > records.xlsx");
  const files = await listFiles(paths, "notes", "articles");
  if (!files.length) console.error(`no documents in ${paths.join(", ")}`);
  const engine = createEngine({ device });
  const [all, records]: [Compound[], DatasetRecord[]] = [[], []];
  for (const source of files) {
    try {
      const onPage = (page: number, count: number): void =>
        showProgress(`${source}, page ${page} of ${count}`);
      const { compounds, skipped, ...citation } = await extractFrom(engine, source, { pages, onPage });
      showProgress("");
      for (const { page, reason } of skipped) complain(`${source}: page ${page}: ${reason}`);
      if (!compounds.length) console.error(`${source}: no compound found`);
      const lines = compounds.map((compound) => ({ source, ...citation, ...compound }));
      if (format === "text" && compounds.length)
        console.log([source, ...compounds.map(forPeople)].join("\n  "));
      else if (format === "jsonl")
        process.stdout.write(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
      else if (format === "json" || format === "svg") all.push(...lines);
      else if (format !== "text") {
        const [hash, model] = [await hashOf(source), await modelVersion()];
        records.push(
          ...compounds.map((compound) =>
            recordOfCompound(compound, { path: source, hash, ...citation }, model),
          ),
        );
      }
    } catch (error) {
      complain(`${source}: ${causeOf(error)}`);
    }
  }
  engine.dispose();
  if (format === "json") console.log(JSON.stringify(all, null, 2));
  else if (format === "svg") console.log((await reactionGraph(all)).svg.replaceAll("currentColor", "black"));
  else if (format !== "text" && format !== "jsonl")
    process.stdout.write(await (await import("../engine/datasets")).exportedBytes(records, format));
}
