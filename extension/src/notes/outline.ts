import {
  commands,
  EventEmitter,
  languages,
  NotebookCellKind,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
  type Disposable,
  type TreeItem,
} from "vscode";
import type { Place, ProcedureView, Range, StepView } from "../../../core/src/protocol";
import { insertBlock, placeOf, toRange } from "../editing";
import { PROSE, type Engine } from "../engine";

type Row = { id: string } & ({ procedure: ProcedureView; isOpen: boolean } | { step: StepView; uri: string });

/** More procedures than this start folded, and their steps are fetched only when opened. */
const MOST_OPEN = 5;
const ICONS: Record<string, string | undefined> = {
  Add: "add",
  Dissolve: "beaker",
  Stir: "sync",
  Heat: "flame",
  Cool: "arrow-down",
  Wait: "watch",
  Quench: "debug-stop",
  Filter: "filter",
  Purify: "sparkle",
  Yield: "check",
  Remove: "remove",
  Partition: "layers",
  Extract: "layers",
  ApparatusAction: "tools",
};

/** The file or the notebook in front, as the documents that hold its prose. */
function proseInFront(): string[] | undefined {
  const cells = window.activeNotebookEditor?.notebook
    .getCells()
    .filter(({ kind }) => kind === NotebookCellKind.Markup);
  const document = window.activeTextEditor?.document;
  return (
    cells?.map((cell) => cell.document.uri.toString()) ??
    (document && (languages.match(PROSE, document) ? [document.uri.toString()] : []))
  );
}

function itemOf(row: Row): TreeItem {
  const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
  const reveal = (uri: string, range: Range) => ({
    title: "Go to the text",
    command: "vscode.open",
    arguments: [Uri.parse(uri), { selection: toRange(range) }],
  });
  if ("procedure" in row) {
    const { uri, range, title, summary } = row.procedure;
    return {
      id: row.id,
      label: title,
      description: summary,
      tooltip: `${title}\n${summary}`,
      contextValue: "procedure",
      collapsibleState: row.isOpen ? Expanded : Collapsed,
      command: reveal(uri, { start: range.start, end: range.start }),
    };
  }
  const { label, materials, nested, type, range } = row.step;
  return {
    id: row.id,
    label,
    description: materials,
    iconPath: new ThemeIcon(ICONS[type] ?? "circle-small"),
    collapsibleState: nested.length ? Expanded : None,
    command: reveal(row.uri, range),
  };
}

export function registerOutline(engine: Engine): Disposable[] {
  const changes = new EventEmitter<undefined>();
  let uris = proseInFront() ?? [];

  async function getChildren(row?: Row): Promise<Row[]> {
    if (!row) {
      const procedures = uris.length ? await engine.request("kekulens/procedures", { uris }) : [];
      return procedures.map((procedure, index) => ({
        id: `${procedure.uri} ${index}`,
        procedure,
        isOpen: procedures.length <= MOST_OPEN,
      }));
    }
    const uri = "step" in row ? row.uri : row.procedure.uri;
    const steps =
      "step" in row
        ? row.step.nested
        : await engine.request("kekulens/steps", { uri, position: row.procedure.range.start });
    return steps.map((step, index) => ({
      id: `${row.id}/${index}${step.nested.length ? "+" : ""}`,
      step,
      uri,
    }));
  }

  function refresh(): void {
    // With the focus in a panel, the outline stays with the text that it was showing.
    uris = proseInFront() ?? (window.visibleTextEditors.length ? uris : []);
    setImmediate(() => changes.fire(undefined));
  }

  async function insertReagentTable(row?: Row): Promise<void> {
    const editor = window.activeTextEditor;
    const place: Place | undefined =
      row && "procedure" in row
        ? { uri: row.procedure.uri, position: row.procedure.range.start }
        : editor && placeOf(editor);
    const table = place && (await engine.request("kekulens/reagentTable", place));
    if (table) await insertBlock(place.uri, table.insertAt, table.markdown);
    else void window.showInformationMessage("Put the cursor in a procedure that names its reagents.");
  }

  return [
    changes,
    window.registerTreeDataProvider("kekulens.outline", {
      onDidChangeTreeData: changes.event,
      getChildren,
      getTreeItem: itemOf,
    }),
    window.onDidChangeActiveTextEditor(refresh),
    engine.onRefresh(refresh),
    window.onDidChangeActiveNotebookEditor(refresh),
    workspace.onDidChangeNotebookDocument(({ contentChanges }) => contentChanges.length && refresh()),
    workspace.onDidChangeTextDocument(({ document }) => uris.includes(document.uri.toString()) && refresh()),
    commands.registerCommand("kekulens.insertReagentTable", insertReagentTable),
  ];
}
