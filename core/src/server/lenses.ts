import type { CodeLens, Command, Connection } from "vscode-languageserver/node";
import type { Commands, ImageLinkView, Range } from "../protocol";
import { onRequest } from "./messages";
import { loadChemistry, smilesIn } from "./smiles";
import type { Snapshot } from "./snapshot";
import type { Workspace } from "./workspace";

/** An editor slows to a crawl with more; the hover still draws every SMILES of a large table. */
const MOST_LENSES = 2000;

function command<C extends keyof Commands>(title: string, name: C, ...args: Commands[C]): Command {
  return { title, command: name, arguments: args };
}

function imagesIn(uri: string, document: Snapshot): { range: Range; link: ImageLinkView }[] {
  return document.blocks.flatMap((block, index) =>
    block.content.images.map(({ start, end, target }) => {
      // Text cannot be put between a table's cells, so it goes after the last of them.
      let last = index;
      while (block.kind === "cell" && document.blocks.at(last + 1)?.kind === "cell") last++;
      const { line } = document.rangeOf(document.blocks[last]).end;
      const lineEnd = document.offsetAt({ line, character: Number.MAX_SAFE_INTEGER });
      const insertAt = document.rangeOf({ start: lineEnd, end: lineEnd }).end;
      return {
        range: document.rangeOf({ start: start + block.start, end: end + block.start }),
        link: { uri, target, insertAt },
      };
    }),
  );
}

export function serveLenses(connection: Connection, workspace: Workspace): void {
  connection.onCodeLens(async ({ textDocument: { uri } }) => {
    const document = workspace.snapshot(uri);
    const lenses = imagesIn(uri, document).map(({ range, link }): CodeLens => ({
      range,
      command: command("Recognize structure", "kekulens.insertFromImage", link),
    }));
    for (const found of smilesIn(document).slice(0, MOST_LENSES)) {
      // A declared SMILES has a lens even when it is wrong, so it is only parsed once it is on screen.
      if (!found.isDeclared && !(await loadChemistry()).summariseSmiles(found.smiles)) continue;
      const range = document.rangeOf(found);
      lenses.push(
        { range, data: found.smiles },
        { range, command: command("Edit", "kekulens.editSmiles", { uri, range }, found.smiles) },
      );
    }
    return lenses;
  });

  connection.onCodeLensResolve(async (lens) => {
    const smiles = lens.data as string;
    const summary = (await loadChemistry()).summariseSmiles(smiles);
    return {
      ...lens,
      command: summary
        ? command(summary, "kekulens.showDrawing", smiles)
        : { title: "Not a valid SMILES", command: "" },
    };
  });

  onRequest(connection, "kekulens/imageAt", ({ uri, position }) => {
    const onLine = imagesIn(uri, workspace.snapshot(uri)).filter(
      ({ range }) => range.start.line <= position.line && position.line <= range.end.line,
    );
    return (
      (onLine.findLast(({ range }) => range.start.character <= position.character) ?? onLine.at(0))?.link ??
      null
    );
  });
}
