#!/usr/bin/env node
import { Argument, InvalidArgumentError, Option, program, type Command } from "commander";
import { description, version } from "../../../package.json";
import { causeOf } from "../engine/errors";
import { parsePages } from "../engine/pages";
import { DEVICE_CHOICES } from "../inference/device";
import type { CheckFlags } from "./check";
import type { ExportFlags, IntoFlags } from "./datasets";
import type { ExtractFlags } from "./extract";
import type { NameFlags } from "./names";
import type { PanelsFlags } from "./panels";
import type { RecognizeFlags } from "./recognize";
import type { SubmitFlags } from "./slurm";
import type { TagFlags } from "./tag";

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const format = (...more: string[]): Option =>
  new Option("--format <format>", "text for people, or a format for programs")
    .choices(["text", "jsonl", ...more])
    .default("text");
const device = new Option("--device <device>", "where the reader of drawings runs")
  .choices(DEVICE_CHOICES)
  .default("auto");
const pages = new Option("--pages <pages>", "the pages of a PDF or a TIFF to read, such as 2,5-7").argParser(
  (text) => {
    const ranges = parsePages(text);
    if (!ranges) throw new InvalidArgumentError("Write pages from 1 upwards, as in 2,5-7.");
    return ranges;
  },
);
const into = (): Option =>
  new Option("--into <dataset>", "the *.kekulens.jsonl file to add to, which is made if there is none");
const again = new Option("--again", "with --into, also read what this model has read already");

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function verb(name: string, purpose: string, files: string, ...options: Option[]): Command {
  const command = program
    .command(name)
    .description(purpose)
    .argument("<paths...>", `${files}, or folders of them`);
  return options.reduce((built, option) => built.addOption(option), command);
}

const PICTURES = "PDF, PNG, JPEG, HEIC, TIFF, WebP, GIF, BMP or SVG files";
const NOTES = "Markdown, plain text or notebook files";

program.name("kekulens").description(description).version(version);

// Each verb is loaded when it is called, so that none pays for another's libraries.
verb(
  "recognize",
  "read the structures and reactions in images and PDFs",
  PICTURES,
  format("smiles", "csv", "sdf"),
  device,
  pages,
  into().conflicts("save"),
  again,
)
  .option(
    "--save <folder>",
    "also write a molfile and a picture of each structure, and an RXN file of each reaction",
  )
  .action(async (paths: string[], flags: RecognizeFlags & IntoFlags) =>
    flags.into
      ? (await import("./datasets")).addInto("recognize", paths, flags)
      : (await import("./recognize")).recognize(paths, flags),
  );

verb("panels", "split compound figures into their lettered panels", PICTURES, format(), device, pages).action(
  async (paths: string[], flags: PanelsFlags) => (await import("./panels")).panels(paths, flags),
);

verb(
  "tag",
  "find the compounds, quantities and actions in texts",
  NOTES,
  format("xml", "cml", "turtle", "training"),
  device,
)
  .option("--structures", "give each compound the SMILES that its name resolves to")
  .action(async (paths: string[], flags: TagFlags) => (await import("./tag")).tag(paths, flags));

verb(
  "extract",
  "make a record of each compound in articles, patents and notes",
  "PDF, HTML, XML, DOCX, Markdown, text or notebook files",
  format("json", "csv", "sdf", "xlsx", "svg"),
  device,
  pages,
  into(),
  again,
).action(async (paths: string[], flags: ExtractFlags & IntoFlags) =>
  flags.into
    ? (await import("./datasets")).addInto("extract", paths, flags)
    : (await import("./extract")).extract(paths, flags),
);

verb("check", "check the amounts, yields, masses and SMILES in texts", NOTES, format(), device).action(
  async (paths: string[], flags: CheckFlags) => (await import("./check")).check(paths, flags),
);

for (const [name, purpose, items] of [
  ["resolve", "give the SMILES of names", "names"],
  ["name", "give the systematic names of SMILES", "structures"],
] as const) {
  program
    .command(name)
    .description(purpose)
    .argument(`[${items}...]`, "without any, one on each line of standard input")
    .addOption(format())
    .action(async (given: string[], flags: NameFlags) => (await import("./names"))[name](given, flags));
}

verb(
  "import",
  "add the rows of tables to a dataset",
  "CSV, TSV, SMI or SDF files",
  into().makeOptionMandatory(),
  again,
).action(async (paths: string[], flags: IntoFlags) =>
  (await import("./datasets")).addInto("import", paths, flags),
);

program
  .command("export")
  .description("write the records of a dataset in another format")
  .argument("<dataset>")
  .addOption(
    new Option("--format <format>").choices(["csv", "sdf", "xlsx", "jsonl", "images"]).default("csv"),
  )
  .option("-o, --output <path>", "a file, or for images a folder; otherwise standard output")
  .addOption(
    new Option("--status <status>")
      .choices(["kept", "new", "accepted", "rejected", "merged", "changed", "invalid", "all"])
      .default("kept"),
  )
  .option(
    "--filter <terms>",
    'words to find, and terms such as solvent:DMF reactant:"benzyl bromide" yield>80',
  )
  .option("--substructure <query>", "a SMILES, a SMARTS or a name")
  .action(async (path: string, flags: ExportFlags) =>
    (await import("./datasets")).exportDataset(path, flags),
  );

program
  .command("merge")
  .description("add the records of other datasets in the same folder to one")
  .argument("<datasets...>")
  .addOption(into().makeOptionMandatory())
  .action(async (paths: string[], flags: IntoFlags) => (await import("./datasets")).merge(paths, flags));

program
  .command("submit")
  .description("read a corpus into a dataset as a Slurm job array")
  .addArgument(new Argument("<verb>").choices(["recognize", "extract"]))
  .argument("<paths...>")
  .addOption(into().makeOptionMandatory())
  .addOption(device)
  .option("--tasks <count>", "how many tasks share the files", count, 10)
  .option(
    "--sbatch <option>",
    "an option for sbatch, such as --sbatch=--partition=short; may be repeated",
    (option, all: string[]) => [...all, option],
    [],
  )
  .action(async (name: "recognize" | "extract", paths: string[], flags: SubmitFlags) =>
    (await import("./slurm")).submit(name, paths, flags),
  );

program
  .command("slurm-task <plan> <task>", { hidden: true })
  .action(async (plan: string, task: string) => (await import("./slurm")).runTask(plan, task));

await program.parseAsync().catch((error: unknown) => {
  const { path } = error as NodeJS.ErrnoException;
  program.error(`kekulens: ${path ? `${path}: ` : ""}${causeOf(error)}`);
});
