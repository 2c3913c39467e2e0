import { useEffect, useReducer, type ReactElement } from "react";
import type { Drawing, PageResult } from "../../../core/src/protocol";
import type { Insertion, ToView } from "../host";
import { CopyButton, CopyPictureButton, Molecule, Names } from "../parts/actions";
import { readClipboardImage, toBase64 } from "../parts/clipboard";
import { useAct, useHost } from "../parts/context";
import { Results } from "./results";

interface State {
  results: PageResult[];
  insertions?: Insertion[];
  isReading?: boolean;
  awaitsPaste?: boolean;
  drawing?: Drawing;
}

function next(state: State, message: ToView): State {
  switch (message.type) {
    case "start":
      return { results: [], isReading: true, insertions: message.insertions };
    case "result":
      return { ...state, results: state.results.toSpliced(message.index ?? Infinity, 1, message.result) };
    case "finish":
      return { ...state, isReading: false };
    case "awaitPaste":
      return { results: [], awaitsPaste: true };
    case "drawing":
      return { results: [], drawing: message.drawing };
    default:
      return state;
  }
}

/** What was read from pictures, or one SMILES drawn large. */
export function Panel(): ReactElement {
  const [host, act] = [useHost(), useAct()];
  const [{ results, insertions = [], isReading, awaitsPaste, drawing }, receive] = useReducer(next, {
    results: [],
  });

  useEffect(() => {
    const offer = async (image: Blob | undefined): Promise<void> =>
      image && act("pasted", { base64: await toBase64(image) });
    const onPaste = ({ clipboardData }: ClipboardEvent): void =>
      void offer([...(clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/")));
    const stop = host.listen((message) => {
      receive(message);
      if (message.type === "awaitPaste") void readClipboardImage().then(offer);
    });
    document.addEventListener("paste", onPaste);
    return () => {
      stop();
      document.removeEventListener("paste", onPaste);
    };
  }, [host]);

  return (
    <main className="results">
      {awaitsPaste && <p className="invitation">Copy a picture of a structure, then paste it here.</p>}
      {drawing && (
        <article>
          <Molecule svg={drawing.svg} label={drawing.smiles} />
          <h2>{drawing.summary}</h2>
          <code>{drawing.smiles}</code>
          <Names smiles={drawing.smiles} />
          <div className="buttons">
            <CopyPictureButton svg={drawing.svg} />
            <CopyButton what="SMILES" text={drawing.smiles} />
          </div>
        </article>
      )}
      {isReading !== undefined && <Results results={results} insertions={insertions} isReading={isReading} />}
    </main>
  );
}
