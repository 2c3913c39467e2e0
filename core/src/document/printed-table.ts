import type { Line } from "../page/reading-order";
import { common, heightOf, widthOf } from "../page/rect";
import type { Phrase } from "../page/text-layer";

export interface PrintedCell {
  phrase: Phrase;
  page: number;
  row: number;
  column: number;
  columns: number;
}

type Column = { left: number; right: number };

const WITH_UNIT = /[A-Za-z].*(?:[([][^()[\]]+[)\]]|\/[μnm]M)/;
/** In points. */
const FLUSH = 2;

/** The table whose first row is `lines[first]`, and how many lines it takes; none when there is no grid. */
export function tableAt(
  lines: readonly Line[],
  first: number,
): { cells: PrintedCell[]; length: number } | undefined {
  let end = first;
  for (let at = first; at < lines.length && at - end < (end > first ? 3 : 5); at++) {
    const { phrases, rect, column, page } = lines[at];
    const isProse = phrases.some(
      (phrase) => phrase.text.length > 30 && widthOf(phrase.rect) > 0.75 * widthOf(column),
    );
    const isFar =
      at > first &&
      (page !== lines[at - 1].page ||
        (end > first && Math.abs(rect.top - lines[at - 1].rect.bottom) > 12 * heightOf(rect)));
    if (isProse || isFar || /^(?:Table|Figure|Fig\.|Scheme) \d/.test(phrases[0].text)) break;
    if (phrases.length > 1) end = at + 1;
  }
  const rows = lines.slice(first, end);
  if (rows.length < 2) return undefined;

  // The rows with the most cells show where the columns are; the others may span them or leave gaps.
  const most = rows.map(({ phrases }) => phrases.length).sort((a, b) => a - b)[Math.floor(rows.length * 0.7)];
  const columns: Column[] = [];
  for (const { rect } of rows
    .filter(({ phrases }) => phrases.length >= most)
    .flatMap(({ phrases }) => phrases)
    .sort((a, b) => a.rect.left - b.rect.left)) {
    const last = columns.at(-1);
    if (last && rect.left < last.right) last.right = Math.max(last.right, rect.right);
    else columns.push({ left: rect.left, right: rect.right });
  }
  // A row with few cells may have been taken for the two columns of the page.
  const rowOf = (line: number): number =>
    line && Math.abs(rows[line].rect.top - rows[line - 1].rect.top) < 1 ? line - 1 : line;
  const cells = rows.flatMap(({ phrases, page }, line) =>
    phrases.map((phrase) => {
      const overlaps = columns.map((column) => widthOf(common({ ...phrase.rect, ...column }, phrase.rect)));
      const covered = overlaps.flatMap((overlap, column) => (overlap > 0 ? [column] : []));
      return {
        phrase,
        page,
        row: rowOf(line),
        column: covered.at(0) ?? overlaps.indexOf(Math.max(...overlaps)),
        columns: covered.length || 1,
      };
    }),
  );
  widenHeadings(cells, columns);
  return columns.length > 1 ? { cells, length: rows.length } : undefined;
}

/** "IC50 (nM)" stands over all its targets, though its text is narrower: from the first of them, or in their middle. */
function widenHeadings(cells: readonly PrintedCell[], columns: readonly Column[]): void {
  const top = cells.find(({ phrase }) => WITH_UNIT.test(phrase.text))?.row ?? 0;
  const next = cells.find(({ row }) => row > top)?.row;
  const isFree = (column: number): boolean => {
    const [above, below] = [top, next].map((row) =>
      cells.find((cell) => cell.row === row && cell.column <= column && column < cell.column + cell.columns),
    );
    return column > 0 && !above && !!below && !/[([%]|^[<>]?[\d.]+$/.test(below.phrase.text);
  };
  for (const cell of cells.filter(({ row, phrase }) => row === top && WITH_UNIT.test(phrase.text))) {
    const { left, right } = cell.phrase.rect;
    let [first, last] = [cell.column, cell.column + cell.columns - 1];
    const offCentre = (from: number, to: number): number =>
      Math.abs(columns[from].left + columns[to].right - left - right);
    const isFlush = Math.abs(left - columns[first].left) < FLUSH;
    if (isFlush) while (isFree(last + 1)) last++;
    else
      while (isFree(first - 1) && isFree(last + 1) && offCentre(first - 1, last + 1) < right - left)
        [first, last] = [first - 1, last + 1];
    [cell.column, cell.columns] = [first, last - first + 1];
  }
}
