import "@vscode-elements/elements/dist/vscode-progress-ring/index.js";
import { memo, useEffect, useRef, useState, type ReactElement } from "react";
import type { PageResult, StructureView } from "../../../core/src/protocol";
import type { Insertion } from "../host";
import { Button, CopyButton, Molecule, Names } from "../parts/actions";
import { useAct } from "../parts/context";
import { OverlayMarks } from "../parts/overlay";
import { counted, levelOf, percent, SURE } from "../parts/words";

export function Results({
  results,
  insertions,
  isReading,
}: {
  results: PageResult[];
  insertions: Insertion[];
  isReading: boolean;
}): ReactElement {
  const act = useAct();
  const [isOverlaid, setOverlaid] = useState(false);
  const structures = results.reduce((sum, result) => sum + result.structures.length, 0);
  return (
    <>
      <header>
        {isReading && <vscode-progress-ring />}
        <span role="status">
          {isReading ? "Reading… " : ""}
          {structures || isReading ? counted(structures, "structure") : "No structure found"}
          {results.length > 1 &&
            ` in ${counted(results.length, results.some(({ pages }) => pages > 1) ? "page" : "image")}`}
        </span>
        {structures > 0 && (
          <label>
            <input type="checkbox" checked={isOverlaid} onChange={() => setOverlaid(!isOverlaid)} /> Overlay
          </label>
        )}
        {!isReading && results.some(({ path, error }) => path && !error) && (
          <Button onClick={() => act("review")}>Review in a dataset…</Button>
        )}
        {structures > 0 && <Button onClick={() => act("export")}>Export…</Button>}
      </header>
      {results.map((result, index) => (
        <Page
          key={index}
          index={index}
          result={result}
          insertions={insertions}
          isOverlaid={isOverlaid}
          isAlone={results.length === 1}
        />
      ))}
    </>
  );
}

interface Shared {
  insertions: Insertion[];
  isOverlaid: boolean;
}

const Page = memo(function Page({
  index,
  result,
  isAlone,
  ...shared
}: Shared & { index: number; result: PageResult; isAlone: boolean }): ReactElement | null {
  const act = useAct();
  const { source, page, pages, structures, reactions, error } = result;
  // Most pages of a paper have no drawing, and listing them would bury those that do.
  if (!error && !structures.length && (pages > 1 || isAlone)) return null;
  return (
    <section>
      <h2>{pages > 1 ? `${source}, page ${page}` : source}</h2>
      {error ? (
        <p className="problem">Could not be read: {error}.</p>
      ) : (
        !structures.length && <p>No structure found.</p>
      )}
      {structures.map((structure, rank) => (
        <Structure
          key={rank}
          structure={structure}
          onEdit={() => act("redraw", { result: index, structure: rank })}
          {...shared}
        />
      ))}
      {reactions.map(({ smiles, conditions }, rank) => (
        <article className="reaction" key={rank}>
          <h3>Reaction{conditions && `: ${conditions}`}</h3>
          {smiles ? (
            <code>{smiles}</code>
          ) : (
            <p className="problem">One of its structures is not a possible molecule.</p>
          )}
          <div className="buttons">
            <CopyButton what="reaction SMILES" text={smiles} />
          </div>
        </article>
      ))}
    </section>
  );
});

function Structure({
  structure,
  insertions,
  isOverlaid,
  onEdit,
}: Shared & { structure: StructureView; onEdit: () => void }): ReactElement {
  const act = useAct();
  const { smiles, confidence, label, figure, panel, compounds, overlay, frame } = structure;
  const title = [label, structure.generic && "generic", figure, panel && `panel ${panel}`]
    .filter(Boolean)
    .join(" · ");
  // Of a long paper's structures, only those that are looked at are named.
  const [article, [isSeen, setSeen]] = [useRef<HTMLElement>(null), useState(false)];
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setSeen(true),
    );
    if (article.current) observer.observe(article.current);
    return () => observer.disconnect();
  }, []);
  return (
    <article ref={article}>
      {title && <h3>{title}</h3>}
      <div className="pair">
        <figure>
          <svg className="original" role="img" aria-label="Original" viewBox={frame.join(" ")}>
            <image
              href={`data:image/png;base64,${structure.original}`}
              x={frame[0]}
              y={frame[1]}
              width={frame[2]}
              height={frame[3]}
              preserveAspectRatio="none"
            />
            {isOverlaid && overlay && <OverlayMarks overlay={overlay} />}
          </svg>
          <figcaption>Original</figcaption>
        </figure>
        <figure>
          <Molecule svg={structure.svg} label="As read" />
          <figcaption className={overlay ? levelOf(confidence) : "sure"}>
            {overlay
              ? `Confidence ${percent(confidence)}${confidence >= SURE ? "" : " · check it against the original"}`
              : "Corrected"}
          </figcaption>
        </figure>
      </div>
      {smiles ? (
        <code>{smiles}</code>
      ) : (
        <p className="problem">This is not a possible molecule. Choose Edit to correct it.</p>
      )}
      {smiles && isSeen && <Names smiles={smiles} />}
      {compounds.length > 0 && (
        <table>
          <tbody>
            {compounds.map((listed, index) => (
              <tr key={index}>
                <th>{listed.label}</th>
                <td>
                  {Object.entries(listed.substituents)
                    .map((pair) => pair.join(" = "))
                    .join(", ")}
                </td>
                <td>{listed.smiles ? <code>{listed.smiles}</code> : "not understood"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {structure.warnings.map((warning, index) => (
        <p className="problem" key={index}>
          {warning}
        </p>
      ))}
      <div className="buttons">
        {smiles &&
          insertions.map(({ label: text, as }, index) => (
            <Button key={as} isMain={!index} onClick={() => act("insert", { smiles, as })}>
              {text}
            </Button>
          ))}
        <Button onClick={onEdit}>Edit</Button>
        <CopyButton what="SMILES" text={smiles} />
        <CopyButton what="InChI" text={structure.inchi} />
        <CopyButton what="molfile" text={structure.molfile} />
      </div>
    </article>
  );
}
