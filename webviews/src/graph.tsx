import { useEffect, useState, type ReactElement, type SyntheticEvent } from "react";
import { Button } from "./parts/actions";
import { useAct, useHost } from "./parts/context";

/** A document's reactions. The engine has escaped every name in the SVG. */
export function Graph(): ReactElement {
  const [host, act] = [useHost(), useAct()];
  const [svg, setSvg] = useState("");
  useEffect(() => host.listen((message) => message.type === "graph" && setSvg(message.svg)), [host]);
  function open({ target }: SyntheticEvent): void {
    const node = (target as Element).closest("[data-node]")?.getAttribute("data-node");
    if (node) act("goTo", { node: Number(node) });
  }
  return (
    <main className="graph">
      <header>
        <span>Choose a compound to go to its procedure.</span>
        <Button onClick={() => act("saveSvg")}>Export SVG…</Button>
      </header>
      <div
        onClick={open}
        onKeyDown={(event) => event.key === "Enter" && open(event)}
        dangerouslySetInnerHTML={{ __html: svg }}
      />
    </main>
  );
}
