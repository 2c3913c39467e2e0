import { saveFiles } from "../engine/exports/save";
import { FILE_SETS, TABLES } from "../engine/exports/structures";
import { structureLines } from "../engine/lines";
import type { Page } from "../engine/types";
import { forEachPage, placeOf, type PageFlags } from "./pages";

export interface RecognizeFlags extends PageFlags {
  format: "text" | "jsonl" | keyof typeof TABLES;
  save?: string;
}

export async function recognize(paths: string[], flags: RecognizeFlags): Promise<void> {
  const { format, pages, save } = flags;
  if (format !== "text" && format !== "jsonl") process.stdout.write(TABLES[format].header);

  async function print(source: string, page: Page): Promise<number> {
    const exported = {
      ...page,
      source,
      structures: page.structures.map((structure, index) => ({
        ...structure,
        original: page.display?.[index].original,
      })),
    };
    if (format === "text") printForPeople(placeOf(source, page), page);
    else process.stdout.write(format === "jsonl" ? jsonLines(source, page) : TABLES[format].write(exported));
    if (save)
      await saveFiles(
        save,
        Object.values(FILE_SETS).flatMap((filesOf) => filesOf(exported)),
      );
    return page.structures.length;
  }
  await forEachPage(
    paths,
    flags,
    (engine, files) => engine.recognizeAll(files, { pages, display: !!save }),
    print,
    "no structure found",
  );
}

const jsonLines = (source: string, page: Page): string =>
  structureLines(source, page)
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");

function printForPeople(place: string, { structures, reactions }: Page): void {
  for (const { smiles, confidence, warnings, label, compounds } of structures) {
    console.log(
      [smiles ?? "(invalid)", `${Math.floor(confidence * 100)}%`, place, ...(label ? [label] : [])].join(
        "\t",
      ),
    );
    for (const listed of compounds) console.log(`  ${listed.smiles ?? "(not understood)"}\t${listed.label}`);
    for (const { message } of warnings) console.error(`${place}: ${message}`);
  }
  for (const { smiles, conditions } of reactions)
    console.log([smiles ?? "(invalid reaction)", "reaction", place, conditions].join("\t"));
}
