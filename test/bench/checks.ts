import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Finding } from "../../core/src/engine";
import { runOnTexts, share } from "./measure";
import { readRecords } from "./text-sets";

const SLIPS_OF_A_KIND = 200;
const CONTEXT = 130;

const times =
  (factor: number) =>
  (written: string): string =>
    (Number(written) * factor)
      .toPrecision(Math.max(2, written.replace(/^[0.]+|\./g, "").length))
      .replace(/.*e.*/, (long) => String(Number(long)));
const plus =
  (step: number) =>
  (written: string): string =>
    (Number(written) + step).toFixed(written.split(".").at(1)?.length ?? 0);
const SLIPS = [times(1.25), times(10), times(0.5), times(0.1)];

/** Each pattern matches a number where the text has the others that its sum needs. Nothing here asks the product. */
const PLANTS: Record<string, { pattern: RegExp; slips: ((written: string) => string)[] }> = {
  "moles against mass": { pattern: /(?<=[a-z]{4} \([\d.]+ m?g, )\d+(?:\.\d+)?(?= mmol\))/, slips: SLIPS },
  "moles against volume": {
    pattern:
      /(?<=\((?:[\d.]+ m[lL], [\d.]+ ?M(?: in \w+)?|[\d.]+ ?M(?: in \w+)?, [\d.]+ m[lL]), )[\d.]+(?= mmol\))/,
    slips: SLIPS,
  },
  equivalents: {
    pattern: /(?<=mmol, 1(?:\.0+)? eq.*mmol, )[\d.]+(?= eq)/,
    slips: [times(1.4), times(10), times(0.6)],
  },
  yield: {
    pattern:
      /(?<=^[^.]*(?:\.\d[^.]*)*?\d mmol\).*\([\d.]+ m?g, [\d.]+ mmol, )\d\d(?:\.\d)?(?=%(?:\)| yield))|(?<=^[^.]*(?:\.\d[^.]*)*?\d mmol\).*(?:give|gave|afford|afforded) \S{25,} \([\d.]+ m?g, )\d\d(?=%)/,
    slips: [
      (written) => plus(Number(written) > 50 ? -12 : 12)(written),
      (written) => plus(Number(written) > 50 ? -30 : 30)(written),
    ],
  },
  "HRMS calculated": {
    pattern: /(?<=HR.{0,40}[Cc]alc\w*\.? for C\d+H\w+[^\d]{1,14})\d{3}\.\d{4}/,
    slips: [plus(10), plus(0.009), plus(-1)],
  },
  "HRMS found": {
    pattern: /(?<=HR.{0,70}\d\.\d{4}.{1,4}[Ff]ound:? )\d{3}\.\d{4}/,
    slips: [plus(10), plus(0.09), plus(-1)],
  },
  "elemental analysis": {
    pattern: /(?<=Anal.{0,20}[Cc]alc.{0,9} C\d+H\w+:? C,? )\d\d\.\d\d/,
    slips: [plus(1), plus(-10), plus(0.45)],
  },
  "¹H count": {
    pattern: /(?<=^\S{20,}[^.]{0,40}\.[^]*1H.NMR[^;]*?\(s, )3(?=H\))/,
    slips: [plus(6), plus(3)],
  },
};

export async function benchChecks(data: string, { out, part }: { out: string; part: number }): Promise<void> {
  const textsOf = async (file: string): Promise<string[]> =>
    (await readRecords<{ text: string }>(data, file, "train")).map(({ text }) => text);
  const texts = [
    ...(await textsOf("nmr-records.jsonl.gz")),
    ...(await textsOf("paragraphs.jsonl.gz")).filter((_, index) => index % 5 === part),
  ];
  const { results, seconds } = await runOnTexts<Finding>("check", texts);
  const around = (text: string, start: number, end: number): string =>
    `${text.slice(Math.max(0, start - CONTEXT), start)}«${text.slice(start, end)}»${text.slice(end, end + CONTEXT / 2)}`.replace(
      /\s+/g,
      " ",
    );
  const findings = results.flatMap((found, index) =>
    found.map(({ rule, message, start, end }) =>
      [index, rule, message, around(texts[index], start, end)].join("\t"),
    ),
  );

  const planted = Object.entries(PLANTS).flatMap(([kind, { pattern, slips }]) =>
    texts
      .flatMap((text, index) =>
        results[index].length
          ? []
          : [pattern.exec(text)].filter((match) => !!match).map((match) => ({ text, match })),
      )
      .slice(0, SLIPS_OF_A_KIND)
      .map(({ text, match: { 0: written, index } }, rank) => {
        const wrong = slips[rank % slips.length](written);
        const changed = text.slice(0, index) + wrong + text.slice(index + written.length);
        return { kind, text: changed, shown: `${written}\t${around(changed, index, index + wrong.length)}` };
      }),
  );
  const caught = (
    await runOnTexts<Finding>(
      "check",
      planted.map(({ text }) => text),
    )
  ).results;
  const missed = planted.filter((_, index) => !caught[index].length);
  const rowOf = (kind?: string): object => {
    const [all, misses] = [planted, missed].map(
      (some) => some.filter((one) => one.kind === (kind ?? one.kind)).length,
    );
    return { planted: all, caught: share(all - misses, all) };
  };
  console.table({
    ...Object.fromEntries(Object.keys(PLANTS).map((kind) => [kind, rowOf(kind)])),
    all: rowOf(),
  });
  console.log(
    `${findings.length} findings in ${texts.length} untouched paragraphs, in ${seconds.toFixed(0)} s; they are in ${out}`,
  );
  await mkdir(out, { recursive: true });
  await writeFile(join(out, "findings.tsv"), findings.join("\n"));
  await writeFile(
    join(out, "missed-slips.tsv"),
    missed.map(({ kind, shown }) => `${kind}\t${shown}`).join("\n"),
  );
}
