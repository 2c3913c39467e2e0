import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, useEffect, useRef, useState, type MouseEvent, type ReactElement } from "react";
import type { Query, RowView } from "../../../core/src/protocol";
import { Molecule } from "../parts/actions";
import { useAct, useFetched, useHost, useSettled } from "../parts/context";
import { Crop, SourceLink, Status, TextField, Values } from "./fields";
import { useDataset } from "./state";

const ROW_HEIGHT = 112;
/** Rows are fetched in steps of this many, so that scrolling a little asks for nothing. */
const STEP = 12;
/** Browsers cannot scroll through more than about 17 million pixels. */
const MOST_ROWS = 150_000;
const EVERYTHING = { first: 0, count: Number.MAX_SAFE_INTEGER };

interface Props {
  query: Query;
  columns: string[];
  selected: ReadonlySet<string>;
  onSelect: (ids: ReadonlySet<string>) => void;
  onSort: (sort: Query["sort"]) => void;
}

let lastOffset = 0;

export function Grid({ query, columns, selected, onSelect, onSort }: Props): ReactElement {
  const [{ call }, { revision, summary }] = [useHost(), useDataset()];
  const [scroller, anchor, firstQuery] = [useRef<HTMLDivElement>(null), useRef(0), useRef(query)];
  const [total, setTotal] = useState<number>();
  const virtual = useVirtualizer({
    count: Math.min(total ?? 0, MOST_ROWS),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const items = virtual.getVirtualItems();
  const first = useSettled(Math.max(0, Math.floor((items.at(0)?.index ?? 0) / STEP - 1) * STEP), 30);
  const count = Math.ceil(innerHeight / ROW_HEIGHT) + 3 * STEP;
  const { value, error, isLoading } = useFetched(JSON.stringify([query, revision, first]), async () => ({
    first,
    ...(await call("rows", { query, first, count })),
  }));
  useEffect(() => value && setTotal(value.total), [value]);
  useEffect(() => {
    scroller.current?.scrollTo({ top: query === firstQuery.current ? lastOffset : 0 });
  }, [query, total === undefined]);

  async function select(index: number, id: string, isRange: boolean): Promise<void> {
    const ids = isRange
      ? await call("ids", {
          query,
          first: Math.min(index, anchor.current),
          count: Math.abs(index - anchor.current) + 1,
        })
      : [id];
    anchor.current = index;
    onSelect(
      new Set(
        selected.has(id) && !isRange ? [...selected].filter((other) => other !== id) : [...selected, ...ids],
      ),
    );
  }
  const headings = [
    { title: "Structure", width: "170px", by: "smiles" },
    ...(summary.hasPictures ? [{ title: "As printed", width: "170px" }] : []),
    { title: "Label", width: "90px", by: "label" },
    { title: "Name", width: "minmax(170px, 1fr)", by: "name" },
    { title: "Status", width: "140px", by: summary.hasPictures ? "confidence" : "status" },
    ...(summary.hasValues ? [{ title: "Values", width: "minmax(230px, 1.4fr)" }] : []),
    { title: "Source", width: "150px", by: "source" },
    ...columns.map((title) => ({ title, width: "120px", by: `column:${title}` })),
  ];
  const { sort } = query;
  return (
    <div
      className="grid"
      role="grid"
      aria-rowcount={total}
      aria-busy={isLoading}
      ref={scroller}
      onScroll={({ currentTarget }) => (lastOffset = currentTarget.scrollTop)}
    >
      <div style={{ "--columns": ["28px", ...headings.map(({ width }) => width)].join(" ") } as object}>
        <div role="row" className="headings">
          <input
            type="checkbox"
            aria-label="Select all"
            checked={!!total && selected.size === total}
            onChange={() =>
              selected.size
                ? onSelect(new Set())
                : void call("ids", { query, ...EVERYTHING }).then((ids) => onSelect(new Set(ids)))
            }
          />
          {headings.map(({ title, by }, index) => (
            <button
              key={index}
              role="columnheader"
              disabled={!by}
              aria-sort={by && sort?.by === by ? (sort.isDescending ? "descending" : "ascending") : undefined}
              onClick={() => by && onSort({ by, isDescending: sort?.by === by && !sort.isDescending })}
            >
              {title}
            </button>
          ))}
        </div>
        {error && <p className="problem notice">{error}.</p>}
        {total === 0 && !error && (
          <p className="notice">
            {Object.values(summary.counts).some(Boolean)
              ? "No record matches."
              : "There are no records yet. Add files, or type a structure above."}
          </p>
        )}
        <div className="rows" style={{ height: virtual.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = value && index >= value.first ? value.rows.at(index - value.first) : undefined;
            return (
              <div
                key={row?.id ?? index}
                role="row"
                aria-selected={!!row && selected.has(row.id)}
                className={row?.status}
                style={{ top: start, height: ROW_HEIGHT }}
              >
                {row && (
                  <input
                    type="checkbox"
                    aria-label="Select"
                    readOnly
                    checked={selected.has(row.id)}
                    onClick={({ shiftKey }: MouseEvent) => void select(index, row.id, shiftKey)}
                  />
                )}
                {row && <Cells row={row} columns={columns} />}
              </div>
            );
          })}
        </div>
        {(total ?? 0) > MOST_ROWS && (
          <p className="notice">
            Only the first {MOST_ROWS.toLocaleString("en")} are shown. Filter or sort to reach the others.
          </p>
        )}
      </div>
    </div>
  );
}

const Cells = memo(
  function Cells({ row, columns }: { row: RowView; columns: string[] }): ReactElement {
    const [{ call }, act, { summary }] = [useHost(), useAct(), useDataset()];
    const { id, smiles, structure } = row;
    const [isResting, setResting] = useState(false);
    useEffect(() => setResting(true), []);
    const unnamed = useSettled(isResting, 400) && !row.name && smiles;
    const names = useFetched(String(unnamed), () =>
      unnamed ? call("name", { smiles: unnamed }) : undefined,
    );
    return (
      <>
        <button className="plain" title="Edit in Ketcher" onClick={() => act("sketch", { id, structure })}>
          {row.svg ? (
            <Molecule svg={row.svg} label={smiles ?? "Not a possible molecule"} />
          ) : (
            <code>{structure || "Draw…"}</code>
          )}
        </button>
        {summary.hasPictures && (
          <div>
            <Crop source={row.source} />
          </div>
        )}
        <TextField
          label="Label"
          value={row.label ?? ""}
          onCommit={(label) => act("edit", { type: "label", ids: [id], label })}
        />
        <div className="name">
          <span>{row.name ?? (names.isLoading ? "" : (names.value?.commonName ?? names.value?.name))}</span>
          <code title={smiles ?? ""}>{smiles}</code>
        </div>
        <Status row={row} />
        {summary.hasValues && <Values row={row} />}
        <div>
          <SourceLink row={row} />
        </div>
        {columns.map((column) => (
          <TextField
            key={column}
            label={column}
            value={Object.hasOwn(row.columns, column) ? row.columns[column] : ""}
            onCommit={(text) => act("edit", { type: "column", ids: [id], column, value: text })}
          />
        ))}
      </>
    );
  },
  (before, after) => before.row === after.row && String(before.columns) === String(after.columns),
);
