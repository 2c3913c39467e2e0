import { stringify } from "csv-stringify/sync";
import { sdfRecord } from "../chem/sdf";
import type { Property } from "../records/types";
import { lineOf, storedMolfile, textWithUnit, type DatasetRecord } from "./record";

export const EXPORT_FORMATS = ["csv", "sdf", "xlsx", "jsonl"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type Cell = string | number | undefined;

const MOST_IN_A_CELL = 32_767;
const NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d{1,14})?$/;

const headingOf = ({ type, target }: Property): string => (target ? `${type} ${target}` : type);

/** Our own fields, then the values that were extracted, then the user's columns. */
function cellsOf({
  smiles,
  label,
  name,
  systematicName,
  status,
  confidence,
  inchiKey,
  source,
  model,
  reading,
  columns,
}: DatasetRecord): [Record<string, Cell>, Map<string, Cell>] {
  const own = {
    smiles: smiles ?? (reading?.molfile ? undefined : reading?.written),
    label: label ?? undefined,
    name,
    systematicName,
    status,
    confidence,
    inchiKey: inchiKey ?? undefined,
    source: source?.path,
    page: source?.page,
    box: source?.box?.join(" "),
    doi: source?.doi,
    patent: source?.patent,
    sourceHash: source?.hash,
    model,
  };
  const others = new Map<string, Cell>();
  const add = (heading: string, text: string): unknown =>
    others.set(heading, others.has(heading) ? `${others.get(heading)}; ${text}` : text);
  for (const property of reading?.properties ?? []) add(headingOf(property), textWithUnit(property));
  for (const { type, text } of reading?.spectra ?? []) add(type, text);
  for (const [column, value] of Object.entries(columns ?? {}))
    others.set(
      column,
      typeof value === "string" || typeof value === "number"
        ? value
        : value === null
          ? undefined
          : JSON.stringify(value),
    );
  return [own, others];
}

/** A header and a row for each record. Our columns give way to a user's of the same name, and empty ones are left out. */
export function tableOf(records: readonly DatasetRecord[]): [string[], ...Cell[][]] {
  const rows = records.map(cellsOf);
  const theirs = [...new Set(rows.flatMap(([, others]) => [...others.keys()]))];
  const ours = Object.keys(rows.at(0)?.[0] ?? { smiles: "" }).filter(
    (field) => field === "smiles" || rows.some(([own]) => own[field] !== undefined),
  );
  return [
    [...ours.map((field) => (theirs.includes(field) ? `kekulens ${field}` : field)), ...theirs],
    ...rows.map(([own, others]) => [
      ...ours.map((field) => own[field]),
      ...theirs.map((column) => others.get(column)),
    ]),
  ];
}

/** A cell that a spreadsheet would run starts with an apostrophe; a negative number does not need one. */
export const toCsv = (rows: readonly (readonly (Cell | null)[])[]): string =>
  stringify(
    rows.map((row) =>
      row.map((cell) =>
        typeof cell === "string" && /^'*[=+\-@\t\r]/.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell,
      ),
    ),
  );

/** `layOut` gives molfiles for SMILES that have no drawn pose. */
export async function exportRecords(
  records: readonly DatasetRecord[],
  format: ExportFormat,
  layOut: (structures: string[]) => Promise<(string | undefined)[]>,
): Promise<Buffer> {
  if (format === "jsonl") return Buffer.concat(records.map((record) => Buffer.from(`${lineOf(record)}\n`)));
  const table = tableOf(records);
  if (format === "csv") return Buffer.from(toCsv(table));
  if (format === "xlsx") return toWorkbook(table);
  const [header, ...rows] = table;
  const unposed = records
    .filter((record) => record.smiles && !storedMolfile(record))
    .map(({ smiles }) => smiles ?? "");
  const poses = new Map((await layOut(unposed)).map((molfile, index) => [unposed[index], molfile]));
  return Buffer.concat(
    records.map((record, index) => {
      const fields = header.map((name, column) => [name, rows[index][column]] as const);
      return Buffer.from(
        sdfRecord(
          storedMolfile(record) ?? poses.get(record.smiles ?? ""),
          record.label ?? record.name,
          fields,
        ),
      );
    }),
  );
}

/** Every cell is a number or a string, and none a formula. */
async function toWorkbook([header, ...rows]: ReturnType<typeof tableOf>): Promise<Buffer> {
  const { default: writeXlsxFile } = await import("write-excel-file/node");
  const cells = rows.map((row, index) =>
    row.map((cell, column) => {
      if (typeof cell !== "string") return cell === undefined ? null : { value: cell, type: Number };
      if (cell.length > MOST_IN_A_CELL)
        throw new Error(
          `"${header[column]}" of record ${index + 1} is too long for a spreadsheet's cell; export CSV instead`,
        );
      const isNumber = header[column] !== "label" && NUMBER.test(cell) && String(Number(cell)) === cell;
      return isNumber ? { value: Number(cell), type: Number } : { value: cell, type: String };
    }),
  );
  return writeXlsxFile(
    [header.map((value) => ({ value, type: String, fontWeight: "bold" as const })), ...cells],
    { stickyRowsCount: 1 },
  ).toBuffer();
}
