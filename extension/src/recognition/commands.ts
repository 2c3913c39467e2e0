import {
  commands,
  FileType,
  ProgressLocation,
  TabInputCustom,
  TabInputText,
  Uri,
  window,
  workspace,
  type Disposable,
} from "vscode";
import type { Image, PageResult } from "../../../core/src/protocol";
import { placeOf } from "../editing";
import type { Engine } from "../engine";
import type { Panel } from "../panel";
import { exportResults } from "./export";
import { imageAt, imageOfLink } from "./images";

const EXTENSIONS = ["png", "jpg", "jpeg", "tif", "tiff", "webp", "gif", "bmp", "svg", "pdf"];

const isReadable = (path: string): boolean =>
  EXTENSIONS.includes(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
const isFolder = async (uri: Uri): Promise<boolean> =>
  uri.scheme === "file" && ((await workspace.fs.stat(uri)).type & FileType.Directory) > 0;

export function registerRecognition(engine: Engine, panel: Panel): Disposable[] {
  /** Returns the results, for other extensions and for tests. */
  async function recognize(images: readonly Image[], pages?: string): Promise<PageResult[]> {
    const results: PageResult[] = [];
    if (!images.length) return results;
    const title = images.length === 1 ? images[0].name : `${images.length} files`;
    const add = panel.show(`Structures: ${title}`, { type: "start" });
    // One picture is read before a notification could be seen.
    const isQuick =
      images.length === 1 && !/\.(pdf|tiff?)$/i.test(title) && (!("path" in images[0]) || isReadable(title));
    const location = isQuick ? ProgressLocation.Window : ProgressLocation.Notification;
    try {
      await window.withProgress(
        { location, title: `Reading ${title}`, cancellable: true },
        (progress, cancellation) => {
          const onResult = (result: PageResult): void => {
            const increment = 100 * Math.max(0, result.progress - (results.at(-1)?.progress ?? 0));
            progress.report({
              increment,
              message: result.pages > 1 ? `page ${result.page} of ${result.pages}` : result.source,
            });
            results.push(result);
            add({ type: "result", result });
          };
          return engine.recognize(images, onResult, { pages, cancellation });
        },
      );
    } finally {
      add({ type: "finish" });
    }
    return results;
  }

  async function imagesMeant(clicked: unknown, selected: unknown): Promise<Image[]> {
    const input = window.tabGroups.activeTabGroup.activeTab?.input;
    const open = input instanceof TabInputCustom || input instanceof TabInputText ? input.uri : undefined;
    const files = [];
    for (const uri of Array.isArray(selected) ? (selected as unknown[]) : [clicked ?? open]) {
      if (uri instanceof Uri && (isReadable(uri.path) || (await isFolder(uri)))) files.push(uri);
    }
    if (files.length) return Promise.all(files.map(imageAt));
    const link =
      window.activeTextEditor && (await engine.request("kekulens/imageAt", placeOf(window.activeTextEditor)));
    if (link) return [await imageOfLink(link)];
    const chosen = await window.showOpenDialog({
      title: "Recognize Structure",
      canSelectMany: true,
      filters: { "Images and PDFs": EXTENSIONS },
    });
    return Promise.all((chosen ?? []).map(imageAt));
  }

  noteImageLinks();
  return [
    // A menu shows a command's own title, so the singular and the plural are two commands.
    ...["kekulens.recognize", "kekulens.recognizeAll"].map((name) =>
      commands.registerCommand(name, async (clicked?: unknown, selected?: unknown) =>
        recognize(await imagesMeant(clicked, selected)),
      ),
    ),
    commands.registerCommand("kekulens.recognizePages", async (clicked?: unknown) => {
      const images = await imagesMeant(clicked, undefined);
      const pages = images.length
        ? await window.showInputBox({ title: "Recognize Structures in Pages", placeHolder: "2,5-7" })
        : undefined;
      return pages ? recognize(images, pages) : [];
    }),
    panel.onExport((results) =>
      exportResults(engine, results).catch((error: unknown) =>
        window.showErrorMessage(`Nothing was exported: ${(error as Error).message}`),
      ),
    ),
    // Only a webview can read a picture from the clipboard.
    commands.registerCommand(
      "kekulens.recognizeClipboard",
      () => void panel.show("Structures: clipboard", { type: "awaitPaste" }),
    ),
    panel.onPaste((base64) =>
      recognize([{ name: "Clipboard", base64 }]).catch((error: unknown) =>
        window.showErrorMessage((error as Error).message),
      ),
    ),
    window.onDidChangeActiveTextEditor(noteImageLinks),
    workspace.onDidChangeTextDocument(noteImageLinks),
  ];
}

/** For the whole document: a right click opens its menu before an extension hears where it landed. */
function noteImageLinks(): void {
  const document = window.activeTextEditor?.document;
  void commands.executeCommand(
    "setContext",
    "kekulens.hasImageLinks",
    document?.languageId === "markdown" && /!\[|<img\b/.test(document.getText()),
  );
}
