import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { toProse } from "./prose";
import { loadTagger, spell } from "./tagger";
import { wordsOf } from "./words";

test("words are made and spelt as they were in training", () => {
  const classes = JSON.parse(readFileSync("models/tagger/classes.json", "utf8"));
  const words = wordsOf(toProse({ source: classes.example.text }).text);
  expect(words.map(({ text }) => spell(text, classes))).toEqual(classes.example.spellings);
});

test("a passage is tagged the same alone and among others", async () => {
  const tagger = await loadTagger("models/tagger");
  const passages = ["Quercetin and other flavonoids", "", "acid was added to 2-chloropyridine"].map(wordsOf);
  const together = await tagger(passages);
  expect(together[0].map(({ start, end, type }) => [start, end, type])).toEqual([
    [0, 9, "compound"],
    [20, 30, "class"],
  ]);
  const [[alone]] = await tagger([passages[2]]).then((found) => [found[0].slice(-1)]);
  expect(together[2].at(-1)).toEqual({ ...alone, confidence: expect.closeTo(alone.confidence, 4) });
});
