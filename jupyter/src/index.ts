import { ILayoutRestorer, type JupyterFrontEnd, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { ICommandPalette, IThemeManager, WidgetTracker } from "@jupyterlab/apputils";
import { MarkdownCell } from "@jupyterlab/cells";
import { EditorExtensionRegistry, IEditorExtensionRegistry } from "@jupyterlab/codemirror";
import { IDocumentManager } from "@jupyterlab/docmanager";
import { DocumentWidget, type IDocumentWidget } from "@jupyterlab/docregistry";
import { IDefaultFileBrowser } from "@jupyterlab/filebrowser";
import { IEditorTracker } from "@jupyterlab/fileeditor";
import { IMarkdownViewerTracker } from "@jupyterlab/markdownviewer";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import { ISettingRegistry } from "@jupyterlab/settingregistry";
import type { Commands, Settings } from "../../core/src/protocol";
import { sharedCommands } from "../../webviews/src/hosting/commands";
import { fenceFor, ResultsPanel } from "../../webviews/src/hosting/results";
import { sentenceOf } from "../../webviews/src/hosting/view";
import { chemistryExtension } from "./codemirror";
import { registerCommands } from "./commands";
import { Engine } from "./connection";
import { DATASET_FACTORY, openDataset, registerDatasets } from "./datasets";
import { Documents } from "./documents";
import { labEditor } from "./editor";
import { imageOfLink } from "./images";
import type { Lab } from "./lab";
import { Outline } from "./outline";
import { RenderedView } from "./rendered";
import "./style.css";
import { Frame } from "./tabs";

const ID = "kekulens:plugin";

function decorateCells(lab: Lab, { content }: NotebookPanel): void {
  const seen = new WeakSet<MarkdownCell>();
  function decorate(): void {
    for (const cell of content.widgets) {
      if (!(cell instanceof MarkdownCell) || seen.has(cell)) continue;
      seen.add(cell);
      new RenderedView(lab, cell.renderer, () => (cell.isDisposed ? undefined : cell.model.sharedModel));
    }
  }
  content.model?.cells.changed.connect(() => queueMicrotask(decorate));
  decorate();
}

function activate(
  app: JupyterFrontEnd,
  manager: IDocumentManager,
  notebooks: INotebookTracker,
  files: IEditorTracker,
  extensions: IEditorExtensionRegistry,
  browser: IDefaultFileBrowser,
  registry: ISettingRegistry,
  previews: IMarkdownViewerTracker | null,
  palette: ICommandPalette | null,
  themes: IThemeManager | null,
  restorer: ILayoutRestorer | null,
): void {
  let chosen: Partial<{ highlight: boolean; check: boolean; ignore: string[]; device: Settings["device"] }> =
    {};
  const settings = (): Settings => ({
    ignored: chosen.ignore ?? [],
    isChecking: chosen.check ?? true,
    device: chosen.device ?? "auto",
    isDark: false,
  });
  const engine = new Engine(app.serviceManager.serverSettings, settings);
  const documents = new Documents(engine);
  const editor = labEditor(app, manager, notebooks, engine, documents, (path, tab) =>
    openDataset(manager, path, tab),
  );
  const panel = new ResultsPanel(editor);
  const commands = sharedCommands(editor, panel, async (link) => {
    const fence = await fenceFor(editor, [imageOfLink(documents.at(link.uri), link)]);
    if (fence) documents.at(link.uri)?.insertBlock(link.insertAt, fence);
  });
  const lab: Lab = {
    engine,
    documents,
    editor,
    isHighlighting: () => chosen.highlight ?? true,
    run: <C extends keyof Commands>(command: C, ...args: Commands[C]) =>
      void commands[command](...args).catch((error: unknown) => editor.tell(sentenceOf(error), "error")),
  };
  engine.notified.connect(
    (_, { method, params }) =>
      method === "window/showMessage" && editor.tell((params as { message: string }).message, "warning"),
  );

  extensions.addExtension({
    name: "kekulens",
    factory: ({ model }) => EditorExtensionRegistry.createImmutableExtension(chemistryExtension(lab, model)),
  });
  notebooks.widgetAdded.connect(
    (_, notebook) => void documents.track(notebook.context).then(() => decorateCells(lab, notebook)),
  );
  files.widgetAdded.connect((_, { context }) => void documents.track(context));
  previews?.widgetAdded.connect((_, { context, content }) => {
    void documents.track(context);
    new RenderedView(lab, content.renderer, () => documents.within(context).at(0)?.shared);
  });

  const outline = new Outline(lab);
  app.shell.add(outline, "left", { rank: 450 });
  app.shell.currentChanged?.connect(
    (_, { newValue }) => newValue instanceof DocumentWidget && outline.follow(newValue as IDocumentWidget),
  );
  themes?.themeChanged.connect(() => Frame.all.forEach((frame) => frame.followTheme()));

  const datasets = new WidgetTracker<IDocumentWidget>({ namespace: "kekulens-datasets" });
  registerDatasets(app, engine, editor).widgetCreated.connect((_, widget) => void datasets.add(widget));
  restorer?.add(outline, outline.id);
  void restorer?.restore(datasets, {
    command: "docmanager:open",
    args: ({ context }) => ({ path: context.path, factory: DATASET_FACTORY }),
    name: ({ context }) => context.path,
  });

  void registry.load(ID).then((loaded) => {
    function apply(): void {
      chosen = loaded.composite;
      engine.notify("kekulens/settings", settings());
      documents.refresh();
    }
    loaded.changed.connect(apply);
    apply();
    registerCommands(app, lab, panel, browser, loaded, palette);
  });
}

const plugin: JupyterFrontEndPlugin<void> = {
  id: ID,
  description: "Reads chemistry out of images, PDFs and notes.",
  autoStart: true,
  requires: [
    IDocumentManager,
    INotebookTracker,
    IEditorTracker,
    IEditorExtensionRegistry,
    IDefaultFileBrowser,
    ISettingRegistry,
  ],
  optional: [IMarkdownViewerTracker, ICommandPalette, IThemeManager, ILayoutRestorer],
  activate,
};

export default plugin;
