import { NotebookEdit, workspace, WorkspaceEdit, type NotebookCell } from "vscode";

/** VS Code keeps a cell's own metadata, as the .ipynb file has it, under this key of its own. */
const fileMetadataOf = (cell: NotebookCell): Record<string, unknown> =>
  (cell.metadata.metadata ?? {}) as Record<string, unknown>;

export const annotationsOf = (cell: NotebookCell): unknown => fileMetadataOf(cell).kekulens;

export const cellAt = (uri: string): NotebookCell | undefined =>
  workspace.notebookDocuments
    .flatMap((notebook) => notebook.getCells())
    .find(({ document }) => document.uri.toString() === uri);

export async function storeCellMetadata(uri: string, kekulens: object | null): Promise<void> {
  const cell = cellAt(uri);
  if (!cell) throw new Error("the cell is no longer open");
  const { kekulens: _old, ...others } = fileMetadataOf(cell);
  const edit = new WorkspaceEdit();
  edit.set(cell.notebook.uri, [
    NotebookEdit.updateCellMetadata(cell.index, {
      ...cell.metadata,
      metadata: kekulens ? { ...others, kekulens } : others,
    }),
  ]);
  await workspace.applyEdit(edit);
}
