import { commands, type Disposable } from "vscode";
import type { Engine } from "../engine";
import type { Panel } from "../panel";

export function registerDrawings(engine: Engine, panel: Panel): Disposable[] {
  return [
    commands.registerCommand("kekulens.showDrawing", async (smiles: string) => {
      const drawing = await engine.request("kekulens/draw", { smiles, isDeclared: true });
      if (drawing) panel.show(drawing.summary.split(" · ")[0], { type: "drawing", drawing });
    }),
  ];
}
