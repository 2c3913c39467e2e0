import type { Preparation } from "../records/types";
import { lineOf, type DatasetRecord } from "./record";

/** A record as a line, with just enough of it parsed to sort and search. Poses and spectra are most of its size. */
export interface Row extends Omit<DatasetRecord, "reading" | "correction"> {
  line: Buffer;
  isCorrected: boolean;
  names?: string[];
  preparation?: Preparation;
}

/** Drawings whose middles are about this close in height stand in one row, in points or pixels. */
const ROW_HEIGHT = 40;

export function rowOf(record: DatasetRecord, line: Buffer = Buffer.from(lineOf(record))): Row {
  const { reading, correction, ...short } = record;
  const isCorrected = correction?.smiles !== undefined && !!reading;
  return Object.assign(short, {
    line,
    isCorrected,
    names: reading?.names,
    preparation: reading?.preparation,
  });
}

/** The row's own id and status stand in for any that a hand-written line lacks. */
export const recordOf = ({ line, id, status, smiles, label }: Row): DatasetRecord => ({
  ...(JSON.parse(line.toString()) as DatasetRecord),
  id,
  status,
  smiles,
  label,
});

/** By file, then by place in it. Records without a source come last. */
export function inFileOrder(a: Row, b: Row): number {
  const [first, second] = [a.source, b.source];
  const byText = (one: string, other: string): number => Number(one > other) - Number(one < other);
  if (!first || !second) return Number(!first) - Number(!second) || byText(a.id, b.id);
  const place = ({ box, start, line, paragraph }: typeof first): number =>
    (box && Math.round((box[1] + box[3] / 2) / ROW_HEIGHT)) ?? start ?? line ?? paragraph ?? 0;
  return (
    byText(first.path, second.path) ||
    (first.page ?? first.cell ?? 0) - (second.page ?? second.cell ?? 0) ||
    place(first) - place(second) ||
    (first.box?.[0] ?? 0) - (second.box?.[0] ?? 0) ||
    byText(a.id, b.id)
  );
}
