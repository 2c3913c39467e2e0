import { workspace, WorkspaceEdit, type Disposable, type Uri } from "vscode";

const sidecarOf = (uri: Uri): Uri => uri.with({ path: `${uri.path}.kekulens.json` });

/** A note's corrections follow it when it is renamed or moved. */
export function registerSidecars(): Disposable {
  async function following(files: readonly { oldUri: Uri; newUri: Uri }[]): Promise<WorkspaceEdit> {
    const edit = new WorkspaceEdit();
    for (const { oldUri, newUri } of files) {
      const sidecar = sidecarOf(oldUri);
      const exists = await workspace.fs.stat(sidecar).then(Boolean, () => false);
      if (exists && !files.some((file) => file.oldUri.path === sidecar.path))
        edit.renameFile(sidecar, sidecarOf(newUri), { ignoreIfExists: true });
    }
    return edit;
  }
  return workspace.onDidRenameFiles(async ({ files }) => workspace.applyEdit(await following(files)));
}
