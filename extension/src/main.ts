import type { MarkdownIt } from "markdown-it";
import { commands, Uri, window, workspace, type ExtensionContext } from "vscode";
import { ResultsPanel } from "../../webviews/src/hosting/results";
import { register, registerCommands } from "./commands";
import { openDataset, registerDatasets } from "./datasets";
import { CursorTracker } from "./editing";
import { vsCodeEditor } from "./editor";
import { Engine } from "./engine";
import { registerHighlights } from "./notes/highlights";
import { registerLegend } from "./notes/legend";
import { registerOutline } from "./notes/outline";
import { registerSidecars } from "./notes/sidecars";
import { drawInPreview } from "./preview/markdown-preview";
import { serveNotebookRenderer } from "./preview/notebook-messages";
import { registerRecognition } from "./recognition/commands";
import { registerOutputs } from "./recognition/outputs";
import { registerPaste } from "./recognition/paste";

export function activate({ subscriptions, extensionUri, globalStorageUri }: ExtensionContext): {
  extendMarkdownIt(markdown: MarkdownIt): MarkdownIt;
} {
  const [engine, cursor] = [new Engine(extensionUri), new CursorTracker()];
  const editor = vsCodeEditor(engine, extensionUri, cursor, openDataset);
  const panel = new ResultsPanel(editor);

  /** For the walkthrough. It works on a copy, which the user may change. */
  async function openExample(name: string): Promise<unknown> {
    const folder = Uri.file(Uri.joinPath(globalStorageUri, "examples").fsPath);
    await workspace.fs
      .stat(folder)
      .then(undefined, () => workspace.fs.copy(Uri.joinPath(extensionUri, "examples"), folder));
    const uri = Uri.joinPath(folder, name);
    return name.endsWith(".md")
      ? window.showTextDocument(uri)
      : commands.executeCommand("kekulens.recognize", uri);
  }

  subscriptions.push(
    engine,
    cursor,
    ...registerCommands(editor, panel),
    ...register(editor, {
      "kekulens.openExample": openExample,
      "kekulens.showOutput": () => engine.log.show(),
    }),
    ...registerRecognition(editor, panel),
    ...registerDatasets(engine, editor, extensionUri),
    ...registerOutputs(editor),
    ...registerHighlights(engine),
    ...registerOutline(engine),
    registerPaste(editor),
    registerLegend(),
    registerSidecars(),
    serveNotebookRenderer(engine),
  );
  return { extendMarkdownIt: (markdown) => drawInPreview(markdown, engine) };
}
