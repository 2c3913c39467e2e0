import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Tagged } from "../../core/src/engine";
import { runOnTexts } from "./measure";
import { readRecords, TEXT_SETS, type Claim } from "./text-sets";

/** Enough text that start-up does not decide the speed. */
const SPEED_CHARACTERS = 1_500_000;
const CONTEXT = 45;

const key = ({ start, end, label }: Claim): string => `${start} ${end} ${label}`;
const rounded = (value: number): number => Number(value.toFixed(3));

export async function benchText(data: string, { out }: { out: string }): Promise<void> {
  const [scores, speeds]: Record<string, object>[] = [{}, {}];
  const mistakes: string[] = [];
  for (const [file, measures] of Object.entries(TEXT_SETS)) {
    const [set] = file.split(".");
    const records = await readRecords(data, file);
    const length = records.reduce((sum, { text }) => sum + text.length, 0);
    const copies = Math.round(SPEED_CHARACTERS / length) || 1;
    const { results, seconds, peakMegabytes } = await runOnTexts<Tagged>(
      "tag",
      Array.from({ length: copies }, () => records.map(({ text }) => text)).flat(),
    );
    speeds[set] = {
      characters: length * copies,
      "characters/s": Math.round((length * copies) / seconds),
      "peak MB": Math.round(peakMegabytes),
    };

    for (const [name, measure] of Object.entries(measures)) {
      let [right, found, wanted] = [0, 0, 0];
      for (const [index, { id, text }] of records.entries()) {
        const [truth, claims] = [measure.truth(records[index]), measure.found(results[index][0])];
        const without = (these: Claim[], those: Claim[]): Claim[] =>
          these.filter((claim) => !those.some((other) => key(other) === key(claim)));
        const [missed, extra] = [without(truth, claims), without(claims, truth)];
        [right, found, wanted] = [
          right + truth.length - missed.length,
          found + claims.length,
          wanted + truth.length,
        ];
        for (const claim of [...missed, ...extra].sort((a, b) => a.start - b.start)) {
          const { start, end, label = "" } = claim;
          const excerpt = `${text.slice(Math.max(0, start - CONTEXT), start)}⟦${text.slice(start, end)}⟧${text.slice(end, end + CONTEXT)}`;
          mistakes.push(
            [
              set,
              name,
              id,
              missed.includes(claim) ? "missed" : "extra",
              label,
              excerpt.replace(/\s+/g, " "),
            ].join("\t"),
          );
        }
      }
      scores[`${set} ${name}`] = {
        truth: wanted,
        precision: rounded(right / found),
        recall: rounded(right / wanted),
        F1: rounded((2 * right) / (found + wanted)),
      };
    }
  }
  console.table(scores);
  console.table(speeds);
  await mkdir(out, { recursive: true });
  await writeFile(join(out, "text-mistakes.tsv"), mistakes.join("\n"));
  console.log(`Mistakes: ${join(out, "text-mistakes.tsv")}`);
}
