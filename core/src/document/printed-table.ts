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

/** The table whose first row is `lines[first]`, and how many lines it takes; none when there is no grid. */
export function tableAt(
  lines: readonly Line[],
  first: number,
): { cells: PrintedCell[]; length: number } | undefined {
  let end = first;
  for (let at = first; at < lines.length && at - end < 3; at++) {
    const { phrases, rect, column, page } = lines[at];
    const isProse = phrases.some((phrase) => widthOf(phrase.rect) > 0.75 * widthOf(column));
    const isFar =
      at > first &&
      (page !== lines[at - 1].page || Math.abs(rect.top - lines[at - 1].rect.bottom) > 12 * heightOf(rect));
    if (isProse || isFar || /^(?:Table|Figure|Fig\.|Scheme) \d/.test(phrases[0].text)) break;
    if (phrases.length > 1) end = at + 1;
  }
  const rows = lines.slice(first, end);
  if (rows.length < 2) return undefined;

  // The rows with the most cells show where the columns are; the others may span them or leave gaps.
  const most = rows.map(({ phrases }) => phrases.length).sort((a, b) => a - b)[Math.floor(rows.length * 0.7)];
  const columns: { left: number; right: number }[] = [];
  for (const { rect } of rows
    .filter(({ phrases }) => phrases.length >= most)
    .flatMap(({ phrases }) => phrases)
    .sort((a, b) => a.rect.left - b.rect.left)) {
    const last = columns.at(-1);
    if (last && rect.left < last.right) last.right = Math.max(last.right, rect.right);
    else columns.push({ left: rect.left, right: rect.right });
  }
  const cells = rows.flatMap(({ phrases, page }, row) =>
    phrases.map((phrase) => {
      const overlaps = columns.map((column) => widthOf(common({ ...phrase.rect, ...column }, phrase.rect)));
      const covered = overlaps.flatMap((overlap, column) => (overlap > 0 ? [column] : []));
      return {
        phrase,
        page,
        row,
        column: covered.at(0) ?? overlaps.indexOf(Math.max(...overlaps)),
        columns: covered.length || 1,
      };
    }),
  );
  return columns.length > 1 ? { cells, length: rows.length } : undefined;
}
