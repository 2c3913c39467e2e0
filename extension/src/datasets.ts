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

type Opened = CustomDocument & {
  dataset: DatasetDocument;
  /** VS Code may come back with the id of any earlier backup, so they all share one file, which only the last deletes. */
  backup?: { file: Uri };
};

const VIEW_TYPE = "kekulens.dataset";
const opened = new Map<string, DatasetDocument>();

export async function openDataset(path: string, tab: DatasetTab): Promise<void> {
  const uri = Uri.file(path);
  await workspace.fs.stat(uri).then(undefined, () => workspace.fs.writeFile(uri, new Uint8Array()));
  await commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, { preview: false });
  opened.get(uri.fsPath)?.show(tab);
}

/** A backup that is gone must not keep the dataset from opening. */
async function changesIn(backup: Uri, editor: Editor): Promise<Change[]> {
  try {
    return JSON.parse(Buffer.from(await workspace.fs.readFile(backup)).toString()) as Change[];
  } catch (error) {
    editor.tell(
      `The dataset opens as it was saved, since its backup cannot be read: ${(error as Error).message}`,
      "warning",
    );
    return [];
  }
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
      const backup = backupId ? { file: Uri.parse(backupId) } : undefined;
      const pending = backup ? await changesIn(backup.file, editor) : [];
      const dataset = new DatasetDocument(
        editor,
        uri.fsPath,
        (step) => edits.fire({ document, ...step }),
        pending,
      );
      const document: Opened = {
        uri,
        dataset,
        backup,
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
    async backupCustomDocument(document, { destination }) {
      const backup = (document.backup = { file: document.backup?.file ?? destination });
      const partial = backup.file.with({ path: `${backup.file.path}.partial` });
      await workspace.fs.writeFile(partial, Buffer.from(JSON.stringify(document.dataset.pending)));
      await workspace.fs.rename(partial, backup.file, { overwrite: true });
      return {
        id: backup.file.toString(),
        delete() {
          if (document.backup === backup) workspace.fs.delete(backup.file).then(undefined, () => undefined);
        },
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
