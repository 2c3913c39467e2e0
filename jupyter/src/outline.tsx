import type { IDocumentWidget } from "@jupyterlab/docregistry";
import { ReactWidget } from "@jupyterlab/ui-components";
import { useState, type ReactElement } from "react";
import type { ProcedureView, Range, StepView } from "../../core/src/protocol";
import { KINDS, LOOKS } from "../../webviews/src/hosting/kinds";
import { useFetched } from "../../webviews/src/parts/context";
import type { Text } from "./documents";
import { RING, select } from "./editor";
import type { Lab } from "./lab";

const TYPING_PAUSE = 200;
/** More procedures than this start folded, and their steps are fetched only when opened. */
const MOST_OPEN = 5;

interface Props {
  lab: Lab;
  revision: number;
  goTo: (uri: string, range: Range) => void;
}

export async function insertReagentTable(lab: Lab, uri: string, position: Range["start"]): Promise<void> {
  const table = await lab.editor.request("kekulens/reagentTable", { uri, position });
  if (table) lab.documents.at(uri)?.insertBlock(table.insertAt, table.markdown);
  else lab.editor.tell("Put the cursor in a procedure that names its reagents.");
}

/** The procedures and the findings of the file or notebook in front. */
export class Outline extends ReactWidget {
  private revision = 0;
  private timer: number | undefined;
  private front: IDocumentWidget | undefined;

  constructor(private readonly lab: Lab) {
    super();
    this.id = "kekulens-outline";
    Object.assign(this.title, { icon: RING, caption: "Kekulens" });
    lab.documents.changed.connect(() => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.follow(this.front), TYPING_PAUSE);
    });
  }

  follow(widget: IDocumentWidget | undefined): void {
    this.front = widget;
    this.revision++;
    if (this.isVisible) this.update();
  }

  protected override onAfterShow(): void {
    this.update();
  }

  protected render(): ReactElement {
    const { lab, front, revision } = this;
    const texts = lab.documents.within(front?.context);
    function goTo(uri: string, { start, end }: Range): void {
      const text = lab.documents.at(uri);
      if (front && text)
        void select(front, {
          start: text.offsetAt(start),
          end: text.offsetAt(end),
          cell: text.cell && texts.indexOf(text),
        });
    }
    return <Contents lab={lab} revision={revision} goTo={goTo} texts={texts} />;
  }
}

function Contents({ texts, ...props }: Props & { texts: Text[] }): ReactElement {
  const { lab, revision, goTo } = props;
  const uris = texts.filter(({ isProse }) => isProse).map(({ uri }) => uri);
  const procedures =
    useFetched(String(revision), () =>
      uris.length ? lab.editor.request("kekulens/procedures", { uris }) : undefined,
    ).value ?? [];
  const findings = texts.flatMap(({ uri, diagnostics }) =>
    diagnostics.map((diagnostic) => ({ uri, ...diagnostic })),
  );
  return (
    <>
      <h2>Procedures</h2>
      {!procedures.length && (
        <p>
          The steps of each procedure appear here when a notebook, a Markdown file or a text file has one.
        </p>
      )}
      {procedures.map((procedure, index) => (
        <Procedure
          key={`${procedure.uri} ${index}`}
          procedure={procedure}
          startsOpen={procedures.length <= MOST_OPEN}
          {...props}
        />
      ))}
      {findings.length > 0 && <h2>Findings</h2>}
      {findings.map(({ uri, range, message }, index) => (
        <button key={index} className="kekulens-row kekulens-warning" onClick={() => goTo(uri, range)}>
          {message}
        </button>
      ))}
      <h2>Legend</h2>
      <p className="kekulens-legend">
        {KINDS.map((kind) => (
          <span key={kind} className={`kekulens-${kind}`} title={LOOKS[kind].example}>
            {LOOKS[kind].name}
          </span>
        ))}
      </p>
    </>
  );
}

function Procedure({
  procedure: { uri, range, title, summary },
  startsOpen,
  lab,
  revision,
  goTo,
}: Props & { procedure: ProcedureView; startsOpen: boolean }): ReactElement {
  const [isOpen, setOpen] = useState(startsOpen);
  const steps =
    useFetched(JSON.stringify([revision, isOpen, range]), () =>
      isOpen ? lab.editor.request("kekulens/steps", { uri, position: range.start }) : undefined,
    ).value ?? [];
  const rowOf = ({ label, materials, nested, range: own }: StepView, index: number): ReactElement => (
    <li key={index}>
      <button className="kekulens-row" title={materials} onClick={() => goTo(uri, own)}>
        {label} <small>{materials}</small>
      </button>
      {nested.length > 0 && <ul>{nested.map(rowOf)}</ul>}
    </li>
  );
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary title={summary}>{title}</summary>
      <ul>{steps.map(rowOf)}</ul>
      <button className="kekulens-link" onClick={() => void insertReagentTable(lab, uri, range.start)}>
        Insert reagent table
      </button>
    </details>
  );
}
