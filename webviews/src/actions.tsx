import "@vscode-elements/elements/dist/vscode-button/index.js";
import type { ReactElement } from "react";
import { copyAsPicture } from "./clipboard";
import type { Host } from "./host";

/** No button appears for a format that the structure does not have. */
export function CopyButton({
  host,
  what,
  text,
}: {
  host: Host;
  what: string;
  text: string | null;
}): ReactElement | null {
  if (!text) return null;
  return (
    <vscode-button secondary="" onClick={() => host.send({ type: "copy", text, what })}>
      Copy {what}
    </vscode-button>
  );
}

export function CopyPictureButton({ host, svg }: { host: Host; svg: string }): ReactElement {
  const copy = (): void =>
    void copyAsPicture(svg).then(
      () => host.send({ type: "tell", message: "Copied the picture" }),
      (error: unknown) =>
        host.send({ type: "tell", message: `The picture was not copied: ${(error as Error).message}` }),
    );
  return (
    <vscode-button secondary="" onClick={copy}>
      Copy picture
    </vscode-button>
  );
}

/** The SVG is RDKit's, in which even letters are paths, so it holds none of the user's text. */
export function Molecule({ svg, label }: { svg: string; label: string }): ReactElement {
  return <div className="molecule" role="img" aria-label={label} dangerouslySetInnerHTML={{ __html: svg }} />;
}
