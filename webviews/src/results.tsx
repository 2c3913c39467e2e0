import { memo, type ReactElement } from "react";
import type { ImageResult, PageView, StructureView } from "../../core/src/protocol";
import { CopyButton, Molecule } from "./actions";
import type { Host } from "./host";

const SURE = 0.9;
const DOUBTFUL = 0.6;
/** The share of a structure's size that is shown around it. */
const MARGIN = 0.06;

export const Result = memo(function Result({
  host,
  result,
}: {
  host: Host;
  result: ImageResult;
}): ReactElement {
  return (
    <section>
      <h2>{result.name}</h2>
      {result.error && <p className="problem">Could not be read: {result.error}.</p>}
      {result.pages.map((page) => (
        <div key={page.page}>
          {result.pages.length > 1 && <h3>Page {page.page}</h3>}
          {!page.structures.length && <p>No structure found.</p>}
          {page.structures.map((structure) => (
            <Structure key={structure.box.join()} host={host} page={page} structure={structure} />
          ))}
        </div>
      ))}
    </section>
  );
});

function Structure({
  host,
  page,
  structure,
}: {
  host: Host;
  page: PageView;
  structure: StructureView;
}): ReactElement {
  const {
    box: [x, y, width, height],
    smiles,
    confidence,
  } = structure;
  const margin = Math.max(width, height) * MARGIN;
  const [level, advice] =
    confidence >= SURE
      ? ["sure", ""]
      : [confidence >= DOUBTFUL ? "doubtful" : "unsure", " · check it against the original"];
  return (
    <article>
      <div className="pair">
        <figure>
          <svg
            className="original"
            role="img"
            aria-label="Original"
            viewBox={[x - margin, y - margin, width + 2 * margin, height + 2 * margin].join(" ")}
          >
            <image href={page.original} width={page.width} height={page.height} />
          </svg>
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
