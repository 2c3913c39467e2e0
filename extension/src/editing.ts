import {
  Position,
  Range,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type Disposable,
  type TextEditor,
} from "vscode";
import type * as Protocol from "../../core/src/protocol";

export const toPosition = ({ line, character }: Protocol.Position): Position => new Position(line, character);
export const toRange = ({ start, end }: Protocol.Range): Range =>
  new Range(toPosition(start), toPosition(end));

export function placeOf({ document, selection: { active } }: TextEditor): Protocol.Place {
  return { uri: document.uri.toString(), position: { line: active.line, character: active.character } };
}

/** Adds a Markdown block of its own after the one that ends at `position`. */
export async function insertBlock(uri: string, position: Protocol.Position, block: string): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(uri));
  const { end } = document.lineAt(Math.min(position.line, document.lineCount - 1)).range;
  const isFollowed = end.line + 1 < document.lineCount && !document.lineAt(end.line + 1).isEmptyOrWhitespace;
  const edit = new WorkspaceEdit();
  edit.insert(document.uri, end, `\n\n${block}${isFollowed ? "\n" : ""}`);
  await workspace.applyEdit(edit);
}

/** Remembers the last text editor, since clicking in a panel or an image leaves none active. */
export class CursorTracker implements Disposable {
  private editor = window.activeTextEditor;
  private readonly watching = window.onDidChangeActiveTextEditor((editor) => {
    if (editor && editor.document.uri.scheme !== "output") this.editor = editor;
  });

  async insertSmiles(smiles: string): Promise<void> {
    if (!this.editor || this.editor.document.isClosed) {
      return void window.showInformationMessage("Open a file and put the cursor where the SMILES should go.");
    }
    const { document, selection, viewColumn } = this.editor;
    const fencesAbove =
      document.getText(new Range(new Position(0, 0), selection.start)).match(/^\s*(```|~~~)/gm)?.length ?? 0;
    const isInCode =
      fencesAbove % 2 === 1 ||
      document.lineAt(selection.start).text.slice(0, selection.start.character).split("`").length % 2 === 0;
    const edit = new WorkspaceEdit();
    edit.replace(
      document.uri,
      selection,
      document.languageId === "markdown" && !isInCode ? `\`${smiles}\`` : smiles,
    );
    await workspace.applyEdit(edit);
    if (document.uri.scheme !== "vscode-notebook-cell")
      await window.showTextDocument(document, { viewColumn });
  }

  dispose(): void {
    this.watching.dispose();
  }
}
