import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { FORMAT_VERSION, STATUSES, type DatasetRecord, type Header } from "./record";
import { inFileOrder, rowOf, type Row } from "./row";

export interface Contents {
  header: Header;
  rows: Map<string, Row>;
}

const NEWLINE = Buffer.from("\n");

export const idFrom = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);

/** Throws, naming the line, rather than leave out anything that a save would then lose. */
export function parseDataset(bytes: Buffer): Contents {
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8 text; save it as UTF-8");
  let header: Header | undefined;
  const rows = new Map<string, Row>();
  for (let start = 0, number = 1, end: number; start < bytes.length; start = end + 1, number++) {
    end = bytes.indexOf(NEWLINE[0], start);
    if (end < 0) end = bytes.length;
    const line = bytes.subarray(start, end - Number(bytes[end - 1] === 13));
    const text = line.toString().trim();
    if (!text) continue;
    const parsed = objectIn(text, number);
    if (!header) {
      header = checked(parsed);
      continue;
    }
    const record = completed(parsed, text, number);
    const twin = rows.get(record.id);
    if (twin && !twin.line.equals(line))
      throw new Error(`line ${number} has the id ${record.id}, as an earlier line does; remove one of them`);
    rows.set(record.id, rowOf(record, line));
  }
  return { header: header ?? { kekulens: "dataset", version: FORMAT_VERSION }, rows };
}

function objectIn(text: string, number: number): object {
  if (/^[<=>]{7}/.test(text)) throw new Error(`line ${number} is part of a merge conflict; resolve it first`);
  try {
    if (text.startsWith("{")) return JSON.parse(text) as object;
  } catch {
    // Reported below, with the line.
  }
  throw new Error(`line ${number} is not a JSON object`);
}

function checked(header: { kekulens?: unknown; version?: unknown }): Header {
  if (header.kekulens !== "dataset" || typeof header.version !== "number")
    throw new Error("its first line is not the header of a Kekulens dataset");
  if (header.version > FORMAT_VERSION)
    throw new Error(
      `it has format version ${header.version}, and this Kekulens reads up to ${FORMAT_VERSION}; update Kekulens to open it`,
    );
  return header as Header;
}

/** A line that a script added needs no more than a `smiles`. */
function completed(
  given: Partial<Record<keyof DatasetRecord, unknown>>,
  text: string,
  number: number,
): DatasetRecord {
  given.id ??= idFrom(text, number);
  given.status ??= "new";
  given.smiles ??= null;
  // pandas writes null for a missing value.
  given.confidence ??= undefined;
  given.label = typeof given.label === "number" ? String(given.label) : (given.label ?? null);
  const wrong = (["id", "smiles", "label"] as const).find(
    (field) => given[field] !== null && typeof given[field] !== "string",
  );
  if (wrong) throw new Error(`on line ${number}, "${wrong}" is not text`);
  if (!STATUSES.includes(given.status as never))
    throw new Error(`on line ${number}, "status" is none of ${STATUSES.join(", ")}`);
  return given as DatasetRecord;
}

export function writeDataset({ header, rows }: Contents): Buffer[] {
  const lines = [
    Buffer.from(JSON.stringify(header)),
    ...[...rows.values()].sort(inFileOrder).map(({ line }) => line),
  ];
  return lines.flatMap((line) => [line, NEWLINE]);
}
