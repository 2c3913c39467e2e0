import {
  commands,
  env,
  NotebookRange,
  ProgressLocation,
  Range,
  TabInputText,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
  type TextDocument,
} from "vscode";
import type { Location } from "../../core/src/protocol";
import type { Editor } from "../../webviews/src/hosting/editor";
import { toRange, type CursorTracker } from "./editing";
import type { Engine } from "./engine";
import { storeCellMetadata } from "./notes/cells";
import { tabOf } from "./tabs";

const STATUS_MILLISECONDS = 4000;

/** A message is text, but VS Code makes a link of anything that looks like Markdown's. */
const unlinked = (message: string): string => message.replaceAll("](", "]\u200b(");

export function vsCodeEditor(
  engine: Engine,
  extension: Uri,
  cursor: CursorTracker,
  openDataset: Editor["openDataset"],
): Editor {
  return {
    request: (method, params, options) => engine.request(method, params, options),
    folders: () => workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [],
    insertions: [{ label: "Insert at cursor", as: "text" }],

    pick: async (title, choices) => window.showQuickPick(choices, { title, matchOnDescription: true }),
    ask: async (title, value) => window.showInputBox({ title, value }),
    chooseFiles: async (title) =>
      (await window.showOpenDialog({ title, canSelectMany: true }))?.map(({ fsPath }) => fsPath),
    async chooseTarget(title, suggested, isFolder) {
      const defaultUri = Uri.file(suggested);
      const folders = {
        title,
        defaultUri: Uri.joinPath(defaultUri, ".."),
        canSelectFiles: false,
        canSelectFolders: true,
        openLabel: "Export here",
      };
      return (
        isFolder
          ? (await window.showOpenDialog(folders))?.at(0)
          : await window.showSaveDialog({ title, defaultUri })
      )?.fsPath;
    },
    withProgress: async (title, work, isQuick) =>
      window.withProgress(
        {
          title: unlinked(title),
          location: isQuick ? ProgressLocation.Window : ProgressLocation.Notification,
          cancellable: true,
        },
        (progress, cancellation) => {
          const stop = new AbortController();
          cancellation.onCancellationRequested(() => stop.abort());
          let done = 0;
          return work(
            (share, message) =>
              progress.report({
                message: unlinked(message),
                increment: 100 * (-done + (done = Math.max(done, share))),
              }),
            stop.signal,
          );
        },
      ),
    tell(message, level = "information") {
      if (level === "passing") return void window.setStatusBarMessage(message, STATUS_MILLISECONDS);
      engine.log[level === "information" ? "info" : level === "warning" ? "warn" : level](message);
      void window[
        level === "error"
          ? "showErrorMessage"
          : level === "warning"
            ? "showWarningMessage"
            : "showInformationMessage"
      ](unlinked(message));
    },

    copy: async (text) => env.clipboard.writeText(text),
    // As a string, the address is not encoded a second time.
    openLink: (url) => void commands.executeCommand("vscode.open", url),
    openTab(view, title, takesFocus) {
      const place = {
        viewColumn: view === "sketcher" ? ViewColumn.Active : ViewColumn.Beside,
        preserveFocus: !takesFocus,
      };
      return tabOf(
        window.createWebviewPanel(`kekulens.${view}`, title, place, { retainContextWhenHidden: true }),
        view,
        extension,
      );
    },
    openDataset,
    reveal,
    writeText: async (path, text) => workspace.fs.writeFile(Uri.file(path), Buffer.from(text)),

    insert: (smiles) => cursor.insertSmiles(smiles),
    async applyEdit(uri, { range, newText }) {
      const edit = new WorkspaceEdit();
      edit.replace(Uri.parse(uri), toRange(range), newText);
      await workspace.applyEdit(edit);
    },
    storeCellMetadata,
  };
}

async function reveal(
  path: string,
  { start, end = start, cell, line, paragraph, page }: Location,
): Promise<void> {
  const uri = Uri.file(path);
  const viewColumn =
    window.visibleTextEditors.find(({ document }) => document.uri.path === uri.path)?.viewColumn ??
    (window.tabGroups.activeTabGroup.activeTab?.input instanceof TabInputText ||
    !window.tabGroups.activeTabGroup.activeTab
      ? ViewColumn.Active
      : ViewColumn.Beside);
  if (paragraph ?? page) {
    void window.showInformationMessage(
      `It is ${page ? `on page ${page}` : `in paragraph ${paragraph}`} of ${unlinked(workspace.asRelativePath(uri))}.`,
    );
    return;
  }
  const selectionIn = (document: TextDocument): Range =>
    start === undefined || end === undefined
      ? new Range((line ?? 1) - 1, 0, (line ?? 1) - 1, 0)
      : new Range(document.positionAt(start), document.positionAt(end));
  if (cell === undefined) {
    const document = await workspace.openTextDocument(uri);
    await window.showTextDocument(document, { viewColumn, selection: selectionIn(document) });
    return;
  }
  const notebook = await workspace.openNotebookDocument(uri);
  await window.showNotebookDocument(notebook, {
    viewColumn,
    selections: [new NotebookRange(cell, cell + 1)],
  });
  const { document } = notebook.cellAt(cell);
  await commands.executeCommand("vscode.open", document.uri, { selection: selectionIn(document) });
}
