import { notebooks, type Disposable } from "vscode";
import type { Engine } from "../engine";
import type { DrawingAnswer, DrawingQuestion } from "./notebook-renderer";

/** Answers the renderer of Markdown cells, which runs in the notebook's own frame. */
export function serveNotebookRenderer(engine: Engine): Disposable {
  const messaging = notebooks.createRendererMessaging("kekulens.smiles");
  return messaging.onDidReceiveMessage(async ({ editor, message }) => {
    const { key, smiles, isDeclared } = message as DrawingQuestion;
    const drawing = await engine.request("kekulens/draw", { smiles, isDeclared });
    await messaging.postMessage({ key, svg: drawing?.svg } satisfies DrawingAnswer, editor);
  });
}
