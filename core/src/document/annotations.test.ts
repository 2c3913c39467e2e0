import fc from "fast-check";
import { expect, test } from "vitest";
import { annotated, correctionsIn, readAnnotations } from "./annotations";

const [BEFORE, WORD, AFTER] = [
  "Dissolve it in water, add salt and wash with ",
  "water",
  " until the washings are clear.",
];
const SOLVENT = { kind: "entity", type: "compound", role: "workup" };
const stored = annotated(
  BEFORE + WORD + AFTER,
  readAnnotations(null),
  { start: BEFORE.length, end: BEFORE.length + WORD.length },
  SOLVENT,
);

test("a correction stays on its words, whatever is typed around them", () => {
  const typed = fc
    .array(fc.constantFrom(" water", "\n\n", " wash", "🧪", "x"), { maxLength: 4 })
    .map((parts) => parts.join(""));
  const inserted = (text, at, more) => text.slice(0, at) + more + text.slice(at);
  fc.assert(
    fc.property(
      typed,
      typed,
      fc.integer({ min: 20, max: BEFORE.length - 5 }),
      fc.integer({ min: 5, max: AFTER.length }),
      (left, right, leftAt, rightAt) => {
        const before = inserted(BEFORE, leftAt, left);
        expect(correctionsIn(before + WORD + inserted(AFTER, rightAt, right), stored)).toMatchObject([
          { ...SOLVENT, start: before.length },
        ]);
      },
    ),
    { seed: 1 },
  );
});

test("the same word elsewhere does not inherit it", () => {
  expect(correctionsIn(`${BEFORE}brine${AFTER}`, stored)).toEqual([]);
});

test("a later format is refused", () => {
  expect(() => readAnnotations({ version: 2 })).toThrow("update Kekulens");
});
