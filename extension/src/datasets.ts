import {
  commands,
  EventEmitter,
  Uri,
  window,
  workspace,
  type CustomDocument,
  type CustomDocumentEditEvent,
  type CustomEditorProvider,
  type Disposable,
} from "vscode";
import type { Change } from "../../core/src/protocol";
import type { DatasetTab } from "../../webviews/src/host";
import { DatasetDocument } from "../../webviews/src/hosting/dataset";
import type { Editor } from "../../webviews/src/hosting/editor";
import type { Engine } from "./engine";
import { tabOf } from "./tabs";

type Opened = CustomDocument & { dataset: DatasetDocument };

const VIEW_TYPE = "kekulens.dataset";
const opened = new Map<string, DatasetDocument>();

export async function openDataset(path: string, tab: DatasetTab): Promise<void> {
  const uri = Uri.file(path);
  await workspace.fs.stat(uri).then(undefined, () => workspace.fs.writeFile(uri, new Uint8Array()));
  await commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, { preview: false });
  opened.get(uri.fsPath)?.show(tab);
}

/** VS Code keeps the undo stack and asks for saves. A backup for hot exit is just the unsaved changes. */
export function registerDatasets(engine: Engine, editor: Editor, extension: Uri): Disposable[] {
  const edits = new EventEmitter<CustomDocumentEditEvent<Opened>>();
  const provider: CustomEditorProvider<Opened> = {
    onDidChangeCustomDocument: edits.event,
    async openCustomDocument(uri, { backupId }) {
      if (uri.scheme !== "file")
        throw new Error(
          "Only a dataset that is a file can be opened here. Use Reopen Editor With… to see this one as text.",
        );
      const pending = backupId
        ? (JSON.parse(Buffer.from(await workspace.fs.readFile(Uri.parse(backupId))).toString()) as Change[])
        : [];
      const dataset = new DatasetDocument(
        editor,
        uri.fsPath,
        (step) => edits.fire({ document, ...step }),
        pending,
      );
      const document: Opened = {
        uri,
        dataset,
        dispose() {
          if (opened.delete(uri.fsPath)) dataset.close();
        },
      };
      opened.set(uri.fsPath, dataset);
      return document;
    },
    resolveCustomEditor: ({ dataset }, panel) => dataset.attach(tabOf(panel, "dataset", extension)),
    saveCustomDocument: ({ dataset }) => dataset.save(),
    saveCustomDocumentAs: ({ dataset }, target) => dataset.save(target.fsPath),
    revertCustomDocument: ({ dataset }) => dataset.revert(),
    async backupCustomDocument({ dataset }, { destination }) {
      await workspace.fs.writeFile(destination, Buffer.from(JSON.stringify(dataset.pending)));
      return {
        id: destination.toString(),
        delete: () => void workspace.fs.delete(destination).then(undefined, () => undefined),
      };
    },
  };
  return [
    edits,
    engine.onDatasetChange((path) => opened.get(path)?.refresh()),
    window.registerCustomEditorProvider(VIEW_TYPE, provider, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
  ];
}
