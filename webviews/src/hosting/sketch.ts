import type { Selection } from "../../../core/src/protocol";
import type { Editor } from "./editor";
import { serveView } from "./view";

/**
 * Opens a molfile or a SMILES in Ketcher, and gives `use` what is drawn, unless nothing was changed.
 * If `use` fails, the sketcher stays open and shows why, so that the drawing is not lost.
 */
export async function sketch(
  editor: Editor,
  title: string,
  given: string,
  use: (sketch: string) => Promise<unknown>,
): Promise<void> {
  const structure =
    given && !given.includes("\n") ? await editor.request("kekulens/toSketch", { smiles: given }) : given;
  const tab = editor.openTab("sketcher", `Ketcher: ${title}`, true);
  async function sketched({ sketch: drawn }: { sketch: string | undefined }): Promise<void> {
    if (drawn) await use(drawn);
    tab.close();
  }
  serveView(editor, tab, { sketched }, () => [{ type: "sketch", structure }]);
  return new Promise((resolve) => tab.onClose(resolve));
}

export function editSmiles(editor: Editor, at: Selection, smiles: string): Promise<void> {
  return sketch(editor, smiles.slice(0, 24), smiles, async (drawn) => {
    const edit = await editor.request("kekulens/replaceSmiles", { ...at, smiles, sketch: drawn });
    if (edit) await editor.applyEdit(at.uri, edit);
  });
}
