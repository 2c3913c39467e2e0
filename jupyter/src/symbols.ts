import type { IDocumentWidget } from "@jupyterlab/docregistry";
import type { Selection, TextEdit } from "../../core/src/protocol";
import { counted } from "../../webviews/src/parts/words";
import { select } from "./editor";
import type { Lab } from "./lab";

const NO_LABEL = "Put the cursor on a compound label that this document defines.";
const CONTEXT = 30;

const paramsOf = ({ uri, range }: Selection) => ({ textDocument: { uri }, position: range.start });

/** With several places, the user picks one. */
export async function goTo(
  lab: Lab,
  widget: IDocumentWidget,
  at: Selection,
  what: "definition" | "references",
): Promise<void> {
  const places =
    (await lab.engine.request<Selection[] | null>(`textDocument/${what}`, {
      ...paramsOf(at),
      context: { includeDeclaration: true },
    })) ?? [];
  const texts = lab.documents.within(widget.context);
  const choices = places.flatMap(({ uri, range }) =>
    texts.flatMap((text, index) => {
      if (text.uri !== uri) return [];
      const [start, end, cell] = [text.offsetAt(range.start), text.offsetAt(range.end), text.cell && index];
      const label = text.shared
        .getSource()
        .slice(Math.max(0, start - CONTEXT), end + CONTEXT)
        .replace(/\s+/g, " ");
      return [
        {
          label,
          description: text.cell ? `cell ${index + 1}` : `line ${range.start.line + 1}`,
          start,
          end,
          cell,
        },
      ];
    }),
  );
  if (!choices.length) return lab.editor.tell(NO_LABEL);
  const chosen =
    what === "definition" ? choices[0] : await lab.editor.pick(counted(choices.length, "reference"), choices);
  if (chosen) await select(widget, chosen);
}

export async function rename(lab: Lab, at: Selection): Promise<void> {
  const old = await lab.engine.request<{ placeholder: string } | null>(
    "textDocument/prepareRename",
    paramsOf(at),
  );
  if (!old) return lab.editor.tell(NO_LABEL);
  const newName = await lab.editor.ask(`Rename ${old.placeholder} to`, old.placeholder);
  const edit =
    newName &&
    (await lab.engine.request<{ changes: Record<string, TextEdit[]> } | null>("textDocument/rename", {
      ...paramsOf(at),
      newName,
    }));
  for (const [uri, edits] of Object.entries(edit ? edit.changes : {})) lab.documents.at(uri)?.apply(edits);
}
