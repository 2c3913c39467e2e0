import "@vscode-elements/elements/dist/vscode-button/index.js";
import type { ReactElement, ReactNode } from "react";
import { copyAsPicture } from "./clipboard";
import { useAct, useFetched, useHost } from "./context";

export function Button({
  onClick,
  isMain,
  shortcut,
  children,
}: {
  onClick: () => void;
  isMain?: boolean;
  shortcut?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <vscode-button secondary={isMain ? undefined : ""} onClick={onClick} aria-keyshortcuts={shortcut}>
      {children}
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </vscode-button>
  );
}

/** No button appears for a format that the structure does not have. */
export function CopyButton({
  what,
  text,
}: {
  what: string;
  text: string | null | undefined;
}): ReactElement | null {
  const act = useAct();
  return text ? <Button onClick={() => act("copy", { text, what })}>Copy {what}</Button> : null;
}

export function CopyPictureButton({ svg }: { svg: string }): ReactElement {
  const act = useAct();
  const copy = (): void =>
    void copyAsPicture(svg).then(
      () => act("tell", { message: "Copied the picture" }),
      (error: unknown) => act("tell", { message: `The picture was not copied: ${(error as Error).message}` }),
    );
  return <Button onClick={copy}>Copy picture</Button>;
}

export function Link({
  onClick,
  title,
  children,
}: {
  onClick: () => void;
  title?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <button className="link" role="link" title={title} onClick={onClick}>
      {children}
    </button>
  );
}

/** The names of a structure, which take a moment to work out, and a way to look it up. */
export function Names({ smiles }: { smiles: string }): ReactElement {
  const [{ call }, act] = [useHost(), useAct()];
  const { value, isLoading } = useFetched(smiles, () => call("name", { smiles }));
  const { name, commonName, cas } = (!isLoading && value) || {};
  return (
    <p className="names">
      {[name, commonName !== name && commonName, cas && `CAS ${cas}`].filter(Boolean).map((text) => (
        <span key={String(text)}>{text}</span>
      ))}
      {name && <Link onClick={() => act("copy", { text: name, what: "name" })}>Copy name</Link>}
      {!/[*>]/.test(smiles) && <Link onClick={() => act("searchPubChem", { smiles })}>Search PubChem</Link>}
    </p>
  );
}

/** The SVG is RDKit's, in which even letters are paths, so it holds none of the user's text. */
export function Molecule({ svg, label }: { svg: string; label: string }): ReactElement {
  return <div className="molecule" role="img" aria-label={label} dangerouslySetInnerHTML={{ __html: svg }} />;
}
