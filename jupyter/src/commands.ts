import type { JupyterFrontEnd } from "@jupyterlab/application";
import type { ICommandPalette } from "@jupyterlab/apputils";
import { DocumentWidget, type IDocumentWidget } from "@jupyterlab/docregistry";
import type { FileBrowser } from "@jupyterlab/filebrowser";
import { FileEditor } from "@jupyterlab/fileeditor";
import { NotebookPanel } from "@jupyterlab/notebook";
import type { ISettingRegistry } from "@jupyterlab/settingregistry";
import type { Selection } from "../../core/src/protocol";
import { addToDataset, withEnding } from "../../webviews/src/hosting/curation";
import { baseName } from "../../webviews/src/hosting/editor";
import {
  annotate,
  exportAnnotations,
  searchNotes,
  showReactionGraph,
} from "../../webviews/src/hosting/notes";
import { PICTURE, type ResultsPanel } from "../../webviews/src/hosting/results";
import { sentenceOf } from "../../webviews/src/hosting/view";
import { contentOf, RING } from "./editor";
import { imagesOf } from "./images";
import type { Lab } from "./lab";
import { insertReagentTable } from "./outline";
import { renderedSelection } from "./rendered";
import { goTo, rename } from "./symbols";

const DOCUMENT = /\.(?:pdf|x?html?|n?xml|docx|md|markdown|txt|ipynb)$/i;
const TABLE = /\.(?:csv|tsv|smi|smiles|sdf?|mol)$/i;
const [FILES, PROSE] = [".jp-DirListing-item", [".jp-MarkdownCell", ".jp-FileEditor", ".jp-MarkdownViewer"]];

