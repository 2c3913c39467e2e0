import { useState, type ReactElement } from "react";
import { Button, Molecule } from "../parts/actions";
import { useAct, useFetched, useHost } from "../parts/context";
import { counted } from "../parts/words";
import { SourceLink } from "./fields";
import { useDataset } from "./state";

const GROUPS_AT_A_TIME = 25;

export function Duplicates(): ReactElement {
  const [{ call }, act, { revision }] = [useHost(), useAct(), useDataset()];
  const [count, setCount] = useState(GROUPS_AT_A_TIME);
  const { value, error } = useFetched(`${revision} ${count}`, () => call("duplicates", { first: 0, count }));
  if (!value)
    return <p className={error ? "problem notice" : "notice"}>{error ?? "Comparing the structures…"}</p>;
  return (
    <section className="duplicates">
      <p>
        {value.total
          ? `${counted(value.total, "group")}. A merged record is kept and can be restored; its columns fill the gaps in the one that stays.`
          : "No two records are the same compound."}
      </p>
      {value.groups.map(({ kind, ids, rows }) => (
        <article key={kind + ids[0]}>
          <h3>
            {kind[0].toUpperCase() + kind.slice(1)} · {counted(ids.length, "record")}
          </h3>
          <ul>
            {rows.map((row) => (
              <li key={row.id}>
                <Molecule svg={row.svg} label={row.smiles ?? ""} />
                <b>{row.label ?? row.name}</b>
                <code title={row.smiles ?? ""}>{row.smiles}</code>
                <SourceLink row={row} />
                <Button
                  onClick={() =>
                    act("edit", { type: "merge", ids: [row.id, ...ids.filter((id) => id !== row.id)] })
                  }
                >
                  Merge into this
                </Button>
              </li>
            ))}
          </ul>
        </article>
      ))}
      {value.total > count && <Button onClick={() => setCount(count + GROUPS_AT_A_TIME)}>Show more</Button>}
    </section>
  );
}
