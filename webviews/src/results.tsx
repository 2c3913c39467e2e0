import "@vscode-elements/elements/dist/vscode-progress-ring/index.js";
import { memo, type ReactElement } from "react";
import type { PageResult, StructureView } from "../../core/src/protocol";
import { CopyButton, Molecule } from "./actions";
import type { Host } from "./host";

const SURE = 0.9;
const DOUBTFUL = 0.6;

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;

export function Results({
  host,
  results,
  isReading,
}: {
  host: Host;
  results: PageResult[];
  isReading: boolean;
}): ReactElement {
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
          <vscode-button secondary="" onClick={() => host.send({ type: "export" })}>
            Export…
          </vscode-button>
        )}
      </header>
      {results.map((result, index) => (
        <Page key={index} host={host} result={result} isAlone={results.length === 1} />
      ))}
    </>
  );
}

const Page = memo(function Page({
  host,
  result,
  isAlone,
}: {
  host: Host;
  result: PageResult;
  isAlone: boolean;
}): ReactElement | null {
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
      {structures.map((structure, index) => (
        <Structure key={index} host={host} structure={structure} />
      ))}
      {reactions.map(({ smiles, conditions }, index) => (
        <article className="reaction" key={index}>
          <h3>Reaction{conditions && `: ${conditions}`}</h3>
          {smiles ? (
            <code>{smiles}</code>
          ) : (
            <p className="problem">One of its structures is not a possible molecule.</p>
          )}
          <div className="buttons">
            <CopyButton host={host} what="reaction SMILES" text={smiles} />
          </div>
        </article>
      ))}
    </section>
  );
});

function Structure({ host, structure }: { host: Host; structure: StructureView }): ReactElement {
  const { smiles, confidence, label, figure, panel, compounds } = structure;
  const title = [label, structure.generic && "generic", figure, panel && `panel ${panel}`]
    .filter(Boolean)
    .join(" · ");
  const [level, advice] =
    confidence >= SURE
      ? ["sure", ""]
      : [confidence >= DOUBTFUL ? "doubtful" : "unsure", " · check it against the original"];
  return (
    <article>
      {title && <h3>{title}</h3>}
      <div className="pair">
        <figure>
          <img className="original" alt="Original" src={`data:image/png;base64,${structure.original}`} />
          <figcaption>Original</figcaption>
        </figure>
        <figure>
          <Molecule svg={structure.svg} label="As read" />
          <figcaption className={level}>
            Confidence {Math.floor(confidence * 100)}%{advice}
          </figcaption>
        </figure>
      </div>
      {smiles ? (
        <code>{smiles}</code>
      ) : (
        <p className="problem">
          This is not a possible molecule. Its molfile can be corrected in a sketcher.
        </p>
      )}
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
        {smiles && (
          <vscode-button onClick={() => host.send({ type: "insert", smiles })}>
            Insert at cursor
          </vscode-button>
        )}
        <CopyButton host={host} what="SMILES" text={smiles} />
        <CopyButton host={host} what="InChI" text={structure.inchi} />
        <CopyButton host={host} what="molfile" text={structure.molfile} />
      </div>
    </article>
  );
}
