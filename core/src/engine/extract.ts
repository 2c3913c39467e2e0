import { dirname } from "node:path";
import type { Article, Citation, Location } from "../document/article";
import { readDocx, readMarkupFile } from "../document/markup-files";
import { readPrinted } from "../document/printed";
import type { PageText } from "../page/reading-order";
import { findCompounds, type Drawn } from "../records/compounds";
import type { Compound } from "../records/types";
import type { Correction } from "../text/corrections";
import { BUILT_IN_KINDS, ownKind } from "../text/values/kinds";
import type { Structure } from "../vision/structure";
import type { Engine, RecognizeOptions } from "./engine";
import { extensionOf, EXTENSIONS, readBytes, readText } from "./files";
import { readLinkedImage } from "./linked-images";
import { resolverFor } from "./names";
import { createAnalyser, MOST_CHARACTERS, readNotes } from "./notes";
import { vocabularyFor } from "./vocabulary";

export interface Extracted extends Citation {
  compounds: Compound[];
  /** The pages that could not be read, each with the cause. */
  skipped: { page: number; reason: string }[];
}

export type ExtractOptions = Pick<RecognizeOptions, "pages" | "signal"> & {
  onPage?: (page: number, pages: number) => void;
};

type Read = Article & {
  drawings: Drawn[];
  skipped: Extracted["skipped"];
  corrections?: (readonly Correction[])[];
};

const MOST_MARKUP_BYTES = 50_000_000;

function drawnOf({ smiles, molfile, confidence, label, compounds }: Structure, location: Location): Drawn[] {
  return [{ smiles, molfile, label }, ...compounds].map((drawn) => ({
    smiles: drawn.smiles,
    molfile: drawn.molfile,
    label: drawn.label,
    confidence,
    ...location,
  }));
}

async function readPages(
  engine: Engine,
  path: string,
  { onPage, ...options }: ExtractOptions,
): Promise<Read> {
  const [texts, drawings, skipped]: [PageText[], Drawn[], Read["skipped"]] = [[], [], []];
  for await (const outcome of engine.recognizeAll([path], { ...options, withText: true })) {
    if (outcome.error && !outcome.pages) throw outcome.error;
    if (outcome.error) skipped.push({ page: outcome.page, reason: outcome.reason });
    else {
      const { page, pages, width, height, phrases = [], structures } = outcome.result;
      texts.push({ page, width, height, phrases });
      drawings.push(...structures.flatMap((structure) => drawnOf(structure, { page, box: structure.box })));
      onPage?.(page, pages);
    }
  }
  return { ...readPrinted(texts), drawings, skipped };
}

async function readWritten(path: string): Promise<Omit<Read, "drawings" | "skipped">> {
  const extension = extensionOf(path);
  if (extension === "docx") return readDocx(await readBytes(path, 4 * MOST_MARKUP_BYTES));
  if (EXTENSIONS.articles.includes(extension))
    return readMarkupFile(await readText(path, MOST_MARKUP_BYTES), !extension.includes("htm"));
  const notes = await readNotes(path);
  return {
    parts: notes.map(({ blocks, cell }) => ({
      blocks,
      locate: ({ start, end }) => ({ ...(cell !== undefined && { cell }), start, end }),
    })),
    corrections: notes.map(({ corrections }) => corrections),
  };
}

async function read(engine: Engine, path: string, options: ExtractOptions): Promise<Read> {
  if (EXTENSIONS.pictures.includes(extensionOf(path))) return readPages(engine, path, options);
  const article = await readWritten(path);
  const pictures = article.parts.flatMap((part) =>
    part.blocks.flatMap(({ start, content }) =>
      content.images.map(async (image) => {
        const structures = await readLinkedImage(engine, path, image.target);
        const caption =
          structures.length === 1 && /^\d+[a-z]*$/.test(image.caption ?? "") ? image.caption : undefined;
        const location = part.locate({ start: start + image.start, end: start + image.end });
        return structures.flatMap((structure) =>
          drawnOf({ ...structure, label: caption ?? structure.label }, location),
        );
      }),
    ),
  );
  return { ...article, drawings: (await Promise.all(pictures)).flat(), skipped: [] };
}

/** One record for each compound of an article, a patent or a note. */
export async function extract(
  engine: Engine,
  path: string,
  options: ExtractOptions = {},
): Promise<Extracted> {
  const vocabulary = await vocabularyFor(dirname(path));
  const { parts, drawings, corrections, ...rest } = await read(engine, path, options);
  const blocks = parts.map((part) => part.blocks);
  if (blocks.flat().reduce((sum, { start, end }) => sum + end - start, 0) > 4 * MOST_CHARACTERS)
    throw new Error(`its text is over the limit of ${(4 * MOST_CHARACTERS) / 1e6} million characters`);
  const passages = await createAnalyser().analyse(blocks, corrections);
  options.signal?.throwIfAborted();
  const compounds = await findCompounds({
    parts: parts.map((part, index) => ({ ...part, passages: passages[index] })),
    drawings,
    kinds: vocabulary.properties.length
      ? [...vocabulary.properties.map(ownKind), ...BUILT_IN_KINDS]
      : BUILT_IN_KINDS,
    resolve: resolverFor(vocabulary),
  });
  return { ...rest, compounds };
}
