import type { Connection } from "vscode-languageserver/node";
import {
  findProcedures,
  outlineOf,
  reagentsOf,
  reagentTable,
  summarise,
  titleOf,
  type Procedure,
} from "../document/procedures";
import { actionsOf, locate } from "../document/results";
import type { Place, StepView } from "../protocol";
import { within, type Action, type Span } from "../text/types";
import { onRequest } from "./messages";
import { loadChemistry } from "./smiles";
import type { Snapshot } from "./snapshot";
import type { Workspace } from "./workspace";

export function serveOutline(connection: Connection, workspace: Workspace): void {
  /** The procedure that holds the place, or else the one just above it. */
  async function procedureAt({ uri, position }: Place): Promise<[Snapshot, Procedure | undefined]> {
    const document = await workspace.analysed(uri);
    const procedures = findProcedures(document.passages);
    return [
      document,
      procedures.findLast(({ passages }) => passages[0].offset <= document.offsetAt(position)) ??
        procedures.at(0),
    ];
  }

  onRequest(connection, "kekulens/procedures", async ({ uris }) => {
    const lists = uris.map(async (uri) => {
      const document = await workspace.analysed(uri);
      return findProcedures(document.passages).map((procedure) => ({
        uri,
        range: document.rangeOf(spanOf(procedure)),
        title: titleOf(procedure),
        summary: outlineOf(procedure),
      }));
    });
    return (await Promise.all(lists)).flat();
  });

  onRequest(connection, "kekulens/steps", async (place) => {
    const [document, procedure] = await procedureAt(place);
    const actions = procedure?.passages.flatMap(actionsOf) ?? [];
    const viewOf = (action: Action): StepView => ({
      range: document.rangeOf(action),
      type: action.type,
      label: summarise(action),
      materials: action.materials.map(({ text }) => text).join(", "),
      nested: action.nested
        ? []
        : actions.filter((other) => other.nested && within(other, action)).map(viewOf),
    });
    return actions.filter(({ nested }) => !nested).map(viewOf);
  });

  onRequest(connection, "kekulens/reagentTable", async (place) => {
    const [document, procedure] = await procedureAt(place);
    if (!procedure) return null;
    const { scopeOf, checkedOf } = await loadChemistry();
    const scope = scopeOf(await checkedOf(workspace, place.uri, await workspace.whole(place.uri)));
    const reagents = await reagentsOf(procedure, async ({ material, entity }) => {
      const names = entity?.type === "compound" ? [entity.standsFor ?? entity.text] : [];
      return (
        await scope.structureOf({ smiles: entity?.smiles, names, labels: material.text.split(" ").slice(-1) })
      )?.mass;
    });
    if (!reagents.length) return null;
    const last = spanOf(procedure);
    const block = document.blocks.find(({ end }) => end >= last.end) ?? last;
    return { markdown: reagentTable(reagents), insertAt: document.rangeOf(block).end };
  });
}

function spanOf({ passages }: Procedure): Span {
  const last = passages[passages.length - 1];
  return {
    start: passages[0].offset,
    end: locate(last, last.analysis.sentences[last.analysis.sentences.length - 1]).end,
  };
}
