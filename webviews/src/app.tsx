import { useEffect, useReducer, type ReactElement } from "react";
import { createRoot } from "react-dom/client";
import type { Drawing, PageResult } from "../../core/src/protocol";
import { CopyButton, CopyPictureButton, Molecule } from "./actions";
import { readClipboardImage, toBase64 } from "./clipboard";
import type { Host, ToView } from "./host";
import { Results } from "./results";
import "./style.css";

interface State {
  results: PageResult[];
  isReading?: boolean;
  awaitsPaste?: boolean;
  drawing?: Drawing;
}

function next(state: State, message: ToView): State {
  switch (message.type) {
    case "start":
      return { results: [], isReading: true };
    case "result":
      return { ...state, results: [...state.results, message.result] };
    case "finish":
      return { ...state, isReading: false };
    case "awaitPaste":
      return { results: [], awaitsPaste: true };
    case "drawing":
      return { results: [], drawing: message.drawing };
  }
}

function App({ host }: { host: Host }): ReactElement {
  const [{ results, isReading, awaitsPaste, drawing }, receive] = useReducer(next, { results: [] });

  useEffect(() => {
    const offer = async (image: Blob | undefined): Promise<void> =>
      image && host.send({ type: "pasted", base64: await toBase64(image) });
    const onPaste = ({ clipboardData }: ClipboardEvent): void =>
      void offer([...(clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/")));
    const stop = host.listen((message) => {
      receive(message);
      if (message.type === "awaitPaste") void readClipboardImage().then(offer);
    });
    document.addEventListener("paste", onPaste);
    host.send({ type: "ready" });
    return () => {
      stop();
      document.removeEventListener("paste", onPaste);
    };
  }, [host]);

  return (
    <main>
      {awaitsPaste && <p className="invitation">Copy a picture of a structure, then paste it here.</p>}
      {drawing && (
        <article>
          <Molecule svg={drawing.svg} label={drawing.smiles} />
          <h2>{drawing.summary}</h2>
          <code>{drawing.smiles}</code>
          <div className="buttons">
            <CopyPictureButton host={host} svg={drawing.svg} />
            <CopyButton host={host} what="SMILES" text={drawing.smiles} />
          </div>
        </article>
      )}
      {isReading !== undefined && <Results host={host} results={results} isReading={isReading} />}
    </main>
  );
}

export function mount(element: HTMLElement, host: Host): void {
  createRoot(element).render(<App host={host} />);
}
