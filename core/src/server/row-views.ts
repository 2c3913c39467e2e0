import { depict, depictMolfile, depictSmiles } from "../chem/depict";
import { readOwnMolfile } from "../chem/molfile";
import { overlayOf } from "../chem/overlay";
import { isKept } from "../dataset/query";
import { storedMolfile, textWithUnit, type DatasetRecord } from "../dataset/record";
import { recordOf, type Row } from "../dataset/row";
import { LONGEST_SMILES } from "../document/smiles";
import type { Location, RowView, Summary } from "../protocol";

const NO_DOUBTS = { atoms: [], bonds: [] };

const locationOf = ({ start, end, cell, paragraph, line, page, box }: Location): Location => ({
  start,
  end,
  cell,
  paragraph,
  line,
  page,
  box,
});

function drawingOf(record: DatasetRecord): string {
  const { reading, smiles, status } = record;
  const molfile = storedMolfile(record);
  if (molfile === reading?.molfile && molfile && reading?.positions)
    return depict(readOwnMolfile(molfile), (status === "new" && reading.doubtful) || NO_DOUBTS);
  return molfile
    ? depictMolfile(molfile)
    : smiles && smiles.length <= LONGEST_SMILES
      ? depictSmiles(smiles)
      : "";
}

function changeOf({ change, reading, smiles }: DatasetRecord): string | undefined {
  if (change?.kind !== "changed")
    return change && (change.kind === "added" ? "New in the last run" : "Not found in the last run");
  const [was, is] = [change.was, reading?.smiles].map((read) => read ?? "no molecule");
  return smiles === reading?.smiles ? `Was read as ${was}` : `Now read as ${is}; your decision stands`;
}

// Scrolling back, and any edit, asks again for rows that have not changed.
// A row holds on to the bytes of its whole file, which must go when the dataset is closed.
let drawn = { views: new WeakMap<Row, RowView>(), count: 0 };
const MOST_VIEWS = 2000;

export function viewOf(row: Row): RowView {
  const known = drawn.views.get(row);
  if (known) return known;
  if (++drawn.count > MOST_VIEWS) drawn = { views: new WeakMap(), count: 1 };
  const record = recordOf(row);
  const { id, status, label, smiles, source, reading, columns } = record;
  const isRead = smiles === reading?.smiles;
  const view: RowView = {
    id,
    status,
    label,
    smiles,
    confidence: row.confidence,
    name: record.name ?? record.systematicName,
    svg: drawingOf(record),
    isCorrected: row.isCorrected,
    change: changeOf(record),
    warnings: (isRead && reading.warnings) || [],
    columns: Object.fromEntries(
      Object.entries(columns ?? {}).map(([name, value]) => [
        name,
        typeof value === "string" ? value : JSON.stringify(value),
      ]),
    ),
    source: source
      ? { ...locationOf(source), path: source.path, citation: source.doi ?? source.patent }
      : undefined,
    values: [...(reading?.properties ?? []), ...(reading?.spectra ?? [])].map((value) => ({
      type: "target" in value && value.target ? `${value.type} ${value.target}` : value.type,
      text: textWithUnit(value),
      location: locationOf(value),
    })),
    overlay:
      isRead && reading.molfile && reading.positions
        ? overlayOf(reading.molfile, reading.positions, reading.doubtful ?? NO_DOUBTS)
        : undefined,
    structure: storedMolfile(record) ?? smiles ?? reading?.written ?? "",
  };
  drawn.views.set(row, view);
  return view;
}

export function summaryOf(rows: Iterable<Row>): Summary {
  const summary = {
    counts: { new: 0, accepted: 0, rejected: 0, merged: 0, changed: 0, invalid: 0 },
    hasValues: false,
    hasPictures: false,
  };
  const columns = new Set<string>();
  for (const row of rows) {
    summary.counts[row.status]++;
    summary.counts.changed += Number(!!row.change);
    summary.counts.invalid += Number(isKept(row) && !row.smiles);
    summary.hasValues ||= row.origin === "extract";
    summary.hasPictures ||= !!row.source?.box;
    for (const column in row.columns) columns.add(column);
  }
  return { ...summary, columns: [...columns] };
}
