import { correctionsIn, readAnnotations, sidecarOf } from "../document/annotations";
import type { Block } from "../document/blocks";
import { Analyser, Source, type Format, type Passage } from "../document/document";
import { markdownCells } from "../document/notebook";
import type { Correction } from "../text/corrections";
import type { Tagger } from "../text/tagger";
import { causeOf } from "./errors";
import { extensionOf, readJson, readText } from "./files";
import { MODELS } from "./home";

export type TextFormat = "markdown" | "text" | "notebook";

/** A file, or one Markdown cell. In a notebook, `cell` counts all cells from 0. */
export interface Note {
  cell?: number;
  text: string;
  isMarkdown: boolean;
  blocks: readonly Block[];
  corrections: readonly Correction[];
}

export type Parsed = (Note & { passages: Passage[] })[];

export const MOST_CHARACTERS = 5_000_000;
/** A notebook's outputs take far more room than its prose. */
const MOST_BYTES = { notebook: 200_000_000, other: 4 * MOST_CHARACTERS };
const FILES_PER_BATCH = 24;
const FORMATS: Record<string, Format | "notebook" | undefined> = {
  md: "markdown",
  markdown: "markdown",
  ipynb: "notebook",
  smi: "smi",
  smiles: "smi",
  csv: "csv",
  tsv: "csv",
};

export const formatOf = (path: string): Format | "notebook" | undefined => FORMATS[extensionOf(path)];

let tagger: Promise<Tagger> | undefined;

export function createAnalyser(ignored?: ReadonlySet<string>): Analyser {
  return new Analyser(
    () => (tagger ??= import("../text/tagger").then(({ loadTagger }) => loadTagger(`${MODELS}/tagger`))),
    ignored,
  );
}

/** `annotations` are those from the file beside a note. A notebook holds its own. */
export function notesOf(whole: string, format: Format | "notebook", annotations?: unknown): Note[] {
  const parts =
    format === "notebook" ? markdownCells(whole) : [{ cell: undefined, text: whole, annotations }];
  if (parts.reduce((sum, part) => sum + part.text.length, 0) > MOST_CHARACTERS)
    throw new Error(`the text is over the limit of ${MOST_CHARACTERS / 1e6} million characters`);
  const own = format === "notebook" ? "markdown" : format;
  return parts.map(({ cell, text, annotations: stored }) => ({
    cell,
    text,
    isMarkdown: own === "markdown",
    blocks: new Source(own).update(text).blocks,
    corrections: correctionsIn(text, readAnnotations(stored)),
  }));
}

export async function readNotes(path: string): Promise<Note[]> {
  const format = formatOf(path) ?? "text";
  const text = await readText(path, MOST_BYTES[format === "notebook" ? format : "other"]);
  return notesOf(text, format, await readJson(sidecarOf(path)));
}

export async function parse(notes: readonly Note[], analyser = createAnalyser()): Promise<Parsed> {
  const passages = await analyser.analyse(
    notes.map(({ blocks }) => blocks),
    notes.map(({ corrections }) => corrections),
  );
  return notes.map((note, index) => ({ ...note, passages: passages[index] }));
}

/** Parses files in order. One bad file does not stop the rest. */
export async function* parseFiles(
  paths: readonly string[],
): AsyncGenerator<{ path: string } & ({ parsed: Parsed; error?: undefined } | { error: Error })> {
  for (let first = 0; first < paths.length; first += FILES_PER_BATCH) {
    const analyser = createAnalyser();
    const batch = paths.slice(first, first + FILES_PER_BATCH);
    const files = await Promise.all(
      batch.map((path) => readNotes(path).catch((cause: unknown) => new Error(causeOf(cause), { cause }))),
    );
    await analyser.prepare(
      files.flatMap((file) => (file instanceof Error ? [] : file.map(({ blocks }) => blocks))),
    );
    for (const [index, file] of files.entries())
      yield file instanceof Error
        ? { path: batch[index], error: file }
        : { path: batch[index], parsed: await parse(file, analyser) };
  }
}
