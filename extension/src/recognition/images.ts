import { posix } from "node:path";
import { Uri, workspace, type NotebookCell } from "vscode";
import type { Image, ImageLinkView } from "../../../core/src/protocol";
import { imageOfBundle, type MimeBundle } from "../../../webviews/src/hosting/bundles";
import { cellAt } from "../notes/cells";

export const imageOfBytes = (name: string, bytes: Uint8Array): Image => ({
  name,
  base64: Buffer.from(bytes).toString("base64"),
});

/** The engine opens files on its own disk; any other kind of address is read here. */
export async function imageAt(uri: Uri): Promise<Image> {
  const name = posix.basename(uri.path);
  return uri.scheme === "file"
    ? { name, path: uri.fsPath }
    : imageOfBytes(name, await workspace.fs.readFile(uri));
}

export async function imageOfLink({ uri, target }: ImageLinkView): Promise<Image> {
  if (target.startsWith("data:"))
    return { name: "Embedded image", base64: target.slice(target.indexOf(",") + 1) };
  // An address without a scheme parses as a path, with its %20 and the like decoded.
  const { path } = Uri.parse(`link:${target.replaceAll("\\", "/")}`);
  const cell = cellAt(uri);
  if (path.startsWith("attachment:")) return attachmentOf(cell, path.slice("attachment:".length));
  if (target.startsWith("file:")) return imageAt(Uri.parse(target));
  if (/^[a-z]:\//i.test(path)) return imageAt(Uri.file(path));
  const note = cell?.notebook.uri ?? Uri.parse(uri);
  if (!path.startsWith("/")) return imageAt(Uri.joinPath(note, "..", path));
  // As in the Markdown preview, a leading slash means the workspace folder, when the file is there.
  const inFolder = Uri.joinPath(workspace.getWorkspaceFolder(note)?.uri ?? note.with({ path: "/" }), path);
  return imageAt(
    await workspace.fs.stat(inFolder).then(
      () => inFolder,
      () => note.with({ path }),
    ),
  );
}

function attachmentOf(cell: NotebookCell | undefined, name: string): Image {
  const image = imageOfBundle(
    name,
    (cell?.metadata.attachments as Record<string, MimeBundle> | undefined)?.[name],
  );
  if (!image) throw new Error(`This cell has no attachment named ${name}.`);
  return image;
}
