import type { Calls, CommonCalls, ToView } from "../host";
import type { Editor, Tab } from "./editor";

/** Calls whose failure the view shows in the place of the answer. */
const SHOWN_IN_PLACE = new Set<keyof Calls>([
  "rows",
  "summary",
  "duplicates",
  "sources",
  "picture",
  "name",
  "sketched",
]);

export const sentenceOf = (error: unknown): string =>
  (error as Error).message
    .replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())
    .replace(/\.?$/, ".");

export async function copy(editor: Editor, text: string, what: string): Promise<void> {
  await editor.copy(text);
  editor.tell(`Copied the ${what}`, "passing");
}

/** Answers a view's calls. `greeting` is what it is told each time that it loads. */
export function serveView(
  editor: Editor,
  tab: Tab,
  own: Partial<Calls>,
  greeting: () => ToView[],
): (message: ToView) => void {
  const common: CommonCalls = {
    copy: ({ text, what }) => copy(editor, text, what),
    tell: ({ message }) => Promise.resolve(editor.tell(message, "passing")),
    searchPubChem: ({ smiles }) =>
      Promise.resolve(
        editor.openLink(
          `https://pubchem.ncbi.nlm.nih.gov/#query=${encodeURIComponent(smiles.split(" ")[0])}&input_type=smiles`,
        ),
      ),
    name: (params) => editor.request("kekulens/name", params),
  };
  const calls: Partial<Calls> = { ...common, ...own };
  let isReady = false;
  tab.onClose(() => (isReady = false));
  tab.onMessage((message) => {
    if (message.type === "ready") {
      isReady = true;
      return greeting().forEach((earlier) => tab.post(earlier));
    }
    const { id, method, params } = message;
    const reply = (answer: { result?: unknown; error?: string }): unknown =>
      isReady && tab.post({ type: "reply", id, ...answer });
    calls[method]?.(params as never).then(
      (result) => reply({ result }),
      (error: unknown) => {
        if (!SHOWN_IN_PLACE.has(method)) editor.tell(sentenceOf(error), "error");
        reply({ error: (error as Error).message });
      },
    );
  });
  return (message) => {
    if (isReady) tab.post(message);
  };
}
