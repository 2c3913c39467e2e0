import { unwatchFile, watchFile } from "node:fs";
import { stat } from "node:fs/promises";
import { inverseOf, type Change } from "../dataset/changes";
import { Draft } from "../dataset/draft";
import { findDuplicates, type Duplicates } from "../dataset/duplicates";
import { changesFor, type Edit as PreparedEdit } from "../dataset/edits";
import { coverageOf, pagesIn } from "../dataset/intake";
import { isKept } from "../dataset/query";
import { recordsOfStructure } from "../dataset/readings";
import { recordOf, rowOf, type Row } from "../dataset/row";
import type { Store } from "../dataset/store";
import { inBulk } from "../engine/bulk";
import { asStructure, exportRows, openStore, selectRows } from "../engine/datasets";
import { hashOf } from "../engine/files";
import { modelVersion } from "../engine/model-version";
import { hostPath, withinRoot } from "../engine/root";
import type { DatasetRequests, Edit, Query, Window } from "../protocol";
import type { Job } from "./messages";
import { summaryOf, viewOf } from "./row-views";
import type { Workspace } from "./workspace";

type Handlers = {
  [M in Exclude<keyof DatasetRequests, "open">]: (
    params: DatasetRequests[M]["params"],
    job: Job,
  ) => Promise<DatasetRequests[M]["result"]>;
};
export type OpenDataset = Handlers & { store: Store };

const POLL_MILLISECONDS = 500;
const ROWS_OF_A_GROUP = 8;

const within = <T>(items: readonly T[], { first, count }: Window): T[] => items.slice(first, first + count);

