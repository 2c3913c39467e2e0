import type { Citation } from "../document/article";
import type { Contents } from "./format";
import type { Coverage, DatasetRecord, Origin } from "./record";
import { reconcile, type Tally } from "./rerun";
import type { Row } from "./row";

/** A file as one verb of one model reads it. */
export interface Pass {
  path: string;
  origin: Origin;
  hash: string;
  model: string;
}

/** What came of one page, or of a whole file that is not read by the page. */
export interface Delivery extends Pass {
  page: number;
  pages: number;
  citation?: Citation;
  /** Absent when nothing could be read. */
  records?: DatasetRecord[];
  skipped?: Coverage["skipped"];
}

const keyOf = ({ path, origin }: { path: string; origin: Origin }): string => `${origin} ${path}`;

const inOrder = (sources: ReadonlyMap<string, Coverage>): Coverage[] | undefined =>
  sources.size ? [...sources].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry) : undefined;

export const pagesIn = (runs: readonly (readonly [number, number])[]): number[] =>
  runs.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, step) => first + step));

export function runsOf(pages: readonly number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const page of [...new Set(pages)].sort((a, b) => a - b)) {
    if (runs.at(-1)?.[1] === page - 1) runs[runs.length - 1][1] = page;
    else runs.push([page, page]);
  }
  return runs;
}

/** How far each source has been read, including the pictures that only their records tell of. */
export function coverageOf({ header, rows }: Contents): Map<string, Coverage> {
  const coverage = new Map<string, Coverage>();
  for (const { source, origin, model = "", change } of rows.values()) {
    if (source && (change?.kind !== "lost" || !coverage.has(keyOf({ ...source, origin }))))
      coverage.set(keyOf({ ...source, origin }), {
        path: source.path,
        origin,
        hash: source.hash,
        model,
        pages: 1,
        read: [[1, 1]],
        skipped: [],
      });
  }
  for (const entry of header.sources ?? []) coverage.set(keyOf(entry), entry);
  return coverage;
}

/** What is already known of a pass; undefined when the file or the model has changed since. */
export function progressOf(coverage: ReadonlyMap<string, Coverage>, pass: Pass): Coverage | undefined {
  const known = coverage.get(keyOf(pass));
  return known?.hash === pass.hash && (known.model === pass.model || pass.origin === "import")
    ? known
    : undefined;
}

/** Takes in what was read, in place of what the same pages gave before. `movedFrom` maps a file to its earlier path. */
export function deliver(
  contents: Contents,
  deliveries: readonly Delivery[],
  tally: Tally,
  movedFrom: ReadonlyMap<string, string> = new Map(),
): void {
  const { header, rows } = contents;
  const coverage = coverageOf(contents);
  const listed = new Map((header.sources ?? []).map((entry) => [keyOf(entry), entry]));
  const pageKey = (origin: Origin, path: string, page?: number): string =>
    `${keyOf({ origin, path })} ${origin === "recognize" ? page : ""}`;
  const earlier = new Map<string, Row[]>();
  for (const row of rows.values()) {
    const key = row.source && pageKey(row.origin, row.source.path, row.source.page);
    if (key && !earlier.get(key)?.push(row)) earlier.set(key, [row]);
  }

  for (const { page, pages, citation, records, skipped = [], ...pass } of deliveries) {
    const path = movedFrom.get(pass.path) ?? pass.path;
    const before = earlier.get(pageKey(pass.origin, path, page)) ?? [];
    const known = progressOf(coverage, pass);
    const wasRead =
      before.length > 0 ||
      !!known?.read.some(([first, last]) => first <= page && page <= last) ||
      (!known && coverage.has(keyOf(pass)));
    if (records) reconcile(rows, before, records, wasRead, tally);
    const others = (some: readonly number[]): number[] => some.filter((other) => other !== page);
    const entry: Coverage = {
      ...known,
      ...pass,
      ...citation,
      pages,
      read: runsOf([...others(pagesIn(known?.read ?? [])), ...(records && !skipped.length ? [page] : [])]),
      skipped: [
        ...(pass.origin === "recognize" ? (known?.skipped ?? []) : []).filter((other) => other.page !== page),
        ...skipped,
      ].sort((a, b) => a.page - b.page),
    };
    coverage.set(keyOf(pass), entry);
    listed.delete(keyOf({ ...pass, path }));
    if (pages > 1 || skipped.length || !records?.length) listed.set(keyOf(pass), entry);
  }
  header.sources = inOrder(listed);
}

/** Adds the records and sources of a part that another machine made. Where both have a record, the dataset's stays. */
export function mergePart({ header, rows }: Contents, part: Contents): void {
  for (const [id, row] of part.rows) if (!rows.has(id)) rows.set(id, row);
  const listed = new Map(
    [...(part.header.sources ?? []), ...(header.sources ?? [])].map((entry) => [keyOf(entry), entry]),
  );
  header.sources = inOrder(listed);
}
