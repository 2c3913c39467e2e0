import { randomBytes } from "node:crypto";
import { inchiKeyOf } from "../chem/identifiers";
import { canonicalSmiles, smilesOfMolfile } from "../chem/sketch";
import type { Box } from "../page/rect";
import { valueAt, type Change } from "./changes";
import type { DatasetRecord, Status } from "./record";
import { recordOf, type Row } from "./row";

export type Edit =
  | { type: "status"; ids: string[]; status: Exclude<Status, "merged"> }
  | { type: "label"; ids: string[]; label: string }
  /** An empty value clears the cell. */
  | { type: "column"; ids: string[]; column: string; value: string }
  | { type: "names"; names: [id: string, name: string][] }
  /** A SMILES or a molfile. Without an id, it makes a new record. */
  | { type: "structure"; id?: string; structure: string; name?: string }
  | { type: "remove"; ids: string[] }
  /** The others are kept, marked as merged into the first. */
  | { type: "merge"; ids: string[] }
  /** What was read in a box that a person drew; `id` is the record whose box it was. */
  | { type: "box"; id?: string; box: Box; read: DatasetRecord };

type Fields = [path: string[], after: unknown][];

/** In the order of their making, which is then their order in the file. */
const newId = (): string => Date.now().toString(36) + randomBytes(3).toString("hex");

function structureOf(text: string): { smiles: string | null; molfile?: string } {
  if (text.includes("M  END")) return { smiles: smilesOfMolfile(text), molfile: text };
  const smiles = canonicalSmiles(text.trim());
  if (!smiles) throw new Error(`"${text}" is neither a valid SMILES nor a name that is known`);
  return { smiles };
}

function structureFields({ smiles, molfile }: ReturnType<typeof structureOf>): Fields {
  return [
    [["smiles"], smiles],
    [["inchiKey"], smiles && inchiKeyOf(smiles)],
    [["systematicName"], undefined],
    [["correction", "smiles"], smiles],
    [["correction", "molfile"], molfile],
    [["change"], undefined],
  ];
}

/** What an edit would change. Nothing is changed yet. */
export function changesFor(edit: Edit, rows: ReadonlyMap<string, Row>): Change[] {
  function set(id: string, fields: Fields): Change[] {
    const row = rows.get(id);
    const record = row && recordOf(row);
    const changes = fields.map(([path, after]) => ({ id, path, before: valueAt(record, path), after }));
    return record && changes.some(({ before, after }) => before !== after) ? changes : [];
  }
  const added = (record: Omit<DatasetRecord, "id">, id = newId()): Change[] => [
    { id, path: [], after: { ...record, id } },
  ];

  switch (edit.type) {
    case "status":
      return edit.ids.flatMap((id) => {
        const row = rows.get(id);
        // The structure is set too, so that a re-run in the meantime cannot swap the one that was accepted.
        const seen: Fields =
          edit.status === "accepted"
            ? [
                [["smiles"], row?.smiles],
                [["inchiKey"], row?.inchiKey],
              ]
            : [];
        return set(id, [
          [["status"], edit.status],
          [["change"], undefined],
          [["mergedInto"], undefined],
          ...seen,
        ]);
      });
    case "label":
      return edit.ids.flatMap((id) =>
        (rows.get(id)?.label ?? "") === edit.label
          ? []
          : set(id, [
              [["label"], edit.label || null],
              [["correction", "label"], edit.label || null],
            ]),
      );
    case "column":
      return edit.ids.flatMap((id) => set(id, [[["columns", edit.column], edit.value || undefined]]));
    case "names":
      return edit.names.flatMap(([id, name]) => set(id, [[["systematicName"], name]]));
    case "structure": {
      const structure = structureOf(edit.structure);
      const { smiles } = structure;
      if (edit.id)
        return smiles && smiles === canonicalSmiles(rows.get(edit.id)?.smiles ?? "")
          ? []
          : set(edit.id, structureFields(structure));
      return added({
        status: "accepted",
        label: null,
        smiles,
        inchiKey: smiles && inchiKeyOf(smiles),
        name: edit.name,
        origin: "person",
        correction: structure,
      });
    }
    case "remove":
      // What a model found is kept as rejected, or the next re-run would find it again.
      return edit.ids.flatMap((id) => {
        const row = rows.get(id);
        return row?.model
          ? set(id, [[["status"], "rejected"]])
          : row
            ? [{ id, path: [], before: recordOf(row) }]
            : [];
      });
    case "merge": {
      const [keeper, ...others] = edit.ids;
      const columns = others.flatMap((id) => Object.entries(rows.get(id)?.columns ?? {})).reverse();
      const missing = [...new Map(columns)].filter(
        ([column]) => valueAt(rows.get(keeper)?.columns, [column]) === undefined,
      );
      return [
        ...set(
          keeper,
          missing.map(([column, value]) => [["columns", column], value]),
        ),
        ...others.flatMap((id) =>
          set(id, [
            [["status"], "merged"],
            [["mergedInto"], keeper],
          ]),
        ),
      ];
    }
    case "box": {
      const { id, box, read } = edit;
      const row = id === undefined ? undefined : rows.get(id);
      if (!row) return added({ ...read, correction: { box } });
      const { reading, correction } = recordOf(row);
      // The model's own box stays with its reading, by which a re-run knows this record.
      const reread = { ...read.reading, label: reading?.label ?? null, box: reading?.box };
      const isCorrected = correction?.smiles !== undefined;
      return set(row.id, [
        [["source", "box"], box],
        [["correction", "box"], box],
        [["reading"], reread],
        [["confidence"], read.confidence],
        ...(isCorrected
          ? []
          : (["smiles", "inchiKey", "systematicName", "status"] as const).map((field): Fields[number] => [
              [field],
              read[field],
            ])),
      ]);
    }
  }
}
