import { useEffect, useState, type ReactElement } from "react";
import type { RowView } from "../../../core/src/protocol";
import { Link } from "../parts/actions";
import { useSettled } from "../parts/context";
import { levelOf, percent } from "../parts/words";
import { placeOf, STATUS_NAMES, useDataset, usePicture } from "./state";

/** Text that is edited in place. Enter or leaving it commits, and Escape does not. */
export function TextField({
  value,
  label,
  onCommit,
}: {
  value: string;
  label: string;
  onCommit: (value: string) => void;
}): ReactElement {
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (typed !== undefined && typed !== value) onCommit(typed);
    setTyped(undefined);
  }
  return (
    <input
      className="quiet"
      aria-label={label}
      title={value}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={({ key, currentTarget, ctrlKey, metaKey }) => {
        if (key === "Escape") setTyped(undefined);
        // What is being typed must be in the dataset before a save.
        if (key === "Enter" || (key === "s" && (ctrlKey || metaKey))) currentTarget.blur();
      }}
    />
  );
}

/** A box that is emptied once its text is sent. */
export function Entry({
  placeholder,
  onEnter,
}: {
  placeholder: string;
  onEnter: (text: string) => Promise<unknown>;
}): ReactElement {
  const [text, setText] = useState("");
  return (
    <input
      placeholder={placeholder}
      aria-label={placeholder}
      value={text}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={({ key }) =>
        key === "Enter" &&
        text.trim() &&
        void onEnter(text.trim()).then(
          () => setText(""),
          () => undefined,
        )
      }
    />
  );
}

export function Status({
  row: { status, confidence, isCorrected, change, smiles, warnings },
}: {
  row: RowView;
}): ReactElement {
  return (
    <div className="status">
      <span className={`badge ${status}`}>{STATUS_NAMES[status]}</span>
      {isCorrected ? (
        <span>Corrected</span>
      ) : (
        confidence !== undefined && <span className={levelOf(confidence)}>{percent(confidence)}</span>
      )}
      {!smiles && (
        <span className="problem" title={warnings.join(" ")}>
          {warnings.at(0) ?? "No structure"}
        </span>
      )}
      {change && (
        <span className="problem" title={change}>
          {change}
        </span>
      )}
    </div>
  );
}

export function SourceLink({ row: { source, id } }: { row: RowView }): ReactElement | null {
  const { open } = useDataset();
  if (!source) return null;
  return (
    <div className="source">
      <Link title="Open the source" onClick={() => open(source.path, source, id)}>
        {placeOf(source)}
      </Link>
      {source.citation && <small>{source.citation}</small>}
    </div>
  );
}

/** Each value leads back to its sentence or its cell. */
export function Values({ row: { source, values } }: { row: RowView }): ReactElement {
  const { open } = useDataset();
  return (
    <ul className="values">
      {values.map(({ type, text, location }, index) => (
        <li key={index}>
          <Link title={text} onClick={() => source && open(source.path, location)}>
            {type}
            {text.length < 28 && <b> {text}</b>}
          </Link>
        </li>
      ))}
    </ul>
  );
}

const SCROLLING_MILLISECONDS = 150;

/** The drawing as printed. Its page is fetched only once scrolling has come to rest on it. */
export function Crop({ source }: Pick<RowView, "source">): ReactElement | null {
  const [isResting, setResting] = useState(false);
  useEffect(() => setResting(true), []);
  const isWanted = useSettled(isResting, SCROLLING_MILLISECONDS) && !!source?.box;
  const { value: picture, error } = usePicture(isWanted ? source.path : undefined, source?.page);
  if (!source?.box || !picture) return error ? <small className="problem">{error}</small> : null;
  const [x, y, width, height] = source.box;
  const margin = 0.04 * Math.max(width, height);
  const frame = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  const viewBox = Object.values(frame).join(" ");
  return (
    <svg className="crop" role="img" aria-label="As printed" viewBox={viewBox}>
      <svg {...frame} viewBox={viewBox}>
        <image href={picture.url} width={picture.width} height={picture.height} preserveAspectRatio="none" />
      </svg>
    </svg>
  );
}
