import type { Ketcher } from "ketcher-core";
import { Editor } from "ketcher-react";
import "ketcher-react/dist/index.css";
import { StandaloneStructServiceProvider } from "ketcher-standalone";
import { useRef, useState, type ReactElement } from "react";
import { createRoot } from "react-dom/client";
import { connect } from "./frame";
import { Button } from "./parts/actions";
import "./sketcher.css";

const host = connect();
const provider = new StandaloneStructServiceProvider();
const given = new Promise<string>((resolve) =>
  host.listen((message) => message.type === "sketch" && resolve(message.structure)),
);

const sketchOf = (ketcher: Ketcher): Promise<string> =>
  ketcher.containsReaction() ? ketcher.getRxn("v2000") : ketcher.getMolfile();
/** Ketcher's own format, which it writes without its worker. Selecting something is no change. */
const stateOf = async (ketcher: Ketcher): Promise<string> =>
  JSON.stringify(JSON.parse(await ketcher.getKet()), (key, value: unknown) =>
    key === "selected" ? undefined : value,
  );

function Sketcher(): ReactElement {
  const opened = useRef<{ ketcher: Ketcher; state: string }>();
  const [[status, isReady], setState] = useState(["Starting Ketcher…", false]);
  const fail = (error: unknown): void =>
    setState([String(error instanceof Error ? error.message : error), !!opened.current]);

  async function start(ketcher: Ketcher): Promise<void> {
    Object.assign(window, { ketcher });
    const structure = await given;
    if (structure) await ketcher.setMolecule(structure);
    opened.current = { ketcher, state: await stateOf(ketcher) };
    setState(["", true]);
  }
  async function apply(): Promise<void> {
    const { ketcher, state } = opened.current ?? {};
    const isChanged = ketcher && (await stateOf(ketcher)) !== state;
    await host.call("sketched", { sketch: isChanged ? await sketchOf(ketcher) : undefined });
  }
  return (
    <>
      <header>
        <span role="status">{status}</span>
        {isReady && (
          <Button isMain onClick={() => void apply().catch(fail)}>
            Apply
          </Button>
        )}
        <Button onClick={() => void host.call("sketched", { sketch: undefined })}>Cancel</Button>
      </header>
      <div className="canvas">
        <Editor
          staticResourcesUrl=""
          structServiceProvider={provider}
          disableMacromoleculesEditor
          // These would reach a server, or need more than the page's policy allows.
          buttons={{
            recognize: { hidden: true },
            miew: { hidden: true },
            help: { hidden: true },
            about: { hidden: true },
            fullscreen: { hidden: true },
          }}
          errorHandler={fail}
          onInit={(ketcher) => void start(ketcher).catch(fail)}
        />
      </div>
    </>
  );
}

createRoot(document.getElementById("app") ?? document.body).render(<Sketcher />);
