import { homedir } from "node:os";
import { Uri, window, workspace } from "vscode";
import type { ExportFormat, PageResult } from "../../../core/src/protocol";
import type { Engine } from "../engine";

/** A format with an extension makes one file; the others fill a folder. */
const FORMATS: { label: string; format: ExportFormat; extension?: string; description: string }[] = [
  {
    label: "SMILES",
    format: "smiles",
    extension: "smi",
    description: "a line for each structure, with its label",
  },
  { label: "CSV", format: "csv", extension: "csv", description: "a table with labels, pages and confidence" },
  { label: "SDF", format: "sdf", extension: "sdf", description: "the drawn poses, with the same fields" },
  { label: "Molfiles", format: "mol", description: "a file for each structure" },
  { label: "RXN files", format: "rxn", description: "a file for each reaction" },
  { label: "Cropped images", format: "png", description: "a PNG of each structure as printed" },
];

export async function exportResults(engine: Engine, results: PageResult[]): Promise<void> {
  const hasReactions = results.some(({ reactions }) => reactions.length > 0);
  const choice = await window.showQuickPick(
    FORMATS.filter(({ format }) => format !== "rxn" || hasReactions),
    { title: "Export as" },
  );
  if (!choice) return;
  const { label, format, extension } = choice;
  const folder = workspace.workspaceFolders?.[0].uri ?? Uri.file(homedir());
  const target = extension
    ? await window.showSaveDialog({
        defaultUri: Uri.joinPath(folder, `structures.${extension}`),
        filters: { [label]: [extension] },
      })
    : (
        await window.showOpenDialog({
          defaultUri: folder,
          canSelectFiles: false,
          canSelectFolders: true,
          openLabel: "Export here",
        })
      )?.at(0);
  if (!target) return;
  const count = await engine.request("kekulens/export", { results, format, path: target.fsPath });
  void window.showInformationMessage(
    `Exported ${extension ? "" : `${count} files to `}${workspace.asRelativePath(target)}.`,
  );
}
