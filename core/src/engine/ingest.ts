import { existsSync } from "node:fs";
import { applyChanges } from "../dataset/changes";
import { changesFor } from "../dataset/edits";
import { idFrom } from "../dataset/format";
import { readImported, recordOfImported } from "../dataset/import";
import {
  coverageOf,
  deliver,
  pagesIn,
  progressOf,
  runsOf,
  type Delivery,
  type Pass,
} from "../dataset/intake";
import { recordOfCompound, recordsOfStructure } from "../dataset/readings";
import type { Coverage } from "../dataset/record";
import type { Tally } from "../dataset/rerun";
import type { Store } from "../dataset/store";
import type { Box } from "../page/rect";
import { inBulk } from "./bulk";
import type { Engine } from "./engine";
import { causeOf } from "./errors";
import { extract } from "./extract";
import { extensionOf, EXTENSIONS, hashOf, listFiles, readText } from "./files";
import { modelVersion } from "./model-version";
import type { PageRange } from "./types";

export type Verb = "recognize" | "extract" | "import";

export interface IngestOptions {
  pages?: readonly PageRange[];
  /** Also reads the pages that this model has read already. */
  again?: boolean;
  signal?: AbortSignal;
  /** `share` is from 0 to 1. */
  onProgress?: (share: number, message: string) => void;
}

export interface Ingested extends Tally {
  /** Files that this model had read already. */
  upToDate: number;
  problems: string[];
}

type Job = Pass & { file: string; known?: Coverage };

const MOST_TABLE_BYTES = 500_000_000;
const CHECKPOINT_MILLISECONDS = 1000;
/** A large dataset is saved less often, so that saving takes no more than this share of the time. */
const SAVING_SHARE = 0.1;

/** The files in the paths that the verb reads. Without a verb, each file gets the one for its kind. */
export async function filesFor(
  verb: Verb | undefined,
  paths: readonly string[],
): Promise<{ file: string; verb: Verb }[]> {
  const kinds =
    verb === "extract"
      ? (["notes", "articles"] as const)
      : ([verb === "import" ? "tables" : "pictures"] as const);
  const guess = (file: string): Verb =>
    EXTENSIONS.tables.includes(extensionOf(file))
      ? "import"
      : EXTENSIONS.pictures.includes(extensionOf(file))
        ? "recognize"
        : "extract";
  return (await listFiles(paths, ...kinds)).map((file) => ({ file, verb: verb ?? guess(file) }));
}

export function summaryOf({ added, changed, lost, unchanged, upToDate, problems }: Ingested): string {
  const counts = {
    added,
    changed,
    "no longer found": lost,
    unchanged,
    [upToDate > 1 ? "files already read" : "file already read"]: upToDate,
    skipped: problems.length,
  };
  return (
    Object.entries(counts)
      .flatMap(([what, count]) => (count ? [`${count} ${what}`] : []))
      .join(", ") || "nothing found"
  );
}

/** Reads files into a dataset, saving as it goes. Run again, it takes up what is not yet read by this model. */
export async function ingest(
  engine: Engine,
  store: Store,
  files: readonly { file: string; verb: Verb }[],
  options: IngestOptions = {},
): Promise<Ingested> {
  const result: Ingested = { added: 0, changed: 0, lost: 0, unchanged: 0, upToDate: 0, problems: [] };
  await store.refresh();
  const [model, coverage, movedFrom] = [
    await modelVersion(),
    coverageOf(store.contents),
    new Map<string, string>(),
  ];
  const byHash = new Map([...coverage.values()].map((entry) => [entry.hash, entry.path]));
  let [waiting, due]: [Delivery[], number] = [[], performance.now() + CHECKPOINT_MILLISECONDS];
  async function save(): Promise<void> {
    const [deliveries, started] = [waiting, performance.now()];
    waiting = [];
    await store.update((contents) => deliver(contents, deliveries, result, movedFrom));
    due = performance.now() + Math.max(CHECKPOINT_MILLISECONDS, (performance.now() - started) / SAVING_SHARE);
  }

  const jobs: Job[] = [];
  for (const { file, verb } of new Map(
    files.map((given) => [`${given.verb} ${store.relativePath(given.file)}`, given]),
  ).values()) {
    options.signal?.throwIfAborted();
    const hash = await hashOf(file).catch(
      (error: unknown) => void result.problems.push(`${file}: ${causeOf(error)}`),
    );
    if (!hash) continue;
    const pass = { path: store.relativePath(file), origin: verb, hash, model };
    const [known, twin] = [options.again ? undefined : progressOf(coverage, pass), byHash.get(hash)];
    if (twin && twin !== pass.path && !existsSync(store.pathOf(twin)) && byHash.delete(hash))
      movedFrom.set(pass.path, twin);
    if (known && !unread(known, options).length) result.upToDate++;
    else jobs.push({ ...pass, file, known });
  }

  const order = new Map(jobs.map(({ path }, index) => [path, index]));
  const report = ({ path }: Pass, page: number, pages: number): void =>
    options.onProgress?.(
      ((order.get(path) ?? 0) + page / pages) / jobs.length,
      pages > 1 ? `${path}, page ${page} of ${pages}` : path,
    );
  try {
    for await (const delivery of deliveriesOf(engine, jobs, options, report)) {
      waiting.push(delivery);
      report(delivery, delivery.page, delivery.pages);
      for (const { page, reason } of delivery.skipped ?? [])
        result.problems.push(
          `${delivery.path}: ${delivery.pages > 1 || page > 1 ? `page ${page}: ` : ""}${reason}`,
        );
      if (performance.now() > due) await save();
    }
  } finally {
    if (waiting.length || !existsSync(store.path)) await save();
  }
  return result;
}

