import { useMemo, useState, type ReactElement } from "react";
import type { Edit, Query } from "../../../core/src/protocol";
import { Button } from "../parts/actions";
import { useAct, useHost, useSettled } from "../parts/context";
import { counted, DOUBTFUL, SURE } from "../parts/words";
import { Entry } from "./fields";
import { Grid } from "./grid";
import { STATUS_NAMES, useDataset } from "./state";

const TYPING_PAUSE = 250;
const STATUSES = {
  kept: "Not rejected",
  ...STATUS_NAMES,
  changed: "Changed by the last run",
  invalid: "Without a structure",
  all: "All",
};
const CONFIDENCES: Record<string, Query["confidence"]> = {
  "Any confidence": undefined,
  "Under 60%": [0, DOUBTFUL - 1e-9],
  "Under 90%": [0, SURE - 1e-9],
  "90% and over": [SURE, 1],
};

export function Records({ isShown }: { isShown: boolean }): ReactElement {
  const [{ call }, act, { summary }] = [useHost(), useAct(), useDataset()];
  const [typed, setTyped] = useState({ text: "", substructure: "" });
  const [chosen, setChosen] = useState<Query>({ status: "kept" });
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [newColumns, setNewColumns] = useState<string[]>([]);
  const settled = useSettled(typed, TYPING_PAUSE);
  // A bulk edit must never reach records that a new filter has hidden.
  const query = useMemo(() => ({ ...settled, ...chosen }), [settled, chosen]);
  const [selectedFor, setSelectedFor] = useState(query);
  if (selectedFor !== query) {
    setSelectedFor(query);
    setSelected(new Set());
  }
  const columns = [...new Set([...summary.columns, ...newColumns])];

  const box = (field: keyof typeof typed, placeholder: string): ReactElement => (
    <input
      type="search"
      placeholder={placeholder}
      aria-label={placeholder}
      value={typed[field]}
      onChange={({ target }) => setTyped({ ...typed, [field]: target.value })}
    />
  );
  const drawQuery = (): void =>
    void call("drawQuery", { structure: typed.substructure }).then(
      (substructure) => substructure && setTyped({ ...typed, substructure }),
      () => undefined,
    );
  return (
    <section className="records" hidden={!isShown}>
      <div className="toolbar">
        {box("text", summary.hasValues ? "Filter, or solvent:DMF yield>80" : "Filter")}
        {box("substructure", "Substructure")}
        <Button onClick={drawQuery}>Draw…</Button>
        <select
          aria-label="Status"
          onChange={({ target }) => setChosen({ ...chosen, status: target.value as Query["status"] })}
        >
          {Object.entries(STATUSES).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        <select
          aria-label="Confidence"
          onChange={({ target }) => setChosen({ ...chosen, confidence: CONFIDENCES[target.value] })}
        >
          {Object.keys(CONFIDENCES).map((text) => (
            <option key={text}>{text}</option>
          ))}
        </select>
        <span className="gap" />
        <Button onClick={() => act("exportRecords", { query })}>Export…</Button>
      </div>
      {selected.size ? (
        <Bulk ids={[...selected]} columns={columns} onDone={() => setSelected(new Set())} />
      ) : (
        <div className="toolbar">
          {" "}
          <Button onClick={() => act("addFiles")}>Add files…</Button>{" "}
          <Entry
            placeholder="New record: SMILES or name"
            onEnter={(structure) => call("edit", { type: "structure", structure })}
          />
          <Button onClick={() => act("sketch", { structure: "" })}>Draw a record…</Button>
          <Entry
            placeholder="New column"
            onEnter={(name) => Promise.resolve(setNewColumns([...newColumns, name]))}
          />
        </div>
      )}
      {isShown && (
        <Grid
          query={query}
          columns={columns}
          selected={selected}
          onSelect={setSelected}
          onSort={(sort) => setChosen({ ...chosen, sort })}
        />
      )}
    </section>
  );
}

function Bulk({
  ids,
  columns,
  onDone,
}: {
  ids: string[];
  columns: string[];
  onDone: () => void;
}): ReactElement {
  const { call } = useHost();
  const [column, setColumn] = useState("");
  const apply = (edit: Edit): void => void call("edit", edit).then(onDone, () => undefined);
  return (
    <div className="toolbar bulk">
      <b>{counted(ids.length, "record")} selected</b>
      <Button isMain onClick={() => apply({ type: "status", ids, status: "accepted" })}>
        Accept
      </Button>
      <Button onClick={() => apply({ type: "status", ids, status: "rejected" })}>Reject</Button>
      <Button onClick={() => apply({ type: "status", ids, status: "new" })}>Review again</Button>
      <Button onClick={() => apply({ type: "names", ids })}>Add names</Button>
      <Button onClick={() => apply({ type: "remove", ids })}>Remove</Button>
      <select aria-label="Field to set" value={column} onChange={({ target }) => setColumn(target.value)}>
        <option value="">Label</option>
        {columns.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <Entry
        placeholder="Set to"
        onEnter={(value) =>
          call("edit", column ? { type: "column", ids, column, value } : { type: "label", ids, label: value })
        }
      />
    </div>
  );
}
