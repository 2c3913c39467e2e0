import { useEffect, useRef, useState, type ReactElement } from "react";
import type { Box, Query, RowView } from "../../../core/src/protocol";
import { Button, Molecule, Names } from "../parts/actions";
import { useAct, useFetched, useHost } from "../parts/context";
import { levelOf, percent } from "../parts/words";
import { SourceLink, Status, TextField, Values } from "./fields";
import { PageView } from "./page";
import { placeOf, useDataset, usePicture, type Focus } from "./state";

const QUEUE: Query = { status: "new", sort: { by: "confidence" } };
const LISTED = 30;
const MOST_ON_A_PAGE = 300;

/** The records that nobody has judged, least confident first, each on its page. A focus sets the queue aside. */
export function Review({
  focus,
  setFocus,
}: {
  focus: Focus | undefined;
  setFocus: (focus: Focus | undefined) => void;
}): ReactElement {
  const [{ call }, act, { revision }] = [useHost(), useAct(), useDataset()];
  const [wanted, setWanted] = useState(0);
  const [[isZoomed, setZoomed], [isOverlaid, setOverlaid]] = [useState(true), useState(true)];
  const first = Math.max(0, wanted - (wanted % 10) - 10);
  const queue = useFetched(`${revision} ${first}`, async () => ({
    first,
    revision,
    ...(await call("rows", { query: QUEUE, first, count: LISTED })),
  }));
  const { total = 0, rows: listed = [], first: offset = 0 } = queue.value ?? {};
  const index = Math.max(0, Math.min(wanted, total - 1));
  const queued = index >= offset ? listed.at(index - offset) : undefined;

  const [source, page] = focus ? [focus.source, focus.page] : [queued?.source?.path, queued?.source?.page];
  const place = source && page ? { path: source, page } : undefined;
  const onPage = useFetched(
    JSON.stringify([revision, place]),
    () => place && call("rows", { query: { status: "all", place }, first: 0, count: MOST_ON_A_PAGE }),
  );
  const rows =
    onPage.value?.rows.filter((row) => row.source?.path === source && row.source?.page === page) ?? [];
  const current = focus ? rows.find(({ id }) => id === focus.id) : queued;
  const picture = usePicture(source, page);

  const judged = useRef<{ id: string; revision: number }>();
  function judge(status: "accepted" | "rejected"): void {
    // A key that is pressed twice before the next record is shown must not judge one unseen.
    if (!current || (judged.current?.id === current.id && judged.current.revision === queue.value?.revision))
      return;
    judged.current = { id: current.id, revision: queue.value?.revision ?? 0 };
    act("edit", { type: "status", ids: [current.id], status });
    if (focus?.id && total > Number(current.status === "new")) setFocus(undefined);
  }
  function goTo(rank: number): void {
    setFocus(undefined);
    setWanted(Math.max(0, Math.min(total - 1, rank)));
  }
  const step = (by: number): void => goTo(focus ? index : index + by);
  const turn = (by: number): unknown =>
    place &&
    picture.value &&
    place.page + by >= 1 &&
    place.page + by <= picture.value.pages &&
    setFocus({ source: place.path, page: place.page + by });
  const edit = (): unknown => current && act("sketch", { id: current.id, structure: current.structure });
  const readBox = (box: Box, id?: string): Promise<unknown> =>
    place
      ? call("edit", { type: "box", id, source: place.path, page: place.page, box }).then(
          ([changed]) => setFocus({ source: place.path, page: place.page, id: changed }),
          () => undefined,
        )
      : Promise.resolve();

  const keys: Record<string, (() => unknown) | undefined> = {
    a: () => judge("accepted"),
    r: () => judge("rejected"),
    Delete: () => judge("rejected"),
    e: edit,
    j: () => step(1),
    ArrowDown: () => step(1),
    k: () => step(-1),
    ArrowUp: () => step(-1),
    o: () => setOverlaid(!isOverlaid),
    z: () => setZoomed(!isZoomed),
    PageDown: () => turn(1),
    PageUp: () => turn(-1),
  };
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = keys[event.key.length > 1 ? event.key : event.key.toLowerCase()];
      if (
        !action ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        (event.target as Element).matches("input:not([type=checkbox])")
      )
        return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <section className="review">
      <div className="sheet">
        {place && (
          <div className="toolbar">
            <b>{place.path}</b>
            {picture.value && picture.value.pages > 1 && (
              <>
                <Button onClick={() => turn(-1)}>Previous</Button>
                <span>
                  Page {place.page} of {picture.value.pages}
                </span>
                <Button onClick={() => turn(1)}>Next</Button>
              </>
            )}
            <span className="gap" />
            <label>
              <input type="checkbox" checked={isOverlaid} onChange={keys.o} /> Overlay <kbd>O</kbd>
            </label>
            <label>
              <input type="checkbox" checked={isZoomed} onChange={keys.z} /> Zoom <kbd>Z</kbd>
            </label>
          </div>
        )}
        {picture.value?.hasChanged && (
          <p className="problem">This file has changed since it was read. Read it again from Sources.</p>
        )}
        {picture.error && <p className="problem notice">The page cannot be shown: {picture.error}.</p>}
        {picture.value && place && (
          <PageView
            picture={picture.value}
            rows={rows}
            current={current}
            marked={focus?.id ? undefined : focus?.box}
            isZoomed={isZoomed}
            isOverlaid={isOverlaid}
            onBox={readBox}
            onChoose={({ id }) => setFocus({ source: place.path, page: place.page, id })}
          />
        )}
        {place ? (
          <small>
            Drag a box or its corner to read it again. Drag over a drawing that has none to add it.
          </small>
        ) : (
          queue.value && (
            <p className="notice">{current ? "This record has no picture." : "Nothing is left to review."}</p>
          )
        )}
      </div>
      <aside>
        {current && <Card row={current} onEdit={edit} onJudge={judge} />}
        <ol aria-label="To review">
          {listed.map((row, rank) => (
            <li key={row.id}>
              <button aria-current={row.id === current?.id} onClick={() => goTo(offset + rank)}>
                {row.confidence !== undefined && (
                  <span className={levelOf(row.confidence)}>{percent(row.confidence)}</span>
                )}
                <b>{row.label ?? row.name ?? row.smiles ?? "No structure"}</b>
                <small>{row.source && placeOf(row.source)}</small>
              </button>
            </li>
          ))}
        </ol>
      </aside>
    </section>
  );
}

function Card({
  row,
  onEdit,
  onJudge,
}: {
  row: RowView;
  onEdit: () => void;
  onJudge: (status: "accepted" | "rejected") => void;
}): ReactElement {
  const act = useAct();
  return (
    <article>
      <Molecule svg={row.svg} label={row.smiles ?? "Not a possible molecule"} />
      <div className="buttons">
        <Button isMain shortcut="A" onClick={() => onJudge("accepted")}>
          Accept
        </Button>
        <Button shortcut="R" onClick={() => onJudge("rejected")}>
          Reject
        </Button>
        <Button shortcut="E" onClick={onEdit}>
          Edit
        </Button>
      </div>
      <Status row={row} />
      <label>
        Label{" "}
        <TextField
          key={row.id}
          label="Label"
          value={row.label ?? ""}
          onCommit={(label) => act("edit", { type: "label", ids: [row.id], label })}
        />
      </label>
      {row.smiles && <code>{row.smiles}</code>}
      {row.smiles && <Names smiles={row.smiles} />}
      {row.smiles &&
        row.warnings.map((warning) => (
          <p className="problem" key={warning}>
            {warning}
          </p>
        ))}
      <Values row={row} />
      {!row.source?.page && <SourceLink row={row} />}
    </article>
  );
}
