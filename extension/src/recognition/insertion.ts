import {
  commands,
  DocumentDropOrPasteEditKind,
  DocumentPasteEdit,
  languages,
  ProgressLocation,
  window,
  type DataTransfer,
  type DataTransferFile,
  type Disposable,
  type Range,
  type TextDocument,
} from "vscode";
import type { Image, ImageLinkView, PageResult, StructureView } from "../../../core/src/protocol";
import { insertBlock } from "../editing";
import type { Engine } from "../engine";
import { imageOfBytes, imageOfLink } from "./images";

const SURE = 0.9;
const PASTE_KIND = DocumentDropOrPasteEditKind.Empty.append("kekulens", "smiles");

async function read(engine: Engine, images: readonly Image[]): Promise<PageResult[]> {
  const results: PageResult[] = [];
  await window.withProgress({ location: ProgressLocation.Window, title: "Reading the structure" }, () =>
    engine.recognize(images, (result) => results.push(result)),
  );
  return results;
}

const structuresOf = (results: readonly PageResult[]): StructureView[] =>
  results.flatMap(({ structures }) => structures);

function fenceOf(structures: readonly StructureView[]): string | undefined {
  const lines = structures.flatMap(({ smiles, label }) =>
    smiles ? [[smiles, ...(label ? [label] : [])].join(" ")] : [],
  );
  return lines.length ? ["```smiles", ...lines, "```"].join("\n") : undefined;
}

/** A `smiles` fence of what the images show. It tells the user why when there is none, or it is doubtful. */
export async function fenceFor(engine: Engine, images: readonly Image[]): Promise<string | undefined> {
  const results = await read(engine, images);
  for (const result of results) {
    const structures = result.structures;
    if (result.error) void window.showErrorMessage(`${result.source}: ${result.error}.`);
    else if (!structures.length) void window.showInformationMessage(`${result.source}: no structure found.`);
    for (const { smiles, confidence, warnings } of structures) {
      const doubt = smiles
        ? `confidence is only ${Math.floor(confidence * 100)}%, so check it against the picture.`
        : "what was read is not a possible molecule, and is left out.";
      if (confidence < SURE || warnings.length)
        void window.showWarningMessage([`${result.source}: ${doubt}`, ...warnings].join(" "));
    }
  }
  return fenceOf(structuresOf(results));
}

async function offerPaste(
  engine: Engine,
  document: TextDocument,
  at: Range,
  transfer: DataTransfer,
): Promise<DocumentPasteEdit[]> {
  const files: (DataTransferFile | undefined)[] = [];
  transfer.forEach((item, type) => type.startsWith("image/") && files.push(item.asFile()));
  const bytes = await files.find(Boolean)?.data();
  const structures = bytes ? structuresOf(await read(engine, [imageOfBytes("Pasted image", bytes)])) : [];
  const fence = fenceOf(structures);
  if (!fence) return [];
  const confidence = Math.floor(100 * Math.min(...structures.map((structure) => structure.confidence)));
  const text = `${document.lineAt(at.start).isEmptyOrWhitespace ? "" : "\n\n"}${fence}\n`;
  const edit = new DocumentPasteEdit(text, `Insert as SMILES (confidence ${confidence}%)`, PASTE_KIND);
  // A paste stays a picture until the user picks this from the paste options.
  edit.yieldTo = [DocumentDropOrPasteEditKind.Empty.append("markdown"), DocumentDropOrPasteEditKind.Text];
  return [edit];
}

export function registerInsertion(engine: Engine): Disposable[] {
  return [
    commands.registerCommand("kekulens.insertFromImage", async (link: ImageLinkView) => {
      const fence = await fenceFor(engine, [await imageOfLink(link)]);
      if (fence) await insertBlock(link.uri, link.insertAt, fence);
    }),
    languages.registerDocumentPasteEditProvider(
      { language: "markdown" },
      { provideDocumentPasteEdits: (document, [at], transfer) => offerPaste(engine, document, at, transfer) },
      { providedPasteEditKinds: [PASTE_KIND], pasteMimeTypes: ["image/*", "files"] },
    ),
  ];
}
