import { centroid, nearest } from "../../chem/geometry";
import type { Glyph, Mark } from "./marks";
import type { Pair } from "./pairs";

/** One way to read a label's characters. */
export interface Spelling {
  text: string;
  /** The marks that the characters of `text` come from. */
  marks: Mark[];
  /** Minus the logarithm of its probability. */
  cost: number;
}

const MOST_SPELLINGS = 24;
const LONGEST_LABEL = 40;
/** Characters that many fonts draw alike, so that only the chemistry can tell them apart. */
const LOOKALIKES = ["O0o", "Il1i", "S5s", "Cc", "Pp", "Xx", "Zz", "Vv", "Ww", "B8", "(["].flatMap((set) =>
  Array.from(set, (character) => [character, set] as const),
);
const LOOKS_LIKE = new Map(LOOKALIKES);
const LOOKALIKE_SHARE = 0.02;

/** Groups characters into labels, each in reading order. */
export function groupLabels(marks: readonly Mark[], pairs: readonly Pair[]): Mark[][] {
  const labelOf = new Map(marks.filter((mark) => mark.kind === "character").map((mark) => [mark, [mark]]));
  const links = pairs.filter(({ from, to }) => labelOf.has(from) && labelOf.has(to));
  const linksAt = new Map([...labelOf.keys()].map((mark): [Mark, Pair[]] => [mark, []]));
  for (const link of links) for (const end of [link.from, link.to]) linksAt.get(end)?.push(link);
  const strength = ({ probabilities }: Pair): number => probabilities["same-label"];

  for (const link of links.filter((pair) => strength(pair) > 0.4).sort((a, b) => strength(b) - strength(a))) {
    const [first = [], second = []] = [labelOf.get(link.from), labelOf.get(link.to)];
    if (first === second) continue;
    const between = second
      .flatMap((mark) => linksAt.get(mark) ?? [])
      .filter(({ from, to }) => labelOf.get(from) === first || labelOf.get(to) === first);
    // One stray character must not join two labels that the reader sees a bond between.
    const bonded = Math.max(...between.map((pair) => 1 - pair.probabilities.none - strength(pair)));
    if (bonded > strength(link)) continue;
    first.push(...second);
    for (const mark of second) labelOf.set(mark, first);
  }
  return [...new Set(labelOf.values())].map(inReadingOrder);
}

/** Left to right, with a hydrogen or a charge that is stacked above or below its atom read after it. */
function inReadingOrder(label: readonly Mark[]): Mark[] {
  const byX = label.toSorted((a, b) => a.x - b.x);
  const base = byX.filter((mark) => mark.superscript + mark.subscript < 0.5);
  if (base.length < 2) return subscriptsFirst(byX);
  const anchor = base.reduce((best, mark) => (mark.port > best.port ? mark : best));
  const isOffLine = (mark: Mark): boolean =>
    Math.abs(mark.y - anchor.y) > Math.max(7, Math.abs(mark.x - anchor.x) * 0.5);
  const stacked = base.filter(isOffLine);
  if (!stacked.length) return subscriptsFirst(byX);
  const isStacked = (mark: Mark): boolean => stacked.includes(nearest(mark, base) ?? mark);
  const line = byX.filter((mark) => !isStacked(mark));
  const owner =
    nearest(
      centroid(stacked.slice(0, 1)),
      line.filter((mark) => base.includes(mark)),
    ) ?? anchor;
  return subscriptsFirst(line.toSpliced(line.indexOf(owner) + 1, 0, ...byX.filter(isStacked)));
}

/** Where a charge stands over a count, as in NH3+, the count is read first. */
function subscriptsFirst(label: Mark[]): Mark[] {
  for (let at = 1; at < label.length; at++) {
    const [before, mark] = [label[at - 1], label[at]];
    if (before.superscript > 0.5 && mark.subscript > 0.5 && mark.x - before.x < 3)
      [label[at - 1], label[at]] = [mark, before];
  }
  return label;
}

/** The likeliest texts of a label, likeliest first. A superscript has ^ before it. */
export function spellings(label: readonly Mark[]): Spelling[] {
  const width = label.length > LONGEST_LABEL ? 1 : MOST_SPELLINGS;
  let beam: Spelling[] = [{ text: "", marks: [], cost: 0 }];
  for (const mark of label) {
    const options = readingsOf(mark);
    beam = beam
      .flatMap(({ text, marks, cost }) =>
        options.map((glyph) => ({
          text: text + glyph.text,
          marks: glyph.text ? [...marks, mark] : marks,
          cost: cost - Math.log(glyph.probability),
        })),
      )
      .sort((a, b) => a.cost - b.cost)
      .filter(({ cost }, rank, sorted) => rank < width && cost < sorted[0].cost + 9);
  }
  return beam.filter(({ text }) => text);
}

function readingsOf({ glyphs, superscript }: Mark): Glyph[] {
  const shares = new Map(glyphs.slice(0, 6).map(({ text, probability }) => [text, probability]));
  const [likeliest] = glyphs;
  for (const twin of LOOKS_LIKE.get(likeliest.text) ?? "") {
    shares.set(twin, Math.max(shares.get(twin) ?? 0, likeliest.probability * LOOKALIKE_SHARE));
  }
  return [...shares].flatMap(([text, probability]) => {
    if (!/[\da-z+-]/.test(text)) return [{ text, probability }];
    const both = [
      { text: `^${text}`, probability: probability * superscript },
      { text, probability: probability * (1 - superscript) },
    ];
    return both.filter((glyph) => glyph.probability > 1e-4);
  });
}
