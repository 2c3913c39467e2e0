import { areaOf, common, rectOf, type Box } from "../page/rect";
import { storedMolfile, type DatasetRecord } from "./record";
import { recordOf, rowOf, type Row } from "./row";

export type Tally = Record<"added" | "changed" | "lost" | "unchanged", number>;

const SAME_PLACE = 0.5;

function overlapOf(a: Box | undefined, b: Box | undefined): number {
  return a && b
    ? areaOf(common(rectOf(a), rectOf(b))) / Math.max(areaOf(rectOf(a)), areaOf(rectOf(b)), 1)
    : 0;
}

/** How surely a fresh record is an old one read again; 0 when it is not. */
function likeness(old: DatasetRecord, fresh: DatasetRecord): number {
  const [was, is] = [old.reading, fresh.reading];
  const isSame = was?.smiles === is?.smiles;
  if (old.origin === "import")
    return was?.written === is?.written
      ? 1 + Number(was?.label === is?.label) + Number(old.source?.line === fresh.source?.line) / 2
      : 0;
  if (old.origin === "extract") {
    const sharesName = was?.names?.some((name) => is?.names?.includes(name));
    const isSamePlace = old.id === fresh.id;
    return 2 * Number(!!was?.label && was.label === is?.label) + Number(!!sharesName) + Number(isSamePlace);
  }
  const overlap = Math.max(
    overlapOf(was?.box, fresh.source?.box),
    overlapOf(old.source?.box, fresh.source?.box),
  );
  // In a file that has changed, the same place may hold another drawing, and the same drawing may have moved.
  if (old.source?.hash !== fresh.source?.hash) return isSame ? 1 + overlap : 0;
  return overlap > SAME_PLACE ? overlap : 0;
}

function reread(old: DatasetRecord, fresh: DatasetRecord): DatasetRecord {
  if (old.correction?.box)
    return {
      ...old,
      model: fresh.model,
      source: fresh.source && { ...old.source, ...fresh.source, box: old.source?.box },
    };
  const hasChanged = old.reading?.smiles !== fresh.smiles;
  const keepsStructure =
    old.status !== "new" || old.correction?.smiles !== undefined || old.smiles !== old.reading?.smiles;
  const keepsLabel =
    old.status !== "new" || old.correction?.label !== undefined || old.label !== old.reading?.label;
  const kept = keepsStructure && old.smiles !== fresh.smiles;
  return {
    ...old,
    ...(!keepsStructure && {
      smiles: fresh.smiles,
      inchiKey: fresh.inchiKey,
      ...(hasChanged && { systematicName: undefined }),
    }),
    ...(!keepsLabel && { label: fresh.label }),
    // An accepted reading becomes the person's own, with its pose, once the model thinks otherwise.
    ...(kept && { correction: { ...old.correction, smiles: old.smiles, molfile: storedMolfile(old) } }),
    ...(fresh.columns && { columns: { ...fresh.columns, ...old.columns } }),
    name: old.name === old.reading?.names?.[0] ? fresh.name : old.name,
    confidence: fresh.confidence,
    change: hasChanged
      ? { kind: "changed", was: old.reading?.smiles }
      : old.change?.kind === "lost"
        ? undefined
        : old.change,
    source: fresh.source && { ...old.source, ...fresh.source },
    model: fresh.model,
    reading: fresh.reading && { ...old.reading, ...fresh.reading },
  };
}

/** Puts what was just read from a page or a file in the place of `earlier`, keeping all that a person decided. */
export function reconcile(
  rows: Map<string, Row>,
  earlier: readonly Row[],
  found: readonly DatasetRecord[],
  isRerun: boolean,
  tally: Tally,
): void {
  const keep = (record: DatasetRecord): unknown => rows.set(record.id, rowOf(record));
  const olds = new Set(earlier.map(recordOf));
  const byText = new Map<string | undefined, DatasetRecord[]>();
  // Only an imported file is long enough to need the index, and only its records have `written`.
  for (const old of olds)
    if (!byText.get(old.reading?.written)?.push(old)) byText.set(old.reading?.written, [old]);
  const pairs = found
    .flatMap((fresh) =>
      (byText.get(fresh.reading?.written) ?? []).map((old) => ({ old, fresh, score: likeness(old, fresh) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const unmatched = new Set(found);
  for (const { old, fresh } of pairs) {
    if (!unmatched.has(fresh) || !olds.delete(old)) continue;
    unmatched.delete(fresh);
    const record = reread(old, fresh);
    tally[record.reading?.smiles === old.reading?.smiles ? "unchanged" : "changed"]++;
    keep(record);
  }
  for (const fresh of unmatched) {
    let { id } = fresh;
    while (rows.has(id)) id += "+";
    tally.added++;
    keep({ ...fresh, id, ...(isRerun && { change: { kind: "added" } }) });
  }
  for (const old of olds) {
    // The model never saw a box that a person drew.
    if ((old.correction?.box && !old.reading?.box) || old.change?.kind === "lost") continue;
    tally.lost++;
    keep({ ...old, change: { kind: "lost" } });
  }
}
