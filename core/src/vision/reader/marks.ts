import type { Point } from "../../chem/geometry";
import type { Floats } from "../../inference/model";
import { sigmoid, type Networks } from "../networks";

export type MarkKind = "vertex" | "attachment" | "circle" | "bracket" | "character";

/** One reading of a character. An empty text means that there is no character after all. */
export interface Glyph {
  text: string;
  probability: number;
}

/** A point of interest, in pixels of the reader's view. */
export interface Mark extends Point {
  kind: MarkKind;
  /** That there is a mark of this kind here. */
  probability: number;
  /** For a character, likeliest first. */
  glyphs: Glyph[];
  superscript: number;
  subscript: number;
  /** That a bond points at this character. */
  port: number;
}

/** Several times what the largest molecule that we can write needs; a page of text has more. */
export const MOST_MARKS = 4000;
const WEAKEST_PEAK = -2.2;
const HEAT_STRIDE = 2;
const SHAPES = ["vertex", "attachment", "circle", "bracket"] as const;
/** Stands for a character outside the reader's alphabet. */
export const FOREIGN = "?";

export async function findMarks(
  { marks, classes }: Networks,
  heat: Floats,
  features: Floats,
): Promise<Mark[]> {
  const peaks = findPeaks(heat);
  if (!peaks.length) return [];
  if (peaks.length > MOST_MARKS)
    throw new Error(`the picture holds over ${MOST_MARKS} atoms and characters; crop it to the structure`);
  const points = { data: Float32Array.from(peaks.flatMap(({ x, y }) => [x, y])), dims: [peaks.length, 2] };
  const { kinds, scripts, ports } = await marks.run({ features, points });
  const firstCharacter = classes.marks.indexOf("foreign");
  const found = peaks.map((peak, index): Mark => {
    const row = kinds.data.subarray(index * classes.marks.length, (index + 1) * classes.marks.length);
    const glyphs: Glyph[] = [];
    let anyCharacter = 0;
    for (let at = firstCharacter; at < row.length; at++) {
      anyCharacter += row[at];
      if (row[at] > 0.0005)
        glyphs.push({ text: at === firstCharacter ? FOREIGN : classes.marks[at], probability: row[at] });
    }
    const [kind, probability] = SHAPES.map((shape): [MarkKind, number] => [
      shape,
      row[classes.marks.indexOf(shape)],
    ]).reduce((best, next) => (next[1] > best[1] ? next : best), ["character", anyCharacter]);
    const script = (name: string): number =>
      scripts.data[index * classes.scripts.length + classes.scripts.indexOf(name)];
    return {
      ...peak,
      kind,
      probability,
      glyphs: [...glyphs, { text: "", probability: Math.max(1 - anyCharacter, 1e-4) }].sort(
        (a, b) => b.probability - a.probability,
      ),
      superscript: script("super"),
      subscript: script("sub"),
      port: ports.data[index],
    };
  });
  return found.filter((mark) => mark.probability > 0.08);
}

function findPeaks({ data, dims: [, , rows, columns] }: Floats): Point[] {
  const peaks: Point[] = [];
  for (let row = 1; row < rows - 1; row++) {
    for (let column = 1, at = row * columns + 1; column < columns - 1; column++, at++) {
      const value = data[at];
      if (value < WEAKEST_PEAK) continue;
      // Quantised heat has ties, and of two equal neighbours only the first is the peak.
      const before = Math.max(
        data[at - columns - 1],
        data[at - columns],
        data[at - columns + 1],
        data[at - 1],
      );
      const after = Math.max(
        data[at + 1],
        data[at + columns - 1],
        data[at + columns],
        data[at + columns + 1],
      );
      if (value <= before || value < after) continue;
      peaks.push({
        x: (column + 0.5 + summit(data[at - 1], value, data[at + 1])) * HEAT_STRIDE,
        y: (row + 0.5 + summit(data[at - columns], value, data[at + columns])) * HEAT_STRIDE,
      });
    }
  }
  return peaks;
}

/** Where a bell through three neighbouring samples peaks, measured from the middle one. */
function summit(...logits: [number, number, number]): number {
  const [before, middle, after] = logits.map((logit) => Math.log(sigmoid(logit)));
  return (before - after) / (2 * (before - 2 * middle + after) || 1);
}
