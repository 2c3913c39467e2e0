import {
  commands,
  ConfigurationTarget,
  DecorationRangeBehavior,
  languages,
  window,
  workspace,
  type Disposable,
  type TextEditor,
} from "vscode";
import { KINDS } from "../../../webviews/src/hosting/kinds";
import { placeOf, toRange } from "../editing";
import { PROSE, type Engine } from "../engine";
import { decorationOf } from "./decorations";

/** Lines that are marked beyond each edge of the screen, so that scrolling shows no bare text. */
const LINES_AHEAD = 60;

const configuration = () => workspace.getConfiguration("kekulens.highlight");

export function registerHighlights(engine: Engine): Disposable[] {
  const types = new Map(
    KINDS.map((kind) => [
      kind,
      window.createTextEditorDecorationType({
        ...decorationOf(kind),
        rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      }),
    ]),
  );
  const latest = new WeakMap<TextEditor, object>();

  async function refresh(editor: TextEditor): Promise<void> {
    const { document, visibleRanges } = editor;
    if (!languages.match(PROSE, document)) return;
    const turn = {};
    latest.set(editor, turn);
    const [first, last] = [visibleRanges.at(0)?.start.line ?? 0, visibleRanges.at(-1)?.end.line ?? 0];
    const range = {
      start: { line: Math.max(0, first - LINES_AHEAD), character: 0 },
      end: { line: last + LINES_AHEAD, character: 0 },
    };
    const highlights = configuration().get("enabled")
      ? await engine.request("kekulens/highlights", { uri: document.uri.toString(), range })
      : {};
    if (latest.get(editor) !== turn) return;
    for (const [kind, type] of types) editor.setDecorations(type, highlights[kind]?.map(toRange) ?? []);
  }

  // After the language client's own listeners, so that the server has heard of the change.
  const refreshAll = (editors: readonly TextEditor[]): unknown =>
    setImmediate(() => editors.forEach((editor) => void refresh(editor)));
  refreshAll(window.visibleTextEditors);

  return [
    ...types.values(),
    window.onDidChangeVisibleTextEditors(refreshAll),
    engine.onRefresh(() => refreshAll(window.visibleTextEditors)),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => refreshAll([textEditor])),
    workspace.onDidChangeTextDocument(({ document }) =>
      refreshAll(
        window.visibleTextEditors.filter((editor) => editor.document.uri.path === document.uri.path),
      ),
    ),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("kekulens.highlight") && refreshAll(window.visibleTextEditors),
    ),
    commands.registerCommand("kekulens.toggleHighlighting", () => {
      const target =
        configuration().inspect("enabled")?.workspaceValue === undefined
          ? ConfigurationTarget.Global
          : ConfigurationTarget.Workspace;
      return configuration().update("enabled", !configuration().get("enabled"), target);
    }),
    commands.registerCommand("kekulens.neverMark", async () => {
      const editor = window.activeTextEditor;
      if (!editor) return;
      const wordRange = editor.document.getWordRangeAtPosition(editor.selection.active);
      const word =
        (await engine.request("kekulens/entityAt", placeOf(editor))) ??
        (wordRange && editor.document.getText(wordRange));
      const target = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
      if (word)
        await configuration().update(
          "ignore",
          [...new Set([...configuration().get<string[]>("ignore", []), word])],
          target,
        );
    }),
  ];
}
