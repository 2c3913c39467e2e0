import type { Passage } from "../document/document";

import type { Span } from "../text/types";

export interface Cell {
  passage: Passage;
  text: string;
  marks: string[];
}

export interface Table {
  caption: string;
  /** For each column, the text of its heading's rows from the top down. */
  headings: { lines: string[]; marks: string[] }[];
  /** A cell that spans several rows or columns is in each of them. */
  rows: (Cell | undefined)[][];
  footnotes: Map<string, string>;
  /** All its rows, when they are keys and values and it has no heading. */
  keyed?: Cell[][];
}

const MOST_HEADING_ROWS = 6;
const MOST_FOOTNOTES = 20;

const textOf = ({ analysis }: Passage): string => analysis.prose.text.trim();

export const whole = ({ passage }: Cell): Span & { passage: Passage } => ({
  passage,
  start: 0,
  end: passage.analysis.prose.text.length,
});

export function findTables(passages: readonly Passage[]): Table[] {
  const tables: Table[] = [];
  for (let first = 0, end = 1; first < passages.length; first = end++) {
    const table = passages[first].block.cell?.table;
    if (table === undefined) continue;
    while (passages.at(end)?.block.cell?.table === table) end++;
    const before = passages
      .slice(Math.max(0, first - 2), first)
      .findLast((passage) => passage.kind === "caption" || /^Table\b/i.test(textOf(passage)));
    tables.push(
      tableOf(
        passages.slice(first, end),
        before ? textOf(before) : "",
        passages.slice(end, end + MOST_FOOTNOTES),
      ),
    );
  }
  return tables;
}

function tableOf(cells: readonly Passage[], caption: string, after: readonly Passage[]): Table {
  const grid: (Cell | undefined)[][] = [];
  const flagged = new Set<(Cell | undefined)[]>();
  for (const passage of cells) {
    const { row = 0, column = 0, rows = 1, columns = 1, isHeader, marks = [] } = passage.block.cell ?? {};
    const earlier = grid.at(row)?.at(column);
    const cell = {
      passage,
      text: `${earlier?.passage.block.cell?.row === row ? `${earlier.text} ` : ""}${textOf(passage)}`,
      marks,
    };
    for (let down = row; down < row + rows; down++)
      for (let across = column; across < column + columns; across++) (grid[down] ??= [])[across] = cell;
    if (isHeader) for (const covered of grid.slice(row, row + rows)) flagged.add(covered);
  }
  const filled = (row: (Cell | undefined)[]): Cell[] =>
    [...new Set(row)].filter((cell): cell is Cell => !!cell);
  const all = grid.filter(Boolean);
  // A row with one cell above the heading is a title, and below the body a footnote.
  const start = Math.max(
    0,
    all.findIndex((row) => filled(row).length > 1 || (flagged.has(row) && !row[0] && row.length > 1)),
  );
  const rows = all.slice(start);
  const isData = (row: (Cell | undefined)[]): boolean =>
    !flagged.has(row) &&
    !!row.find(Boolean) &&
    filled(row).some(({ text }) => /^[<>~-]?\d[\d.,]*(?: ?[-±(].*| ?%|[a-z])?$|^[A-Z]+-[\w-]*\d$/.test(text));
  const depth = Math.min(
    MOST_HEADING_ROWS,
    Math.max(
      1,
      rows.findIndex(isData),
      rows.findLastIndex((row, index) => flagged.has(row) && index < MOST_HEADING_ROWS) + 1,
    ),
  );
  const heads = rows.slice(0, flagged.has(rows[0]) ? rows.findIndex((row) => !flagged.has(row)) : depth);
  const headings = Array.from({ length: Math.max(0, ...rows.map(({ length }) => length)) }, (_, column) => {
    const own = filled(heads.map((row) => row[column]));
    return { lines: own.map(({ text }) => text), marks: own.flatMap(({ marks }) => marks) };
  });

  const notes = [
    ...rows.filter((row) => filled(row).length === 1).map((row) => filled(row)[0].text),
    ...after
      .slice(
        0,
        Math.max(
          0,
          after.findIndex(({ kind }) => kind === "cell" || kind === "heading"),
        ) || undefined,
      )
      .map(textOf),
  ];
  const footnotes = new Map<string, string>();
  for (const note of notes.flatMap((text) => text.split(/(?<=[.;]) (?=\[?[a-h]\]? ?[A-Z])/))) {
    const [, mark, text] = /^\[?\^?([a-h*†‡§]|(?<=\^)\w+)(?:\]:?|\))?(?: |(?=[A-Z\d]))(.+)/.exec(note) ?? [];
    if (mark && !footnotes.has(mark)) footnotes.set(mark, text);
  }
  return {
    caption: [
      caption,
      ...all
        .slice(0, start)
        .flatMap(filled)
        .map(({ text }) => text),
    ]
      .join(" ")
      .trim(),
    headings,
    rows: rows.slice(heads.length),
    footnotes,
    keyed:
      all.filter((row) => filled(row)[0].text.endsWith(":")).length > all.length / 2
        ? all.map(filled)
        : undefined,
  };
}
