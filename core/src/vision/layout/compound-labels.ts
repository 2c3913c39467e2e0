import { centreOf, common, gapBetween, heightOf, overlap, widthOf, type Rect } from "../../page/rect";
import type { Drawing } from "../structure";
import { textOf, type Caption } from "./captions";

const NUMBER = String.raw`(?:[A-Z]{1,3}-?)?\d{1,4}(?:[a-z]{1,2}|[A-Z])?['′]*(?:[-–][a-z\d]{1,3})?|[IVX]{1,5}(?:-?[a-z\d]{1,3})?['′]*`;
const CODE = String.raw`[A-Z][A-Za-z]{1,7}(?:[-–][A-Z]{1,5})?[-–]\d+(?:[-/]\d+)*[a-z]?`;
const WORD = String.raw`(?:Example|Ex\.|Compound|Cpd\.?|Intermediate|Formula|Preparation|Entry) ?(?:No\.? ?)?`;
export const LABEL = String.raw`${CODE}|(?:${WORD}|\(?[±+-]\)-?|rac-)?(?:\((?:${NUMBER})\)|\[(?:${NUMBER})\]|${NUMBER})`;
/** A label, and after it perhaps a yield, a name or a legend. */
const STARTS_WITH_LABEL = new RegExp(
  String.raw`^((?:${LABEL})(?:(?:, ?| and )(?=\d{1,3}[a-z]|(?<![a-z], ?)\d{1,3}(?![\d?])|[IVX]+\b)(?:${NUMBER})(?![\w%]| ?[%=.]))*)(?:$|[,:;.]$|[,:;] ?(?=[A-Za-z\d(])| (?=[A-Z(]|\d+ ?%))`,
);
const BRACKETED_LABEL = new RegExp(String.raw`[a-z\]] \((${CODE}|\d{1,3}[a-z]{0,2})\)(?:[.:,]|$)`);
const NOT_A_NAME =
  /^(fig|scheme|table|chart|step|where|the|and|or|in|to|a|general|method|\[\d+\])\b|[=%°→]|\b(was|were|is|are|of|for|with|by|from|mmol|mg|min|\d+ ?h|rt|reflux)\b|[.:;]$/i;
