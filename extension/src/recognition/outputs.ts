import {
  commands,
  NotebookCellData,
  NotebookCellKind,
  NotebookCellStatusBarAlignment,
  NotebookCellStatusBarItem,
  NotebookEdit,
  notebooks,
  window,
  workspace,
  WorkspaceEdit,
  type Disposable,
  type NotebookCell,
} from "vscode";
import type { Image } from "../../../core/src/protocol";
import type { Editor } from "../../../webviews/src/hosting/editor";
import { fenceFor } from "../../../webviews/src/hosting/results";
import { imageOfBytes } from "./images";

const pictureOf = ({ items }: NotebookCell["outputs"][number]) =>
  items.find(({ mime }) => mime.startsWith("image/"));

function imagesOf(cell: NotebookCell): Image[] {
  return cell.outputs
    .flatMap((output) => pictureOf(output) ?? [])
    .map(({ data }, index) => imageOfBytes(`Output ${index + 1}`, data));
}

/** Reads the pictures that a code cell has put out, into a Markdown cell below it. */
export function registerOutputs(host: Editor): Disposable[] {
  return [
    commands.registerCommand("kekulens.recognizeOutput", async (clicked?: NotebookCell) => {
      const editor = window.activeNotebookEditor;
      const cell = clicked ?? editor?.notebook.cellAt(editor.selection.start);
      const images = cell ? imagesOf(cell) : [];
      if (!cell || !images.length)
        return void window.showInformationMessage("This cell has no image among its outputs.");
      const fence = await fenceFor(host, images);
      if (!fence) return;
      const edit = new WorkspaceEdit();
      edit.set(cell.notebook.uri, [
        NotebookEdit.insertCells(cell.index + 1, [
          new NotebookCellData(NotebookCellKind.Markup, fence, "markdown"),
        ]),
      ]);
      await workspace.applyEdit(edit);
    }),
    notebooks.registerNotebookCellStatusBarItemProvider("jupyter-notebook", {
      provideCellStatusBarItems(cell) {
        if (!cell.outputs.some(pictureOf)) return [];
        const item = new NotebookCellStatusBarItem(
          "$(beaker) Recognize structure",
          NotebookCellStatusBarAlignment.Left,
        );
        item.command = "kekulens.recognizeOutput";
        return [item];
      },
    }),
  ];
}