export function registerCommands(
  app: JupyterFrontEnd,
  lab: Lab,
  panel: ResultsPanel,
  browser: FileBrowser,
  settings: ISettingRegistry.ISettings,
  palette: ICommandPalette | null,
): void {
  const { editor, documents } = lab;
  const front = (): IDocumentWidget | undefined =>
    app.shell.currentWidget instanceof DocumentWidget
      ? (app.shell.currentWidget as IDocumentWidget)
      : undefined;
  const activeCell = () =>
    app.shell.currentWidget instanceof NotebookPanel ? app.shell.currentWidget.content.activeCell : undefined;

  function add(
    name: string,
    label: string,
    execute: (isFromBrowser: boolean) => unknown,
    selectors: string[] = [],
    isVisible?: (isFromBrowser: boolean) => boolean,
  ): void {
    const command = `kekulens:${name}`;
    app.commands.addCommand(command, {
      label,
      icon: ({ isPalette }) => (isPalette ? undefined : RING),
      isVisible: ({ isPalette, browser: fromBrowser }) => !!isPalette || (isVisible?.(!!fromBrowser) ?? true),
      execute: ({ browser: fromBrowser }) =>
        Promise.resolve(!!fromBrowser)
          .then(execute)
          .catch((error: unknown) => editor.tell(sentenceOf(error), "error")),
    });
    palette?.addItem({ command, category: "Kekulens", args: { isPalette: true } });
    for (const selector of selectors)
      app.contextMenu.addItem({ command, selector, rank: 4.5, args: { browser: selector === FILES } });
  }

  /** From the palette, a command is for the document in front if it suits, and else for the file browser's selection. */
  function pathsMeant(
    isFromBrowser: boolean,
    suits: (path: string) => boolean,
    takesFolders = true,
  ): string[] {
    const open = front()?.context.localPath;
    if (!isFromBrowser && open && suits(open)) return [open];
    return [...browser.selectedItems()]
      .filter(({ type, path }) => (type === "directory" ? takesFolders : suits(path)))
      .map(({ path }) => path);
  }
  function onFiles(
    name: string,
    label: string,
    suits: (path: string) => boolean,
    work: (paths: string[]) => Promise<unknown>,
    takesFolders = true,
  ): void {
    async function execute(isFromBrowser: boolean): Promise<void> {
      const meant = pathsMeant(isFromBrowser, suits, takesFolders);
      const paths = meant.length ? meant : ((await editor.chooseFiles(label)) ?? []);
      // The engine reads them from the disk.
      for (const widget of app.shell.widgets("main"))
        if (
          widget instanceof DocumentWidget &&
          paths.includes(widget.context.localPath) &&
          (widget as IDocumentWidget).context.model.dirty
        )
          await widget.context.save();
      if (paths.length) await work(paths);
    }
    add(
      name,
      label,
      execute,
      [FILES],
      (isFromBrowser) => pathsMeant(isFromBrowser, suits, takesFolders).length > 0,
    );
  }
  const imagesAt = (paths: string[]) => paths.map((path) => ({ name: baseName(path), path }));
  onFiles(
    "recognize",
    "Recognize Structure",
    (path) => PICTURE.test(path),
    (paths) => panel.recognize(imagesAt(paths)),
  );
  onFiles(
    "recognize-pages",
    "Recognize Structures in Pages…",
    (path) => /\.(?:pdf|tiff?)$/i.test(path),
    async (paths) => {
      const pages = await editor.ask("Pages to read, such as 2,5-7");
      return pages && panel.recognize(imagesAt(paths), pages);
    },
    false,
  );
  onFiles(
    "add-to-dataset",
    "Add to Dataset…",
    (path) => PICTURE.test(path) || TABLE.test(path),
    (paths) =>
      addToDataset(editor, paths, paths.some((path) => TABLE.test(path)) ? {} : { verb: "recognize" }),
  );
  onFiles(
    "extract",
    "Extract Records…",
    (path) => DOCUMENT.test(path),
    (paths) => addToDataset(editor, paths, { verb: "extract" }),
  );
  onFiles(
    "reaction-graph",
    "Show Reaction Graph",
    (path) => DOCUMENT.test(path),
    ([path]) => showReactionGraph(editor, path),
    false,
  );

  add(
    "recognize-cell",
    "Recognize Structure in Cell",
    () => {
      const images = imagesOf(activeCell());
      return images.length
        ? panel.recognize(images)
        : editor.tell("This cell has no attached image, and none among its outputs.");
    },
    [".jp-Cell"],
    () => imagesOf(activeCell()).length > 0,
  );
  add("recognize-clipboard", "Recognize Structure from Clipboard", () => panel.awaitPaste());
  add("new-dataset", "New Dataset…", async () => {
    const path = await editor.ask(
      "Path of the new dataset",
      withEnding(`${browser.model.path}/compounds`.replace(/^\//, "")),
    );
    if (path) await editor.openDataset(withEnding(path), "records");
  });
  add("search", "Search Notes by Substructure…", () => searchNotes(editor));
  add("toggle-highlighting", "Toggle Chemistry Highlighting", () =>
    settings.set("highlight", !lab.isHighlighting()),
  );
  add("export-annotations", "Export Corrections for Training…", () => {
    const text = documents.within(front()?.context).at(0);
    return text
      ? exportAnnotations(editor, text.uri, text.context.localPath)
      : editor.tell("Open a notebook or a note first.");
  });

  function selection(): Selection | undefined {
    const content = contentOf(front());
    const code = content instanceof FileEditor ? content.editor : activeCell()?.editor;
    const text = documents.of(code?.model.sharedModel);
    const [start, end] = code
      ? [code.getSelection().start, code.getSelection().end]
          .map((position) => code.getOffsetAt(position))
          .sort((a, b) => a - b)
      : [];
    return (
      renderedSelection() ??
      (text && { uri: text.uri, range: { start: text.positionAt(start), end: text.positionAt(end) } })
    );
  }
  // Opening the palette takes the selection from rendered text, so the last one is remembered.
  let last: Selection | undefined;
  document.addEventListener(
    "selectionchange",
    () => getSelection()?.anchorNode?.parentElement?.closest(PROSE.join()) && (last = renderedSelection()),
  );
  function onText(
    name: string,
    label: string,
    work: (at: Selection, widget: IDocumentWidget) => unknown,
  ): void {
    const execute = (): unknown => {
      const [widget, now] = [front(), selection()];
      const isInCode = document.activeElement?.closest(".cm-editor");
      const at = !isInCode && last && (!now || last.uri === now.uri) ? last : now;
      return at && widget
        ? work(at, widget)
        : editor.tell("Put the cursor in a Markdown cell or a note first.");
    };
    add(name, label, execute, PROSE, () => documents.within(front()?.context).length > 0);
  }
  onText("annotate", "Annotate…", (at) => annotate(editor, at));
  onText("definition", "Go to Compound's Definition", (at, widget) => goTo(lab, widget, at, "definition"));
  onText("references", "Find Compound's References", (at, widget) => goTo(lab, widget, at, "references"));
  onText("rename", "Rename Compound Label…", (at) => rename(lab, at));
  onText("reagent-table", "Insert Reagent Table", ({ uri, range }) =>
    insertReagentTable(lab, uri, range.start),
  );
  onText("never-mark", "Never Mark This Word", async ({ uri, range }) => {
    const word = await editor.request("kekulens/entityAt", { uri, position: range.start });
    if (word) await settings.set("ignore", [...new Set([...(settings.composite.ignore as string[]), word])]);
  });
}