/** Variables, paragraph numbers, ranges, locants and formulae. */
const NOT_A_NUMBER = /^[RXY]\d|^\[?0|^\d+[-–]\d+$|^\d+(,\d+)+$|^[CHNOFS]{2,}\d+$|^H\d$/;
const SYSTEMATIC = /^[^=%]{0,24}[\d)][-–(]|(?:acid|ate|ide|ine|one|ol|ane|ene)$/;
const NAMED_COMPOUND = new RegExp(String.raw`^Compound (${CODE}|\d{1,3}[a-z]{0,2}) was`);
const FORMULA = /^(?:[A-Z][a-z]?\d*){2,}$/;

/** In bond lengths. */
const REACH = { below: 4.5, above: 2, beside: 2.5, alongRow: 30 };

interface Claim {
  drawing: Drawing;
  caption: Caption;
  cost: number;
  /** A name may stand below a drawing or at its right; elsewhere only a number counts. */
  side?: "below" | "right";
}

/** The number, code or name that is printed for each drawing. No text serves two of them. */
export async function findLabels(
  drawings: readonly Drawing[],
  captions: readonly Caption[],
): Promise<Map<Drawing, string>> {
  const claims = drawings.flatMap((drawing) =>
    captions.flatMap((caption) => claimOf(drawing, caption, drawings, captions) ?? []),
  );
  const labels = new Map<Drawing, string>();
  const used = new Set<Caption>();
  for (const { drawing, caption, side } of claims.sort((a, b) => a.cost - b.cost)) {
    if (labels.has(drawing) || used.has(caption)) continue;
    const lines = linesFrom(caption, captions);
    const label =
      side === "below"
        ? await labelBelow(drawing, lines)
        : side
          ? await nameBeside(lines)
          : numberIn(caption.text);
    if (!label) continue;
    labels.set(drawing, label);
    for (const line of side ? lines : [caption]) used.add(line);
  }
  return labels;
}

function numberIn(text: string): string | undefined {
  // O and l for 0 and 1 within a number are slips of reading.
  const tidy = text
    .replace(/(?<=\() | (?=\))/g, "")
    .replace(/(?<=^\d+)O(?=[a-z]?\b)/, "0")
    .replace(/^l(?=\d)/, "1");
  const label = STARTS_WITH_LABEL.exec(tidy)?.[1];
  return label && !NOT_A_NUMBER.test(label) ? label : undefined;
}

/** OCR is started only for Latin letters, and not for what drawing programs print under a structure. */
function isWorthReading({ text }: Caption): boolean {
  const [letters, foreign] = [/[A-Za-z]/g, /\?/g].map((kind) => text.match(kind)?.length ?? 0);
  return (
    letters > 2 + 3 * foreign && letters > 0.3 * text.length && !/^(chiral|exact|m[o0]l|C\d+H\d)/i.test(text)
  );
}

function claimOf(
  drawing: Drawing,
  caption: Caption,
  drawings: readonly Drawing[],
  captions: readonly Caption[],
): Claim | undefined {
  const [{ rect, bondLength }, text] = [drawing, caption.rect];
  const gap = gapBetween(rect, text) / bondLength;
  if (gap > REACH.alongRow) return undefined;
  const [shared, centre, middle] = [common(rect, text), centreOf(text), centreOf(rect)];
  const offCentre = Math.abs(centre.x - middle.x) / Math.max(widthOf(rect), widthOf(text));
  // The 2 of "2,2-dimethyl…" is no label.
  const isNumber =
    !!numberIn(caption.text) &&
    caption.text.length < 40 &&
    !/^[\d,]+[-(=]/.test(caption.text.replace(/^\d+-\d+[a-z]?$|^\d+-[a-z]$/, ""));
  const isInLine = widthOf(shared) > 0.4 * Math.min(widthOf(rect), widthOf(text));
  const claim = (cost: number, side?: Claim["side"]): Claim => ({ drawing, caption, cost, side });
  const isShielded = (between: Rect): boolean =>
    drawings.some((other) => other !== drawing && overlap(other.rect, between));

  if (
    isInLine &&
    centre.y > middle.y &&
    (gap > 0 || isNumber || text.bottom > rect.bottom - 0.5 * bondLength)
  ) {
    const isReached = gap < REACH.below && !isShielded({ ...shared, top: rect.bottom, bottom: text.top });
    return isReached ? claim(gap + 2 * offCentre + (isNumber ? 0 : 0.7), "below") : undefined;
  }
  const isAtRight =
    text.left > rect.right - bondLength &&
    centre.y > rect.top - 0.5 * bondLength &&
    centre.y < rect.bottom &&
    gap < REACH.below;
  const mayBeName =
    caption.text.length > 8 &&
    (caption.read ? isWorthReading(caption) : SYSTEMATIC.test(caption.text) && !caption.text.includes("="));
  if (isAtRight && mayBeName)
    // A row's number is preferred to its name, and a name's later lines are no name.
    return isShielded({ ...text, left: rect.right, right: text.left }) ||
      captions.some((other) => follows(text, other.rect))
      ? undefined
      : claim(6.5 + (text.top - rect.top) / heightOf(rect), "right");
  // Small numbers inside a drawing are locants.
  const isLocant =
    gap === 0 &&
    drawing.atoms.some(
      (atom) =>
        gapBetween({ left: atom.x, right: atom.x, top: atom.y, bottom: atom.y }, text) < 0.45 * bondLength,
    );
  if (!isNumber || isLocant) return undefined;
  const isMarked = !/^\d+$/.test(caption.text);
  if (gap < REACH.beside && (heightOf(shared) > 0 || gap < REACH.above)) return claim(2.5 + gap);
  const row = { ...text, left: Math.min(text.right, rect.right), right: Math.max(text.left, rect.left) };
  const isInRow =
    text.top > rect.top - 1.5 * bondLength && text.bottom < rect.bottom + bondLength && !isShielded(row);
  // At the right of a row a bare number is a measurement; at the left it is the row's own.
  const isNearest = (): boolean =>
    !captions.some((other) => other !== caption && overlap(other.rect, row) && other.text.length > 25);
  if (isInRow && (centre.x < rect.left || /^[([]|^[A-Z]/.test(caption.text)) && isNearest())
    return claim((isMarked ? 4 : 5) + gap / 10 + Math.abs(centre.y - middle.y) / heightOf(rect));
  return undefined;
}

const follows = (line: Rect, above: Rect): boolean =>
  centreOf(line).y > above.bottom &&
  line.top - above.bottom < 0.7 * heightOf(above) &&
  widthOf(common(above, line)) > 0;

/** The caption and the lines that follow close beneath it. */
function linesFrom(first: Caption, captions: readonly Caption[]): Caption[] {
  const lines = [first];
  while (lines.length < 4) {
    const { rect } = lines[lines.length - 1];
    const next = captions.find((other) => follows(other.rect, rect));
    if (!next) break;
    lines.push(next);
  }
  return lines;
}

async function labelBelow(
  { rect, bondLength }: Drawing,
  lines: readonly Caption[],
): Promise<string | undefined> {
  const [first] = lines;
  const isCentred = Math.abs(centreOf(first.rect).x - centreOf(rect).x) < 0.25 * widthOf(rect) + bondLength;
  const isNarrow = widthOf(first.rect) < Math.max(1.6 * widthOf(rect), 13 * bondLength);
  const number = isNarrow ? numberIn(first.text) : undefined;
  if (number && !(first.read && first.text.length > number.length + 6 && !first.text.includes("="))) {
    // A scaffold over "1a, R = H" and "1b, R = Me" stands for both.
    const siblings = /, ?[RXY]|=/.test(first.text)
      ? lines.flatMap(({ text }) => (/, ?[RXY]|=/.test(text) ? (numberIn(text) ?? []) : []))
      : [number];
    return siblings.join(", ");
  }
  if (first.read && !(isCentred && isNarrow && isWorthReading(first))) return undefined;

  const { text, taken } = await nameIn(lines);
  const next = lines.at(taken);
  const opening = !next || next.read ? text : `${text} ${next.text}`;
  // In an experimental section the paragraph below a drawing opens with "Name (label)."
  const bracketed =
    /^[^.]*[a-z]{3}/.test(text) && !/^(To|A|The|In) /.test(text)
      ? (BRACKETED_LABEL.exec(opening.split(/(?<=\)\.) /)[0]) ?? NAMED_COMPOUND.exec(next?.text ?? ""))?.[1]
      : undefined;
  if (bracketed ?? !(isCentred && isNarrow)) return bracketed;
  const isName =
    /[a-z]{3}|^[A-Z][A-Z\d-]{2,}$|^\S+-\S+$/.test(text) &&
    text.split(" ").length <= 5 &&
    !NOT_A_NAME.test(text) &&
    !(FORMULA.test(text) && /\d/.test(text));
  return numberIn(text) ?? (isName ? text : undefined);
}

/** A name goes on in the next line when it is broken at a hyphen, inside a bracket, or before its last word. */
async function nameIn(lines: readonly Caption[]): Promise<{ text: string; taken: number }> {
  let text = (await textOf(lines[0])) ?? "";
  let taken = 1;
  const isBroken = (): boolean => /[-–]$/.test(text) || text.split("(").length > text.split(")").length;
  while (text && taken < lines.length && isBroken()) text += (await textOf(lines[taken++])) ?? "";
  const last =
    text && lines.length === taken + 1 && lines[taken].text.length < 16
      ? await textOf(lines[taken])
      : undefined;
  return /^[a-z]+( acid)?$/.test(last ?? "") && !NOT_A_NAME.test(last ?? "")
    ? { text: `${text} ${last}`, taken: taken + 1 }
    : { text, taken };
}

/** The next column of a table may hold the name, but the next column of a page holds prose. */
async function nameBeside(lines: readonly Caption[]): Promise<string | undefined> {
  const { text } = await nameIn(lines);
  const words = text.replace(/(?<=[,)\]-]) /g, "").split(" ");
  return words.length <= 4 && /[a-z]{5}/.test(text) && SYSTEMATIC.test(text) && !NOT_A_NAME.test(text)
    ? text
    : undefined;
}
