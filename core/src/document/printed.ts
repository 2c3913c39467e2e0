import { readingOrder, type Line, type PageText } from "../page/reading-order";
import { boxOf, heightOf, hull, widthOf } from "../page/rect";
import type { Phrase } from "../page/text-layer";
import type { Span } from "../text/types";
import { citationIn, type Article, type Location } from "./article";
import type { Block, CellPlace } from "./blocks";
import { contentOf, noMarkup } from "./content";
import { tableAt } from "./printed-table";

interface Paragraph {
  kind: Block["kind"];
  lines: Pick<Line, "page" | "phrases">[];
  cell?: CellPlace;
}

const CAPTION = /^(Table|TABLE|Figure|FIG|Fig|Scheme|Chart)\.? ?S?[\dIVX]+(?:[.:|]|$| [A-Z(])/;
const OPENING =
  /^(?:\[\d{4}\]|(?:\d+\.){2,}\d* [A-Z([\d]|(?:Example|EXAMPLE|Step|Intermediate) \d+\w?(?:[.:]|$))/;
const KEEPS_HYPHEN = /(?:^|[^a-z])(?:tert|sec|cis|trans|para|meta|ortho|endo|exo|syn|anti|non|off|[a-z])-$/;

const textOf = ({ phrases }: Pick<Line, "phrases">): string => phrases.map(({ text }) => text).join(" ");
const endsSentence = (line: Pick<Line, "phrases">): boolean =>
  /[.:!?]\W?$|\D[.:!?]\W?\d{1,3}$/.test(textOf(line));

/** The short last line of a wide caption is taken for the start of the left column. */
const isRightBelow = (line: Line, before: Line): boolean =>
  line.page === before.page && Math.abs(line.rect.top - before.rect.bottom) < heightOf(line.rect);

function startsParagraph(line: Line, before: Line): boolean {
  const size = heightOf(line.rect);
  const isShort = before.column.right - before.rect.right > Math.max(6 * size, 0.25 * widthOf(before.column));
  const isIndented =
    line.rect.left - line.column.left > 0.8 * size && before.rect.left - before.column.left < 0.5 * size;
  const isBelow = line.column === before.column;
  const isApart = isBelow && line.rect.top - before.rect.bottom > 1.25 * size;
  if (/[-,]$/.test(textOf(before)) && !isApart) return false;
  return (
    isShort ||
    OPENING.test(textOf(line)) ||
    (endsSentence(before) && (isIndented || !isBelow)) ||
    (isApart && (endsSentence(before) || /^[A-Z]/.test(textOf(line))))
  );
}

function paragraphsOf(lines: readonly Line[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  /** The prose that a figure or a table has interrupted, and its last line. */
  let prose: { paragraph: Paragraph; last: Line } | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const caption = CAPTION.exec(textOf(line));
    if (caption) {
      const first = at;
      while (
        at + 1 < lines.length &&
        lines[at + 1].phrases.length === 1 &&
        (lines[at + 1].column === line.column || isRightBelow(lines[at + 1], lines[at])) &&
        (at === first && textOf(line).length < 12 ? true : !startsParagraph(lines[at + 1], lines[at]))
      )
        at++;
      paragraphs.push({ kind: "caption", lines: lines.slice(first, at + 1) });
      const table = /^t/i.test(caption[1]) ? tableAt(lines, at + 1) : undefined;
      for (const { phrase, page, ...place } of table?.cells ?? [])
        paragraphs.push({
          kind: "cell",
          lines: [{ page, phrases: [phrase] }],
          cell: { table: first, ...place },
        });
      at += table?.length ?? 0;
      if (prose && endsSentence(prose.last)) prose = undefined;
    } else if (prose && !startsParagraph(line, prose.last)) prose.paragraph.lines.push((prose.last = line));
    // Stray letters are the labels of a drawing or a plot.
    else if (/[a-z]{3}|\d\.\d|[A-Z]{5}/.test(textOf(line)))
      paragraphs.push((prose = { paragraph: { kind: "paragraph", lines: [line] }, last: line }).paragraph);
  }
  return paragraphs;
}

/** The text of a PDF or a scan, in reading order. A place in it is a page and a box. */
export function readPrinted(pages: readonly PageText[]): Article {
  let text = "";
  const placed: (Span & { page: number; phrase: Phrase })[] = [];
  const blocks = paragraphsOf(readingOrder(pages)).map(({ kind, lines, cell }): Block => {
    let source = "";
    for (const { page, phrases } of lines) {
      for (const phrase of phrases) {
        const tail = source.slice(-12);
        const isSplitWord =
          /[a-z]{2}-$/.test(tail) && /^[a-z]{2}/.test(phrase.text) && !KEEPS_HYPHEN.test(tail);
        source = isSplitWord ? source.slice(0, -1) : !source || /\S[-‐–]$/.test(tail) ? source : `${source} `;
        placed.push({
          start: text.length + source.length,
          end: text.length + (source += phrase.text).length,
          page,
          phrase,
        });
      }
    }
    const start = text.length;
    text += `${source}\n`;
    const isHeading =
      kind === "paragraph" &&
      lines.length < 3 &&
      /^(?:\d+\.(?:\d+\.?)* [A-Z]|(?:Example|EXAMPLE|Intermediate) \d)[^.]*\.?$/.test(source);
    return {
      kind: isHeading ? "heading" : kind,
      start,
      end: start + source.length,
      content: contentOf(source, noMarkup(), false),
      cell,
    };
  });

  function locate({ start, end }: Span): Location {
    const touched = placed.filter((piece) => piece.end > start && piece.start < end);
    const rects = touched
      .filter(({ page }) => page === touched[0].page)
      .map((piece) => {
        const { rect } = piece.phrase;
        const x = (offset: number): number =>
          rect.left +
          widthOf(rect) * Math.min(1, Math.max(0, (offset - piece.start) / (piece.end - piece.start)));
        return { ...rect, left: x(start), right: x(end) };
      });
    return rects.length ? { page: touched[0].page, box: boxOf(hull(rects)) } : {};
  }
  return {
    ...citationIn(
      pages
        .at(0)
        ?.phrases.map((phrase) => phrase.text)
        .join("\n") ?? "",
    ),
    parts: [{ blocks, locate }],
  };
}
