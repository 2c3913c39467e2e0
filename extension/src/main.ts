import type { MarkdownIt } from "markdown-it";
import type { ExtensionContext } from "vscode";
import { Engine } from "./engine";
import { registerDrawings } from "./notes/drawings";
import { registerHighlights } from "./notes/highlights";
import { registerLegend } from "./notes/legend";
import { registerOutline } from "./notes/outline";
import { Panel } from "./panel";
import { drawInPreview } from "./preview/markdown-preview";
import { serveNotebookRenderer } from "./preview/notebook-messages";
import { registerRecognition } from "./recognition/commands";
import { registerInsertion } from "./recognition/insertion";
import { registerOutputs } from "./recognition/outputs";

export function activate(context: ExtensionContext): { extendMarkdownIt(markdown: MarkdownIt): MarkdownIt } {
  const engine = new Engine(context);
  const panel = new Panel(context.extensionUri);
  context.subscriptions.push(
    engine,
    panel,
    ...registerRecognition(engine, panel),
    ...registerInsertion(engine),
    ...registerOutputs(engine),
    ...registerHighlights(engine),
    ...registerOutline(engine),
    ...registerDrawings(engine, panel),
    registerLegend(),
    serveNotebookRenderer(engine),
  );
  return { extendMarkdownIt: (markdown) => drawInPreview(markdown, engine) };
}
