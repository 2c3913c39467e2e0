import {
  commands,
  TabInputCustom,
  TabInputNotebook,
  TabInputText,
  Uri,
  window,
  workspace,
  type Disposable,
} from "vscode";
import type { Selection } from "../../core/src/protocol";
import { sharedCommands } from "../../webviews/src/hosting/commands";
import { addToDataset, withEnding } from "../../webviews/src/hosting/curation";
import type { Editor } from "../../webviews/src/hosting/editor";
import {
  annotate,
  exportAnnotations,
  searchNotes,
  showReactionGraph,
} from "../../webviews/src/hosting/notes";
import { fenceFor, type ResultsPanel } from "../../webviews/src/hosting/results";
import { sentenceOf } from "../../webviews/src/hosting/view";
import { insertBlock } from "./editing";
import { imageOfLink } from "./recognition/images";

/** What a command was called on: the Explorer's selection, the file that was clicked, or the one in front. */
export function urisMeant(clicked: unknown, selected?: unknown): Uri[] {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  const open =
    input instanceof TabInputCustom || input instanceof TabInputText || input instanceof TabInputNotebook
      ? input.uri
      : undefined;
  return (
    Array.isArray(selected) ? (selected as unknown[]) : [clicked instanceof Uri ? clicked : open]
  ).filter((uri) => uri instanceof Uri);
}

/** A command that fails says why in its own words, without VS Code's preamble. */
export function register(
  editor: Editor,
  handlers: Record<string, (...args: never[]) => unknown>,
): Disposable[] {
  return Object.entries(handlers).map(([name, handler]) =>
    commands.registerCommand(name, async (...args: never[]) => {
      try {
        return await handler(...args);
      } catch (error) {
        editor.tell(sentenceOf(error), "error");
      }
    }),
  );
}

function selection(): Selection | undefined {
  const { document, selection: range } = window.activeTextEditor ?? {};
  const plain = ({ line, character }: Selection["range"]["start"]) => ({ line, character });
  return (
    document &&
    range && { uri: document.uri.toString(), range: { start: plain(range.start), end: plain(range.end) } }
  );
}

export function registerCommands(editor: Editor, panel: ResultsPanel): Disposable[] {
  /** The engine reads these from the disk, so what is being edited is saved first. */
  async function savedFiles(clicked: unknown, selected?: unknown): Promise<string[]> {
    const uris = urisMeant(clicked, selected).filter(
      ({ scheme, path }) => scheme === "file" && !path.endsWith(".kekulens.jsonl"),
    );
    const isDirty = (uri: Uri): boolean =>
      [...workspace.textDocuments, ...workspace.notebookDocuments].some(
        (open) => open.isDirty && open.uri.fsPath === uri.fsPath,
      );
    for (const uri of uris.filter(isDirty)) await workspace.save(uri);
    return uris.length
      ? uris.map(({ fsPath }) => fsPath)
      : ((await editor.chooseFiles("Choose files")) ?? []);
  }
  const fromServer = sharedCommands(editor, panel, async (link) => {
    const fence = await fenceFor(editor, [await imageOfLink(link)]);
    if (fence) await insertBlock(link.uri, link.insertAt, fence);
  });
  return register(editor, {
    ...fromServer,
    "kekulens.addToDataset": async (clicked?: unknown, selected?: unknown) => {
      const files = await savedFiles(clicked, selected);
      const isReviewed = !files.some((file) => /\.(csv|tsv|smi|smiles|sdf?|mol)$/i.test(file));
      return addToDataset(editor, files, isReviewed ? { verb: "recognize" } : {});
    },
    "kekulens.extractRecords": async (clicked?: unknown, selected?: unknown) =>
      addToDataset(editor, await savedFiles(clicked, selected), { verb: "extract" }),
    "kekulens.newDataset": async () => {
      const target = await editor.chooseTarget(
        "New dataset",
        withEnding(`${editor.folders().at(0) ?? "."}/compounds`),
      );
      if (target) await editor.openDataset(withEnding(target), "records");
    },
    "kekulens.showReactionGraph": async (clicked?: unknown) => {
      for (const path of (await savedFiles(clicked)).slice(0, 1)) await showReactionGraph(editor, path);
    },
    "kekulens.searchNotes": () => searchNotes(editor),
    "kekulens.annotate": () => {
      const at = selection();
      return at && annotate(editor, at);
    },
    "kekulens.exportAnnotations": () => {
      const [uri] = urisMeant(undefined);
      return exportAnnotations(
        editor,
        (window.activeNotebookEditor?.notebook.cellAt(0).document.uri ?? uri).toString(),
        uri.fsPath,
      );
    },
  });
}
