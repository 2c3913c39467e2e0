import type { JupyterFrontEnd } from "@jupyterlab/application";
import type { IDocumentManager } from "@jupyterlab/docmanager";
import {
  ABCWidgetFactory,
  DocumentWidget,
  TextModelFactory,
  type DocumentRegistry,
} from "@jupyterlab/docregistry";
import type { Contents } from "@jupyterlab/services";
import type { DatasetTab } from "../../webviews/src/host";
import { DATASET_ENDING, withEnding } from "../../webviews/src/hosting/curation";
import { DatasetDocument, type Step } from "../../webviews/src/hosting/dataset";
import type { Editor } from "../../webviews/src/hosting/editor";
import { sentenceOf } from "../../webviews/src/hosting/view";
import type { Engine } from "./connection";
import { RING } from "./editor";
import { Frame } from "./tabs";

export const DATASET_FACTORY = "Kekulens Dataset";
const NAME = "kekulens-dataset";

interface Opened {
  dataset: DatasetDocument;
  done: Step[];
  undone: Step[];
}

const opened = new Map<DocumentRegistry.Context, Opened>();

/** With no format, JupyterLab does not send the file to the browser. The engine reads it. */
class ModelFactory extends TextModelFactory {
  override get name(): string {
    return NAME;
  }
  override get fileFormat(): Contents.FileFormat {
    return null;
  }
}

/** JupyterLab's model of the file is empty, so every way of saving it is turned over to the engine. */
function takeOver(context: DocumentRegistry.Context, editor: Editor): Opened {
  const dataset = new DatasetDocument(editor, context.localPath, (step) => {
    state.done.push(step);
    [state.undone, context.model.dirty] = [[], true];
  });
  const state: Opened = { dataset, done: [], undone: [] };
  const settle = (): unknown => (context.model.dirty = dataset.pending.length > 0);
  Object.assign(context, {
    save: () =>
      dataset.save().then(settle, (error: unknown) => {
        editor.tell(`${context.localPath} was not saved. ${sentenceOf(error)}`, "error");
        throw error;
      }),
    revert: () =>
      dataset
        .revert()
        .then(() => Object.assign(state, { done: [], undone: [] }))
        .then(settle),
    async saveAs() {
      const target = await editor.chooseTarget("Save a copy as", context.localPath);
      if (target) await dataset.save(withEnding(target));
      return !!target;
    },
    // A checkpoint would copy the whole file at every save.
    createCheckpoint: () => Promise.resolve(),
  });
  context.pathChanged.connect(() => dataset.moveTo(context.localPath));
  context.disposed.connect(() => opened.delete(context) && dataset.close());
  opened.set(context, state);
  return state;
}

function onKey(event: KeyboardEvent, context: DocumentRegistry.Context, state: Opened): void {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const isTyping = (event.target as Element).matches("input:not([type=checkbox])");
  if (key === "s") setTimeout(() => void context.save().catch(() => undefined));
  else if (/^[zy]$/.test(key) && !isTyping) {
    const [from, to, action] =
      key === "y" || event.shiftKey
        ? [state.undone, state.done, "redo" as const]
        : [state.done, state.undone, "undo" as const];
    const step = from.pop();
    if (step && to.push(step)) void step[action]().then(() => (context.model.dirty = true));
  } else return;
  event.preventDefault();
}

export function registerDatasets(
  app: JupyterFrontEnd,
  engine: Engine,
  editor: Editor,
): ABCWidgetFactory<DocumentWidget<Frame>> {
  class Factory extends ABCWidgetFactory<DocumentWidget<Frame>> {
    protected createNewWidget(context: DocumentRegistry.Context): DocumentWidget<Frame> {
      const [state, content] = [opened.get(context) ?? takeOver(context, editor), new Frame("dataset")];
      const widget = new DocumentWidget({ content, context });
      widget.title.icon = RING;
      widget.toolbar.hide();
      // Keys that are pressed in a frame do not reach JupyterLab.
      content.iframe.addEventListener("load", () =>
        content.iframe.contentWindow?.addEventListener("keydown", (event) => onKey(event, context, state)),
      );
      state.dataset.attach(content.asTab(widget, () => app.shell.activateById(widget.id)));
      return widget;
    }
  }
  const factory = new Factory({
    name: DATASET_FACTORY,
    modelName: NAME,
    fileTypes: [NAME],
    defaultFor: [NAME],
  });
  app.docRegistry.addFileType({
    name: NAME,
    displayName: "Kekulens dataset",
    extensions: [DATASET_ENDING],
    icon: RING,
  });
  app.docRegistry.addModelFactory(new ModelFactory(false));
  app.docRegistry.addWidgetFactory(factory);
  const refresh = (path?: string): void =>
    opened.forEach(({ dataset }) => (path ?? dataset.path) === dataset.path && dataset.refresh());
  engine.connected.connect(() => refresh());
  engine.notified.connect(
    (_, { method, params }) =>
      method === "kekulens/datasetChanged" && refresh((params as { path: string }).path),
  );
  return factory;
}

export async function openDataset(manager: IDocumentManager, given: string, tab: DatasetTab): Promise<void> {
  const [{ contents }, path] = [manager.services, given.replace(/^\.\//, "")];
  await contents.get(path, { content: false }).catch((error: unknown) => {
    if ((error as { response?: Response }).response?.status !== 404) throw error;
    return contents.save(path, { type: "file", format: "text", content: "" });
  });
  const widget = manager.openOrReveal(path, DATASET_FACTORY);
  if (widget) opened.get(widget.context)?.dataset.show(tab);
}
