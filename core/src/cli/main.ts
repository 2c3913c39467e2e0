#!/usr/bin/env node
import { InvalidArgumentError, Option, program, type Command } from "commander";
import { description, version } from "../../../package.json";
import { parsePages } from "../engine/pages";
import { DEVICE_CHOICES } from "../inference/device";
import type { PanelsFlags } from "./panels";
import type { RecognizeFlags } from "./recognize";
import type { TagFlags } from "./tag";

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

function verb(name: string, purpose: string, files: string, formats: string[]): Command {
  return program
    .command(name)
    .description(purpose)
    .argument("<paths...>", `${files}, or folders of them`)
    .addOption(
      new Option("--format <format>", "text for people, or a format for programs")
        .choices(["text", "jsonl", ...formats])
        .default("text"),
    )
    .addOption(
      new Option("--device <device>", "where the reader of drawings runs")
        .choices(DEVICE_CHOICES)
        .default("auto"),
    );
}

const PICTURES = "PDF, PNG, JPEG, TIFF, WebP, GIF, BMP or SVG files";
const pages = new Option("--pages <pages>", "the pages of a PDF or a TIFF to read, such as 2,5-7").argParser(
  (text) => {
    const ranges = parsePages(text);
    if (!ranges) throw new InvalidArgumentError("Write pages from 1 upwards, as in 2,5-7.");
    return ranges;
  },
);

program.name("kekulens").description(description).version(version);

// Each verb is loaded when it is called, so that none pays for another's libraries.
verb("recognize", "read the structures and reactions in images and PDFs", PICTURES, ["smiles", "csv", "sdf"])
  .addOption(pages)
  .option(
    "--save <folder>",
    "also write a molfile and a picture of each structure, and an RXN file of each reaction",
  )
  .action(async (paths: string[], flags: RecognizeFlags) =>
    (await import("./recognize")).recognize(paths, flags),
  );

verb("panels", "split compound figures into their lettered panels", PICTURES, [])
  .addOption(pages)
  .action(async (paths: string[], flags: PanelsFlags) => (await import("./panels")).panels(paths, flags));

verb("tag", "find the compounds, quantities and actions in texts", "Markdown, plain text or notebook files", [
  "xml",
  "cml",
  "turtle",
]).action(async (paths: string[], flags: TagFlags) => (await import("./tag")).tag(paths, flags));

await program.parseAsync().catch((error: unknown) => program.error(`kekulens: ${(error as Error).message}`));
