import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Compound, Spectrum } from "../../core/src/engine";
import { runOnTexts, share } from "./measure";
import { score } from "./score";
import { readRecords } from "./text-sets";

interface Truth {
  id: string;
  text: string;
  name: string | null;
  label?: string | null;
  smiles?: string;
}

interface Properties extends Truth {
  meltingPoint: number[] | null;
  yieldPercent: number | null;
  rotation: number | null;
  ir: number[] | null;
  uv: number[] | null;
  hrms: { calculated: number | null; found: number | null } | null;
}

export type NmrRecord = Truth & { smiles: string } & Record<
    `${"h" | "c"}${"Shifts" | "Conditions"}`,
    string | null
  >;

const bare = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z\d]/g, "");

/** By name, label or structure. The truth's name may be "amine 8"; where it has none, any compound will do. */
function isAbout({ names, labels, smiles }: Compound, { name, label, smiles: structure }: Truth): boolean {
  const wanted = [name, label, name?.split(" ").at(-1)].flatMap((text) =>
    text && text !== "N/A" ? bare(text) : [],
  );
  return (
    !wanted.length ||
    labels.some((own) => wanted.includes(bare(own))) ||
    names.some((own) => bare(own) === wanted[0]) ||
    (!!structure && score([smiles], structure, false).isExact)
  );
}

function claimsOf({ properties, spectra }: Compound): string[] {
  const values = properties.flatMap(({ type, value }) =>
    type === "meltingPoint"
      ? `${type} ${value[0]},${value.at(-1)}`
      : /^(yield|rotation)$/.test(type)
        ? `${type} ${String(value)}`
        : [],
  );
  const lists = spectra.flatMap(({ type, peaks, calculated = null, found = null }) =>
    type === "HRMS"
      ? `${type} ${calculated} ${found}`
      : /^(IR|UV)/.test(type)
        ? `${type} ${String(peaks.map(({ value }) => value))}`
        : [],
  );
  return [...new Set([...values, ...lists])];
}

function truthOf({ meltingPoint, yieldPercent, rotation, ir, uv, hrms }: Properties): string[] {
  const values = {
    meltingPoint,
    yield: yieldPercent,
    rotation,
    IR: ir,
    "UV-vis": uv,
    HRMS: hrms && `${hrms.calculated} ${hrms.found}`,
  };
  return Object.entries(values).flatMap(([type, value]) =>
    value === null ? [] : `${type} ${String(value)}`,
  );
}

/** The numbers outside the brackets. */
function shiftsIn(list: string): number[] {
  let text = list.normalize("NFKC");
  for (let depth = 0; depth < 4; depth++) text = text.replace(/[([{][^()[\]{}]*[)\]}]/g, " ");
  return (text.match(/(?<![A-Za-z\d.])\d+(?:\.\d+)?/g) ?? []).map(Number);
}

function isWhole({ peaks, solvent, frequency }: Spectrum, shifts: string, conditions: string): boolean {
  const megahertz = /(\d+(?:\.\d+)?)\s*MHz/.exec(conditions)?.[1];
  const hasSolvent = /CD|D2O|DMSO|C6D6|C5D5|MeOD|-\s?d\d?\b|\[D\d/i.test(conditions);
  return (
    String(peaks.flatMap(({ value }) => value.map(Math.abs))) === String(shiftsIn(shifts)) &&
    (!megahertz || frequency === Number(megahertz)) &&
    (!hasSolvent || (!!solvent && bare(conditions).includes(bare(solvent))))
  );
}

export async function benchRecords(
  data: string,
  { out, split }: { out: string; split: string },
): Promise<void> {
  const mistakes: string[] = [];
  const extracted = async (records: readonly Truth[]): Promise<Compound[][]> =>
    (
      await runOnTexts<Compound>(
        "extract",
        records.map(({ text }) => text),
      )
    ).results;
  const row = (right: number, found: number, wanted: number): object => ({
    values: wanted,
    precision: share(right, found),
    recall: share(right, wanted),
    F1: share(2 * right, found + wanted),
  });

  const paragraphs = await readRecords<Properties>(data, "properties.jsonl");
  let [right, found, wanted] = [0, 0, 0];
  for (const [index, compounds] of (await extracted(paragraphs)).entries()) {
    const record = paragraphs[index];
    const truth = truthOf(record);
    const claims = compounds.flatMap((compound) =>
      claimsOf(compound).map((claim) =>
        isAbout(compound, record) ? claim : `${claim} of ${compound.names[0] ?? compound.labels[0]}`,
      ),
    );
    [right, found, wanted] = [
      right + truth.filter((one) => claims.includes(one)).length,
      found + claims.length,
      wanted + truth.length,
    ];
    mistakes.push(
      ...truth.filter((one) => !claims.includes(one)).map((one) => `${record.id}\tmissed\t${one}`),
      ...claims.filter((one) => !truth.includes(one)).map((one) => `${record.id}\twrong\t${one}`),
    );
  }
  const properties = row(right, found, wanted);

  const records = await readRecords<NmrRecord>(data, "nmr-records.jsonl.gz", split);
  [right, found, wanted] = [0, 0, 0];
  for (const [index, compounds] of (await extracted(records)).entries()) {
    const record = records[index];
    for (const [type, nucleus] of [
      ["1H NMR", "h"],
      ["13C NMR", "c"],
    ] as const) {
      const [shifts, conditions] = [record[`${nucleus}Shifts`], record[`${nucleus}Conditions`] ?? ""];
      if (!shifts || !/\d/.test(shifts)) continue;
      const ofType = ({ spectra }: Compound): Spectrum[] =>
        spectra.filter((spectrum) => spectrum.type === type);
      const holders = compounds.filter((compound) =>
        ofType(compound).some((spectrum) => isWhole(spectrum, shifts, conditions)),
      );
      const isRight = holders.some((compound) => isAbout(compound, record));
      // A paragraph may hold other compounds' spectra, of which the truth says nothing.
      const claimed = compounds
        .filter((compound) => isAbout(compound, record) || holders.includes(compound))
        .flatMap(ofType);
      [right, found, wanted] = [right + Number(isRight), found + claimed.length, wanted + 1];
      if (!isRight)
        mistakes.push(
          [
            record.id,
            holders.length ? "compound" : "list",
            type,
            holders.length ? record.name : `${conditions} ${shifts}`,
            holders.length
              ? holders[0].names.concat(holders[0].labels)
              : JSON.stringify(
                  compounds
                    .flatMap(ofType)
                    .map(({ solvent, frequency, peaks }) => [
                      solvent,
                      frequency,
                      String(peaks.map(({ value }) => value)),
                    ]),
                ),
          ].join("\t"),
        );
    }
  }
  console.table({ properties, "nmr-records": row(right, found, wanted) });
  await mkdir(out, { recursive: true });
  await writeFile(join(out, "records.tsv"), mistakes.join("\n"));
}
