import type { JupyterFrontEnd } from "@jupyterlab/application";
import { Clipboard, MainAreaWidget } from "@jupyterlab/apputils";
import { MarkdownCell } from "@jupyterlab/cells";
import type { CodeEditor } from "@jupyterlab/codeeditor";
import type { IDocumentManager } from "@jupyterlab/docmanager";
import type { IDocumentWidget } from "@jupyterlab/docregistry";
import { FileEditor } from "@jupyterlab/fileeditor";
import { NotebookPanel, type INotebookTracker } from "@jupyterlab/notebook";
import { LabIcon } from "@jupyterlab/ui-components";
import type { Location } from "../../core/src/protocol";
import type { Editor } from "../../webviews/src/hosting/editor";
import type { Engine } from "./connection";
import { labDialogs } from "./dialogs";
import type { Documents, Text } from "./documents";
import { Frame } from "./tabs";

export const RING = new LabIcon({
  name: "kekulens:ring",
  svgstr: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path class="jp-icon3" stroke="#616161" style="fill:none" stroke-width="1.8" stroke-linejoin="round" d="M12 2l8.7 5v10L12 22l-8.7-5V7zM12 5.6l5.6 3.2M17.6 15.2L12 18.4M6.4 15.2V8.8"/></svg>`,
});

let tabs = 0;

export function labEditor(
  app: JupyterFrontEnd,
  manager: IDocumentManager,
  notebooks: INotebookTracker,
  engine: Engine,
  documents: Documents,
  openDataset: Editor["openDataset"],
): Editor {
  function textAt(uri: string): Text {
    const text = documents.at(uri);
    if (!text) throw new Error("the document is no longer open");
    return text;
  }
  const editor: Editor = {
    ...labDialogs(manager),
    request: (method, params, options) => engine.request(method, params, options),
    folders: () => ["."],
    insertions: [
      { label: "Insert as Markdown cell", as: "markdown" },
      { label: "Insert as code cell", as: "code" },
    ],
    copy: (text) => Promise.resolve(Clipboard.copyToSystem(text)),
    openLink: (url) => void window.open(url, "_blank", "noopener"),
    openTab(view, title, takesFocus) {
      const content = new Frame(view);
      const widget = new MainAreaWidget({ content });
      widget.id = `kekulens-${view}-${tabs++}`;
      Object.assign(widget.title, { label: title, icon: RING, closable: true });
      const isBeside =
        view !== "sketcher" &&
        (app.shell.currentWidget instanceof NotebookPanel ||
          contentOf(app.shell.currentWidget) instanceof FileEditor);
      app.shell.add(widget, "main", {
        mode: isBeside ? "split-right" : "tab-after",
        activate: takesFocus || !isBeside,
      });
      return content.asTab(widget, () => app.shell.activateById(widget.id));
    },
    openDataset,
    async reveal(path, location) {
      if (location.paragraph) return editor.tell(`It is in paragraph ${location.paragraph} of ${path}.`);
      const widget = manager.openOrReveal(
        path,
        location.page || location.cell !== undefined ? "default" : "Editor",
      );
      if (location.page) editor.tell(`It is on page ${location.page}.`, "passing");
      if (widget) await select(widget, location);
    },
    async writeText(path, content) {
      await app.serviceManager.contents.save(path, { type: "file", format: "text", content });
    },
    insert(smiles, as) {
      const notebook = notebooks.currentWidget?.content;
      if (!notebook?.model)
        return Promise.reject(new Error("open the notebook that the cell should go in first"));
      const source =
        as === "code" ? `smiles = ${JSON.stringify(smiles)}` : ["```smiles", smiles, "```"].join("\n");
      notebook.model.sharedModel.insertCell(notebook.activeCellIndex + 1, { cell_type: as, source });
      notebook.activeCellIndex++;
      return Promise.resolve();
    },
    applyEdit: (uri, edit) => Promise.resolve(textAt(uri).apply([edit])),
    storeCellMetadata(uri, metadata) {
      const { cell } = textAt(uri);
      return Promise.resolve(
        metadata ? cell?.setMetadata("kekulens", metadata) : cell?.deleteMetadata("kekulens"),
      );
    },
  };
  return editor;
}

export const contentOf = (widget: unknown): unknown => (widget as Partial<IDocumentWidget> | null)?.content;

/** Selects a span of an open file, or of a notebook's cell. */
export async function select(
  widget: IDocumentWidget,
  { start, end = start, cell, line }: Location,
): Promise<void> {
  await Promise.all([widget.context.ready, widget.revealed]);
  let editor: CodeEditor.IEditor | null | undefined =
    widget.content instanceof FileEditor ? widget.content.editor : undefined;
  if (widget instanceof NotebookPanel && cell !== undefined) {
    widget.content.activeCellIndex = cell;
    await widget.content.scrollToItem(cell);
    const { activeCell } = widget.content;
    await activeCell?.ready;
    if (activeCell instanceof MarkdownCell) activeCell.rendered = false;
    editor = activeCell?.editor;
  }
  const [from, to] = [start, end].map(
    (offset) =>
      (offset === undefined ? undefined : editor?.getPositionAt(offset)) ?? {
        line: (line ?? 1) - 1,
        column: 0,
      },
  );
  editor?.setSelection({ start: from, end: to });
  editor?.revealPosition(from);
  editor?.focus();
}
