import { findInk } from "../../page/ink";
import { centreOf, common, heightOf, widthOf, type Rect } from "../../page/rect";
import { crop, rectOfPicture, type Sheet } from "../../page/sheet";
import type { Phrase } from "../../page/text-layer";

export interface Figure {
  /** "Figure 2", "Scheme 1"; null for an image, which is a figure by itself. */
  name: string | null;
  rect: Rect;
}

const CAPTION =
  /^(Fig(?:ure|\.)?|FIG(?:URE|\.)?|Scheme|SCHEME|Chart|Table|TABLE) ?(S?\d+)(?:[.:|]|$| +[^a-z])/;
/** Running heads and page numbers lie within this share of the page's height from its edges. */
const PAGE_MARGIN = 0.07;
const LEAST_HEIGHT = 30;

const isProse = ({ text }: Phrase): boolean => (text.match(/\b[a-z]{2,}\b/g)?.length ?? 0) >= 6;

/** A page's figures: the ink between each caption and the nearest prose, in the caption's column. */
export function findFigures(sheet: Sheet, phrases: readonly Phrase[]): Figure[] {
  if (!sheet.isPage) return [{ name: null, rect: sheet.bounds }];
  const { right, bottom } = sheet.bounds;
  const captions = phrases.filter(({ text }) => CAPTION.test(text));
  const walls = phrases.filter((phrase) => isProse(phrase) || captions.includes(phrase));

  return captions.flatMap((caption) => {
    const [, kind = "", number] = CAPTION.exec(caption.text) ?? [];
    const side = Math.sign(centreOf(caption.rect).x - right / 2);
    const isInHalf = ({ rect }: Phrase, half: number): boolean =>
      half < 0 ? rect.right < 0.52 * right : rect.left > 0.48 * right;
    const hasNeighbour =
      isInHalf(caption, side) &&
      walls.some((wall) => isInHalf(wall, -side) && Math.abs(wall.rect.top - caption.rect.top) < 40);
    const column = {
      ...sheet.bounds,
      ...(hasNeighbour && (side < 0 ? { right: right / 2 } : { left: right / 2 })),
    };
    const inColumn = phrases
      .filter(({ rect }) => widthOf(common(rect, column)) > 0.5 * widthOf(rect))
      .sort((a, b) => a.rect.top - b.rect.top);
    // The last line of a paragraph is short, but belongs with the lines above it.
    const paragraphEnd = (line: Phrase): number =>
      inColumn.reduce(
        (end, { rect }) =>
          rect.top > line.rect.top &&
          rect.top - end < 0.6 * heightOf(line.rect) &&
          Math.abs(rect.left - line.rect.left) < 40
            ? Math.max(end, rect.bottom)
            : end,
        line.rect.bottom,
      );

    const wallAbove = inColumn.findLast(
      (phrase) => walls.includes(phrase) && phrase.rect.bottom < centreOf(caption.rect).y,
    );
    const end = paragraphEnd(caption);
    const above = {
      ...column,
      top: wallAbove ? paragraphEnd(wallAbove) + 2 : PAGE_MARGIN * bottom,
      bottom: caption.rect.top - 2,
    };
    const below = {
      ...column,
      top: end + 2,
      bottom:
        (inColumn.find((phrase) => walls.includes(phrase) && phrase.rect.top > end)?.rect.top ??
          (1 - PAGE_MARGIN) * bottom) - 2,
    };
    const inked = (/^t/i.test(kind) ? [below] : [above, below]).flatMap((rect) => {
      const ink = heightOf(rect) > LEAST_HEIGHT ? findInk(crop(sheet.overview, rect)) : undefined;
      return ink && ink.height * ink.scale > LEAST_HEIGHT ? [rectOfPicture(ink)] : [];
    });
    const name = `${/^f/i.test(kind) ? "Figure" : kind[0] + kind.slice(1).toLowerCase()} ${number}`;
    return inked.slice(0, 1).map((rect) => ({ name, rect }));
  });
}
