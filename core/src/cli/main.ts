#!/usr/bin/env node
import { Option, program } from "commander";
import { description, version } from "../../../package.json";
import { DEVICE_CHOICES } from "../inference/device";
import { parsePages } from "./pages";
import type { RecognizeFlags } from "./recognize";
import type { TagFlags } from "./tag";

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

// Each verb is loaded when it is called, so that none pays for another's libraries.
program.name("kekulens").description(description).version(version);

program
  .command("recognize")
  .description("read the structures in images")
  .argument("<paths...>", "PNG, JPEG, TIFF, WebP, GIF, BMP or SVG files, or folders of them")
  .addOption(
    new Option("--format <format>", "text for people, or a JSON object a line")
      .choices(["text", "jsonl"])
      .default("text"),
  )
  .addOption(new Option("--device <device>", "where the model runs").choices(DEVICE_CHOICES).default("auto"))
  .option("--pages <pages>", "the pages of a TIFF to read, such as 2,5-7", parsePages)
  .action(async (paths: string[], options: RecognizeFlags) =>
    (await import("./recognize")).recognize(paths, options),
  );

program
  .command("tag")
  .description("find the compounds, quantities and actions in texts")
  .argument("<paths...>", "Markdown, plain text or notebook files, or folders of them")
  .addOption(
    new Option("--format <format>", "text for people, or a format for programs")
      .choices(["text", "jsonl", "xml", "cml", "turtle"])
      .default("text"),
  )
  .addOption(
    new Option("--device <device>", "accepted for scripts; the tagger is fastest on the CPU")
      .choices(DEVICE_CHOICES)
      .default("auto"),
  )
  .action(async (paths: string[], options: TagFlags) => (await import("./tag")).tag(paths, options));

await program.parseAsync().catch((error: unknown) => program.error(`kekulens: ${(error as Error).message}`));
