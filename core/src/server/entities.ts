import type { Connection } from "vscode-languageserver/node";
import { entitiesOf, locate } from "../document/results";
import type { HighlightKind, Place, Range, Requests } from "../protocol";
import type { Entity, EntityType, Span } from "../text/types";
import { onRequest } from "./messages";
import type { Workspace } from "./workspace";

/** A mixture and an atmosphere have no mark of their own, because their compounds do. */
const KINDS: Record<EntityType, HighlightKind | undefined> = {
  compound: "compound",
  class: "class",
  mixture: undefined,
  atmosphere: undefined,
  quantity: "quantity",
  temperature: "condition",
  time: "condition",
  pressure: "condition",
  apparatus: "apparatus",
  label: "label",
  enzyme: "term",
  reaction: "term",
  adjective: "description",
  prefix: "description",
  state: "description",
  colour: "description",
};

export function serveEntities(connection: Connection, workspace: Workspace): void {
  onRequest(connection, "kekulens/highlights", async ({ uri, range }) => {
    const document = await workspace.analysed(uri);
    const [from, to] = [document.offsetAt(range.start), document.offsetAt(range.end)];
    const highlights: Requests["kekulens/highlights"]["result"] = {};
    const mark = (kind: HighlightKind | undefined, span: Span): unknown =>
      kind && (highlights[kind] ??= []).push(document.rangeOf(span));
    for (const [index, passage] of document.passages.entries()) {
      if (passage.offset > to || (document.passages.at(index + 1)?.offset ?? Infinity) <= from) continue;
      for (const entity of entitiesOf(document.passages, index))
        mark(entity.role && entity.role !== "other" ? entity.role : KINDS[entity.type], entity);
      for (const { trigger } of passage.analysis.sentences.flatMap(({ actions }) => actions)) {
        const word = passage.analysis.prose.text.slice(trigger.start, trigger.end).toLowerCase();
        if (word !== "in" && !workspace.settings.ignored.some((ignored) => ignored.toLowerCase() === word))
          mark("action", locate(passage, trigger));
      }
    }
    return highlights;
  });

  onRequest(
    connection,
    "kekulens/entityAt",
    async (place) => (await entitiesAt(workspace, place)).at(-1)?.text ?? null,
  );
}

/** From the outermost inwards. */
export async function entitiesAt(
  workspace: Workspace,
  { uri, position }: Place,
): Promise<(Entity & { range: Range })[]> {
  const document = await workspace.analysed(uri);
  const offset = document.offsetAt(position);
  const index = document.passages.findLastIndex((passage) => passage.offset <= offset);
  const entities = index < 0 ? [] : entitiesOf(document.passages, index);
  return entities
    .filter(({ start, end }) => start <= offset && offset <= end)
    .map((entity) => ({ ...entity, range: document.rangeOf(entity) }));
}