/** What an editor can ask of one dataset. `onChange` is told when the file is written. */
export function openDataset(
  store: Store,
  pending: Change[],
  workspace: Workspace,
  onChange: () => void,
): OpenDataset {
  const draft = new Draft(store, pending);
  const listener = (): void => onChange();
  watchFile(store.path, { interval: POLL_MILLISECONDS, persistent: false }, listener);

  let remembered = { revision: -1, results: new Map<string, Promise<unknown>>() };
  /** Works a thing out once for each version of the records. */
  async function cached<T>(
    key: string,
    compute: (rows: ReadonlyMap<string, Row>) => T | Promise<T>,
  ): Promise<T> {
    const rows = await draft.rows();
    if (remembered.revision !== draft.revision || remembered.results.size > 20)
      remembered = { revision: draft.revision, results: new Map() };
    const result = (remembered.results.get(key) as Promise<T> | undefined) ?? Promise.resolve(compute(rows));
    remembered.results.set(key, result);
    return result;
  }
  const selected = (query: Query): Promise<Row[]> =>
    cached(JSON.stringify(query), (rows) => selectRows(store, rows.values(), query));
  const currentHash = async (file: string): Promise<string> =>
    cached(`${file} ${(await stat(file)).mtimeMs}`, () => hashOf(file));

  async function prepared(edit: Edit, rows: ReadonlyMap<string, Row>): Promise<PreparedEdit> {
    if (edit.type === "names") {
      const names = await inBulk(
        "name",
        edit.ids.map((id) => rows.get(id)?.smiles ?? ""),
      );
      return {
        type: "names",
        names: edit.ids.flatMap((id, index): [string, string][] =>
          names[index].name ? [[id, names[index].name]] : [],
        ),
      };
    }
    if (edit.type === "structure" && !edit.structure.includes("\n")) {
      const [typed, structure] = [
        edit.structure.trim(),
        await asStructure(edit.structure.trim(), store.pathOf(".")),
      ];
      return { ...edit, structure, name: structure === typed ? undefined : typed };
    }
    if (edit.type !== "box") return edit;
    const { source: path, page, box } = edit;
    const [{ structures, citation }] = await workspace.engine.recognize(store.pathOf(path), {
      pages: [[page, page]],
      box,
    });
    const source = { path, hash: await currentHash(store.pathOf(path)), ...citation, page, box };
    const largest = structures.sort((a, b) => b.atoms.length - a.atoms.length).at(0);
    const model = await modelVersion();
    // A box in which nothing is read is still kept, so that its structure can be drawn in.
    const blank = {
      id: "",
      status: "new",
      label: null,
      smiles: null,
      inchiKey: null,
      origin: "recognize",
      model,
      confidence: 0,
    } as const;
    const read = largest
      ? recordsOfStructure(largest, source, model)[0]
      : {
          ...blank,
          reading: { smiles: null, label: null, warnings: ["No structure was read in this box."] },
        };
    return {
      type: "box",
      id: edit.id,
      box,
      read: { ...read, source, reading: read.reading && { ...read.reading, box: undefined } },
    };
  }

  return {
    store,
    close: () => Promise.resolve((unwatchFile(store.path, listener), null)),
    async rows({ query, ...window }) {
      const rows = await selected(query);
      return { total: rows.length, rows: within(rows, window).map(viewOf) };
    },
    ids: async ({ query, ...window }) => within(await selected(query), window).map(({ id }) => id),
    summary: () => cached("summary", (rows) => summaryOf(rows.values())),
    async duplicates(window) {
      const keysOf = (structures: string[], options: string) => inBulk("key", structures, options);
      const groups: Duplicates[] = await cached("duplicates", (rows) =>
        findDuplicates([...rows.values()].filter(isKept), keysOf),
      );
      const rows = await draft.rows();
      const shown = (ids: string[]) =>
        ids
          .slice(0, ROWS_OF_A_GROUP)
          .flatMap((id) => rows.get(id) ?? [])
          .map(viewOf);
      return {
        total: groups.length,
        groups: within(groups, window).map((group) => ({ ...group, rows: shown(group.ids) })),
      };
    },
    async sources(window) {
      const model = await modelVersion();
      const all = await cached("sources", (rows) => {
        const counts = new Map<string, number>();
        for (const { source, origin } of rows.values())
          counts.set(`${origin} ${source?.path}`, (counts.get(`${origin} ${source?.path}`) ?? 0) + 1);
        return [...coverageOf({ header: store.contents.header, rows: new Map(rows) })]
          .map(([key, { path, origin, pages, read, skipped, model: own }]) => ({
            path,
            verb: origin,
            pages,
            skipped,
            records: counts.get(key) ?? 0,
            pagesRead: pagesIn(read).length,
            isOutdated: origin !== "import" && own !== model,
          }))
          .sort(
            (a, b) =>
              Number(a.pagesRead === a.pages) - Number(b.pagesRead === b.pages) ||
              a.path.localeCompare(b.path),
          );
      });
      return { total: all.length, sources: within(all, window) };
    },
    async picture({ source, page }) {
      const { bytes, width, height, pages } = await workspace.engine.picture(store.pathOf(source), page);
      const hashes = await cached(
        "hashes",
        () => new Map([...coverageOf(store.contents).values()].map(({ path, hash }) => [path, hash])),
      );
      const hasChanged =
        hashes.has(source) && hashes.get(source) !== (await currentHash(store.pathOf(source)));
      return {
        url: `data:image/jpeg;base64,${Buffer.from(bytes).toString("base64")}`,
        width,
        height,
        pages,
        hasChanged,
      };
    },
    locate: async ({ source }) => hostPath(await withinRoot(store.pathOf(source))),
    async edit({ edit }) {
      const ready = await prepared(edit, await draft.rows());
      const changes = changesFor(ready, await draft.rows());
      draft.apply(changes);
      return { changes, inverse: inverseOf(changes) };
    },
    apply: ({ changes }) => Promise.resolve((draft.apply(changes), null)),
    async save({ target }) {
      if (!target) return (await draft.save(), null);
      const [rows, copy] = [await draft.rows(), await openStore(target)];
      const moved = <T extends { path: string }>(source: T): T => ({
        ...source,
        path: copy.relativePath(store.pathOf(source.path)),
      });
      await copy.update((contents) => {
        contents.header = { ...store.contents.header, sources: store.contents.header.sources?.map(moved) };
        contents.rows = new Map(
          [...rows].map(([id, row]) => [
            id,
            row.source ? rowOf({ ...recordOf(row), source: moved(row.source) }) : row,
          ]),
        );
      });
      return null;
    },
    export: async ({ query, format, target }) =>
      exportRows(workspace.engine, store, await selected(query), format, target),
  };
}
