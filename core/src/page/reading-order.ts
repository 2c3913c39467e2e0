import { common, heightOf, hull, widthOf, type Rect } from "./rect";
import type { Phrase } from "./text-layer";

export interface PageText {
  page: number;
  width: number;
  height: number;
  phrases: Phrase[];
}

/** Phrases side by side within one column. */
export interface Line {
  page: number;
  phrases: Phrase[];
  rect: Rect;
  /** The column that it stands in. */
  column: Rect;
}

const MARGIN = 0.1;
/** A line of prose in one of two columns is wider than this share of the page. */
const PROSE_WIDTH = 0.28;

/** The lines of all pages in the order in which they are read, without running heads, page numbers or line numbers. */
export function readingOrder(pages: readonly PageText[]): Line[] {
  const isInMargin = ({ rect }: Phrase, { height }: PageText): boolean =>
    rect.bottom < MARGIN * height || rect.top > (1 - MARGIN) * height;
  const shapeOf = ({ text, rect }: Phrase): string =>
    `${text.replace(/\d+/g, "0")} ${Math.round(rect.top / 8)}`;
  const repeats = new Map<string, number>();
  for (const page of pages)
    for (const shape of new Set(page.phrases.filter((phrase) => isInMargin(phrase, page)).map(shapeOf)))
      repeats.set(shape, (repeats.get(shape) ?? 0) + 1);
  return pages.flatMap((page) => {
    const prose = page.phrases.filter(({ rect }) => widthOf(rect) > PROSE_WIDTH * page.width);
    const isLineNumber = ({ text, rect }: Phrase): boolean =>
      /^[1-6]?[05]$/.test(text) &&
      prose.length > 3 &&
      !prose.some((line) => widthOf(common(line.rect, rect)) > 0);
    const isRunning = (phrase: Phrase): boolean =>
      isInMargin(phrase, page) && (repeats.get(shapeOf(phrase)) ?? 0) > Math.max(1, pages.length / 4);
    return flowsOf(
      page,
      page.phrases.filter((phrase) => !isRunning(phrase) && !isLineNumber(phrase)),
    ).flatMap((flow) => {
      const column = hull(flow.map(({ rect }) => rect));
      return rowsOf(flow).map((phrases) => ({
        page: page.page,
        phrases,
        rect: hull(phrases.map(({ rect }) => rect)),
        column,
      }));
    });
  });
}

function rowsOf(phrases: readonly Phrase[]): Phrase[][] {
  const rows: Phrase[][] = [];
  for (const phrase of phrases.toSorted((a, b) => a.rect.top + a.rect.bottom - b.rect.top - b.rect.bottom)) {
    const first = rows.at(-1)?.[0];
    const isLevel =
      first &&
      heightOf(common(first.rect, phrase.rect)) > 0.5 * Math.min(heightOf(first.rect), heightOf(phrase.rect));
    if (isLevel) rows[rows.length - 1].push(phrase);
    else rows.push([phrase]);
  }
  return rows.map((row) => row.sort((a, b) => a.rect.left - b.rect.left));
}

/** Cuts a page into bands, and a band of two columns into its left and right. */
function flowsOf({ width }: PageText, phrases: readonly Phrase[]): Phrase[][] {
  const crosses = ({ rect }: Phrase, x: number): boolean => rect.left < x && rect.right > x;
  const places = Array.from(
    { length: 31 },
    (_, step) => width * (0.5 + ((step % 2 ? -1 : 1) * Math.ceil(step / 2)) / 150),
  );
  const crossings = places.map((x) => phrases.filter((phrase) => crosses(phrase, x)).length);
  const gutter = places[crossings.indexOf(Math.min(...crossings))];

  const bands: { phrases: Phrase[]; isWide: boolean; bottom: number }[] = [];
  for (const row of rowsOf(phrases)) {
    const [rect, isWide, last] = [
      hull(row.map((phrase) => phrase.rect)),
      row.some((phrase) => crosses(phrase, gutter)),
      bands.at(-1),
    ];
    if (last?.isWide === isWide && rect.top - last.bottom < 1.5 * heightOf(rect)) {
      last.phrases.push(...row);
      last.bottom = Math.max(last.bottom, rect.bottom);
    } else bands.push({ phrases: [...row], isWide, bottom: rect.bottom });
  }
  const isProse = ({ rect }: Phrase): boolean => widthOf(rect) > PROSE_WIDTH * width;
  const hasColumns = [true, false].every(
    (isLeft) =>
      phrases.filter(
        (phrase) => isProse(phrase) && !crosses(phrase, gutter) && phrase.rect.left < gutter === isLeft,
      ).length > 2,
  );
  const runs: { phrases: Phrase[]; isSplit: boolean }[] = [];
  for (const band of bands) {
    // The cells of a table across the page keep clear of the gutter too, but none is as wide as prose.
    const isOneSided = new Set(band.phrases.map(({ rect }) => rect.left < gutter)).size === 1;
    const isSplit =
      hasColumns &&
      !band.isWide &&
      (band.phrases.some(isProse) || (!!runs.at(-1)?.isSplit && (isOneSided || band.phrases.length < 6)));
    if (runs.at(-1)?.isSplit === isSplit) runs[runs.length - 1].phrases.push(...band.phrases);
    else runs.push({ phrases: band.phrases, isSplit });
  }
  return runs
    .flatMap((run) =>
      run.isSplit
        ? [true, false].map((isLeft) => run.phrases.filter(({ rect }) => rect.left < gutter === isLeft))
        : [run.phrases],
    )
    .filter(({ length }) => length);
}
