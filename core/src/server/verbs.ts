import { drawSmiles } from "../engine/drawing";
import type { Engine, RecognizeOptions } from "../engine/engine";
import { causeOf } from "../engine/errors";
import { listFiles } from "../engine/files";
import { check, extract, name, readDataset, resolve, tag } from "../engine/index";
import { structureLines } from "../engine/lines";
import { parse, readNotes } from "../engine/notes";
import { taggedOf } from "../engine/tag";
import type { Outcome } from "../engine/types";

/** `folder` is where the caller works, and so where its kekulens.json is looked for. */
type Options = Pick<RecognizeOptions, "pages" | "signal"> & { folder: string };
type Verb = (engine: Engine, inputs: string[], options: Options) => Promise<object[]>;

/** A table shows only its first rows, and drawing is slower than most verbs. */
const MOST_DRAWN = 50;

async function ofPages<P>(
  outcomes: AsyncIterable<Outcome<string, P>>,
  linesOf: (source: string, page: P) => object[],
): Promise<object[]> {
  const lines = [];
  for await (const outcome of outcomes)
    lines.push(
      ...(outcome.error
        ? [{ source: outcome.input, error: outcome.error.message }]
        : linesOf(outcome.input, outcome.result)),
    );
  return lines;
}

async function ofFiles(
  files: readonly string[],
  linesOf: (path: string) => Promise<object[]>,
): Promise<object[]> {
  const lines = [];
  for (const source of files)
    lines.push(
      ...(await linesOf(source).catch((error: unknown) => [{ error: causeOf(error) }])).map((line) => ({
        source,
        ...line,
      })),
    );
  return lines;
}

const VERBS: Record<string, Verb | undefined> = {
  recognize: async (engine, paths, options) =>
    ofPages(engine.recognizeAll(await listFiles(paths, "pictures"), options), structureLines),
  panels: async (engine, paths, options) =>
    ofPages(engine.panels(await listFiles(paths, "pictures"), options), (source, { page, panels }) =>
      panels.map((panel) => ({ source, page, ...panel })),
    ),
  tag: async (_, paths) =>
    ofFiles(await listFiles(paths, "notes"), async (path) => [taggedOf(await parse(await readNotes(path)))]),
  tagText: (_, texts) => Promise.all(texts.map((text) => tag(text))),
  extract: async (engine, paths, options) =>
    ofFiles(await listFiles(paths, "notes", "articles"), async (path) => {
      const { compounds, skipped, ...citation } = await extract(engine, path, options);
      return [
        ...compounds.map((compound) => ({ ...citation, ...compound })),
        ...skipped.map(({ page, reason }) => ({ error: `page ${page}: ${reason}` })),
      ];
    }),
  check: async (engine, paths) => ofFiles(await listFiles(paths, "notes"), (path) => check(engine, path)),
  resolve: async (_, names, { folder }) =>
    (await resolve(names, folder)).map((found, index) => ({ name: names[index], smiles: null, ...found })),
  name: async (_, structures) =>
    (await name(structures)).map((found, index) => ({ smiles: structures[index], ...found })),
  dataset: (_, [path]) => readDataset(path),
};

/** A file that cannot be read gives a line with an `error`. */
export async function run(
  engine: Engine,
  verb: string,
  inputs: string[],
  options: Options,
): Promise<Record<string, unknown>[]> {
  const lines = await VERBS[verb]?.(engine, inputs, options);
  if (!lines) throw new Error(`there is no verb "${verb}"`);
  return lines.map((line: { smiles?: string | null }, index) => ({
    ...line,
    svg: index < MOST_DRAWN && line.smiles ? drawSmiles(line.smiles)?.svg : undefined,
  }));
}
