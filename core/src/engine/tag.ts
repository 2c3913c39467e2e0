import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Analyser, Source, type Passage } from "../document/document";
import { markdownCells } from "../document/notebook";
import { actionsOf, entitiesOf } from "../document/results";
import { loadTagger, type Tagger } from "../text/tagger";
import type { Action, Entity } from "../text/types";
import { causeOf } from "./errors";

export type TextFormat = "markdown" | "text" | "notebook";

/** In a notebook, `cell` counts all cells from 0, and offsets are into that cell's source. */
export interface Tagged {
  entities: (Entity & { cell?: number })[];
  actions: (Action & { cell?: number })[];
}

/** The analysed passages of a file, or of each Markdown cell. */
export type Parsed = { cell?: number; passages: Passage[] }[];

export const MOST_CHARACTERS = 5_000_000;
/** A notebook's outputs take far more room than its prose. */
const MOST_BYTES = { notebook: 200_000_000, markdown: 4 * MOST_CHARACTERS, text: 4 * MOST_CHARACTERS };
const FILES_PER_BATCH = 24;
const FORMATS: Record<string, TextFormat | undefined> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".ipynb": "notebook",
};

let tagger: Promise<Tagger> | undefined;

export function createAnalyser(ignored?: ReadonlySet<string>): Analyser {
  // Relative to dist/, where the bundle of this file is.
  return new Analyser(
    () => (tagger ??= loadTagger(fileURLToPath(new URL("../models/tagger", import.meta.url)))),
    ignored,
  );
}

/** Finds the chemical entities and the actions in a text. */
export async function tag(text: string, format: TextFormat = "markdown"): Promise<Tagged> {
  return taggedOf(await parse(createAnalyser(), sourcesOf(text, format)));
}

/** Parses files in order. One bad file does not stop the rest. */
export async function* parseFiles(
  paths: readonly string[],
): AsyncGenerator<{ path: string } & ({ parsed: Parsed; error?: undefined } | { error: Error })> {
  for (let first = 0; first < paths.length; first += FILES_PER_BATCH) {
    const analyser = createAnalyser();
    const batch = paths.slice(first, first + FILES_PER_BATCH);
    const files = await Promise.all(
      batch.map((path) => readSources(path).catch((cause: unknown) => new Error(causeOf(cause), { cause }))),
    );
    await analyser.prepare(
      files.flatMap((file) => (file instanceof Error ? [] : file.map(({ source }) => source.blocks))),
    );
    for (const [index, file] of files.entries()) {
      yield file instanceof Error
        ? { path: batch[index], error: file }
        : { path: batch[index], parsed: await parse(analyser, file) };
    }
  }
}

export function taggedOf(parsed: Parsed): Tagged {
  const inCell = <T>(items: T[], cell: number | undefined): T[] =>
    cell === undefined ? items : items.map((item) => ({ cell, ...item }));
  return {
    entities: parsed.flatMap(({ cell, passages }) =>
      inCell(
        passages.flatMap((_, index) => entitiesOf(passages, index)),
        cell,
      ),
    ),
    actions: parsed.flatMap(({ cell, passages }) => inCell(passages.flatMap(actionsOf), cell)),
  };
}

type Sources = { cell?: number; source: Source }[];

async function parse(analyser: Analyser, sources: Sources): Promise<Parsed> {
  const passages = await analyser.analyse(sources.map(({ source }) => source.blocks));
  return sources.map(({ cell }, index) => ({ cell, passages: passages[index] }));
}

function sourcesOf(text: string, format: TextFormat): Sources {
  const parts = format === "notebook" ? markdownCells(text) : [{ cell: undefined, text }];
  if (parts.reduce((sum, part) => sum + part.text.length, 0) > MOST_CHARACTERS) throw tooLong();
  return parts.map((part) => ({
    cell: part.cell,
    source: new Source(format === "text" ? "text" : "markdown").update(part.text),
  }));
}

async function readSources(path: string): Promise<Sources> {
  const format = FORMATS[extname(path).toLowerCase()] ?? "text";
  if ((await stat(path)).size > MOST_BYTES[format]) throw tooLong();
  return sourcesOf(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path)), format);
}

const tooLong = (): Error =>
  new Error(`the text is over the limit of ${MOST_CHARACTERS / 1e6} million characters`);