function unread(
  { pages: count, read }: Coverage,
  { pages: wanted = [[1, Infinity]] }: IngestOptions,
): PageRange[] {
  const done = new Set(pagesIn(read));
  return runsOf(
    pagesIn([[1, count]]).filter(
      (page) => !done.has(page) && wanted.some(([first, last]) => first <= page && page <= last),
    ),
  );
}

async function* deliveriesOf(
  engine: Engine,
  jobs: readonly Job[],
  options: IngestOptions,
  report: (pass: Pass, page: number, pages: number) => void,
): AsyncGenerator<Delivery> {
  const { signal } = options;
  const pictures = jobs.filter(({ origin }) => origin === "recognize");
  for (const job of pictures)
    if (job.known) yield* recognized(engine, [job], { pages: unread(job.known, options), signal });
  yield* recognized(
    engine,
    pictures.filter(({ known }) => !known),
    options,
  );
  for (const { file, known, ...pass } of jobs.filter(({ origin }) => origin !== "recognize")) {
    const source = { path: pass.path, hash: pass.hash };
    try {
      if (pass.origin === "import") {
        const rows = readImported(await readText(file, MOST_TABLE_BYTES), `.${extensionOf(file)}`);
        const parsed = await inBulk(
          "identify",
          rows.map(({ structure }) => structure),
          undefined,
          signal,
        );
        yield {
          ...pass,
          page: 1,
          pages: 1,
          records: rows.map((row, index) => recordOfImported(row, parsed[index], source)),
        };
      } else {
        const { compounds, skipped, ...citation } = await extract(engine, file, {
          pages: options.pages,
          signal,
          onPage: (page, pages) => report(pass, page, pages),
        });
        yield {
          ...pass,
          page: 1,
          pages: 1,
          skipped,
          records: compounds.map((compound) =>
            recordOfCompound(compound, { ...source, ...citation }, pass.model),
          ),
        };
      }
    } catch (error) {
      signal?.throwIfAborted();
      yield { ...pass, page: 1, pages: 1, skipped: [{ page: 1, reason: causeOf(error) }] };
    }
  }
}

async function* recognized(
  engine: Engine,
  jobs: readonly Job[],
  { pages, signal }: IngestOptions,
): AsyncGenerator<Delivery> {
  if (!jobs.length) return;
  for await (const outcome of engine.recognizeAll(
    jobs.map(({ file }) => file),
    { pages, signal },
  )) {
    const { file, known, ...pass } = jobs[outcome.index];
    if (outcome.error)
      yield {
        ...pass,
        page: outcome.page,
        pages: outcome.pages || (known?.pages ?? 1),
        skipped: [{ page: outcome.page, reason: outcome.reason }],
      };
    else {
      const { page, pages: count, structures, citation } = outcome.result;
      const source = { path: pass.path, hash: pass.hash, ...citation, page };
      yield {
        ...pass,
        page,
        pages: count,
        citation,
        records: structures.flatMap((structure) => recordsOfStructure(structure, source, pass.model)),
      };
    }
  }
}

/** The files that a model has read into the dataset. */
export async function sourcesOf(store: Store): Promise<{ file: string; verb: Verb }[]> {
  await store.refresh();
  return [...coverageOf(store.contents).values()].flatMap(({ path, origin }) =>
    origin === "recognize" || origin === "extract" ? [{ file: store.pathOf(path), verb: origin }] : [],
  );
}

/** Saves the corrections that were made to results before those were in a dataset. */
export function correct(
  store: Store,
  corrections: readonly { file: string; page: number; box: Box; molfile: string }[],
): Promise<void> {
  return store.update(({ rows }) => {
    for (const { file, page, box, molfile } of corrections) {
      const id = idFrom(store.relativePath(file), page, box);
      applyChanges(rows, changesFor({ type: "structure", id, structure: molfile }, rows));
    }
  });
}
