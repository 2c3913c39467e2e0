import { distance, distanceToSegment, nearest, type Point } from "../../chem/geometry";
import { plainText } from "../../chem/label/tokens";
import type { Bond } from "../../chem/molecule";
import { canWriteOut, unitBetween, writeOut } from "../../chem/repeat";
import { NOT_EXPRESSED, type Built } from "./built";
import type { Draft, Node } from "./graph";

/** In bond lengths. */
const REACH = { bond: 0.3, count: 1.6 };
const COUNT = /^(?:[1-9]\d?(?:-\d{1,2})?|[a-z]\d?)$/;
const MOST_WRITTEN_OUT = 40;
/** Brackets are read less surely than their marks' probabilities say. */
const TRUST = 0.85;

/** Writes out a unit that has a number, and marks one that has a letter or a range as repeated. */
export function readBrackets(
  built: Built,
  { brackets, looseText }: Draft,
  drawn: ReadonlyMap<Bond, Point[]>,
  bondLength: number,
): void {
  const { molecule } = built;
  const cuts = [...drawn]
    .flatMap(([bond, [from, to]]) => {
      const mark = brackets.find((at) => distanceToSegment(at, from, to) < REACH.bond * bondLength);
      return mark ? [{ bond, mark }] : [];
    })
    .sort((a, b) => a.mark.x - b.mark.x);
  const countOf = ({ spellings }: Node) =>
    spellings.slice(0, 3).find(({ text }) => COUNT.test(plainText(text)));
  const countAfter = (mark: Point) => {
    const text = nearest(
      mark,
      looseText.filter((node) => node.x > mark.x && node.y > mark.y && countOf(node)),
    );
    return text && distance(text, mark) < REACH.count * bondLength ? countOf(text) : undefined;
  };

  for (let open = cuts.shift(); open; open = cuts.shift()) {
    const close = cuts.at(0);
    const [unit, count] = close ? [unitBetween(molecule, open.bond, close.bond), countAfter(close.mark)] : [];
    if (!unit || !count) {
      built.confidence *= NOT_EXPRESSED;
      built.warnings.push({
        type: "repeat-unit",
        message:
          "A bracket crosses a bond, but its partner or its count was not read; what it encloses is given once.",
        atoms: [open.bond.from, open.bond.to],
      });
      continue;
    }
    cuts.shift();
    const [text, confidence] = [plainText(count.text), TRUST * Math.exp(-count.cost)];
    built.confidence *= confidence;
    if (Number(text) <= MOST_WRITTEN_OUT && canWriteOut(molecule, unit)) {
      for (const original of writeOut(molecule, unit, Number(text)))
        built.atoms.push({ at: built.atoms[original].at, confidence });
      built.bondConfidences.push(...molecule.bonds.slice(built.bondConfidences.length).map(() => confidence));
    } else molecule.repeats.push({ atoms: unit.atoms, count: text });
  }
}
