import {
  DocumentDropOrPasteEditKind,
  DocumentPasteEdit,
  languages,
  type DataTransfer,
  type DataTransferFile,
  type Disposable,
  type Range,
  type TextDocument,
} from "vscode";
import type { Editor } from "../../../webviews/src/hosting/editor";
import { fenceOf, recognize } from "../../../webviews/src/hosting/results";
import { percent } from "../../../webviews/src/parts/words";
import { imageOfBytes } from "./images";

const PASTE_KIND = DocumentDropOrPasteEditKind.Empty.append("kekulens", "smiles");

async function offerPaste(
  editor: Editor,
  document: TextDocument,
  at: Range,
  transfer: DataTransfer,
): Promise<DocumentPasteEdit[]> {
  const files: (DataTransferFile | undefined)[] = [];
  transfer.forEach((item, type) => type.startsWith("image/") && files.push(item.asFile()));
  const bytes = await files.find(Boolean)?.data();
  const results = bytes ? await recognize(editor, [imageOfBytes("Pasted image", bytes)]) : [];
  const fence = fenceOf(results);
  if (!fence) return [];
  const confidence = Math.min(
    ...results.flatMap(({ structures }) => structures.map((structure) => structure.confidence)),
  );
  const text = `${document.lineAt(at.start).isEmptyOrWhitespace ? "" : "\n\n"}${fence}\n`;
  const edit = new DocumentPasteEdit(
    text,
    `Insert as SMILES (confidence ${percent(confidence)})`,
    PASTE_KIND,
  );
  // A paste stays a picture until the user picks this from the paste options.
  edit.yieldTo = [DocumentDropOrPasteEditKind.Empty.append("markdown"), DocumentDropOrPasteEditKind.Text];
  return [edit];
}

export function registerPaste(editor: Editor): Disposable {
  return languages.registerDocumentPasteEditProvider(
    { language: "markdown" },
    { provideDocumentPasteEdits: (document, [at], transfer) => offerPaste(editor, document, at, transfer) },
    { providedPasteEditKinds: [PASTE_KIND], pasteMimeTypes: ["image/*", "files"] },
  );
}
