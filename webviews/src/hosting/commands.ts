import type { Commands, ImageLinkView } from "../../../core/src/protocol";
import type { Editor } from "./editor";
import { applyVerdict, copyName } from "./notes";
import type { ResultsPanel } from "./results";
import { editSmiles } from "./sketch";
import { copy } from "./view";

/** The commands that the server's lenses, hovers and quick fixes name. */
export function sharedCommands(
  editor: Editor,
  panel: ResultsPanel,
  insertFromImage: (link: ImageLinkView) => Promise<void>,
): { [C in keyof Commands]: (...args: Commands[C]) => Promise<void> } {
  return {
    "kekulens.showDrawing": (smiles) => panel.showDrawing(smiles),
    "kekulens.editSmiles": (at, smiles) => editSmiles(editor, at, smiles),
    "kekulens.copySmiles": (smiles) => copy(editor, smiles, "SMILES"),
    "kekulens.copyName": (smiles) => copyName(editor, smiles),
    "kekulens.applyVerdict": (at, verdict) => applyVerdict(editor, at, verdict),
    "kekulens.insertFromImage": insertFromImage,
  };
}
