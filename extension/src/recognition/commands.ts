import {
  commands,
  ProgressLocation,
  TabInputCustom,
  TabInputText,
  Uri,
  window,
  workspace,
  type Disposable,
} from "vscode";
import type { Image, ImageResult } from "../../../core/src/protocol";
import { placeOf } from "../editing";
import type { Engine } from "../engine";
import type { Panel } from "../panel";
import { imageAt, imageOfLink } from "./images";

const EXTENSIONS = ["png", "jpg", "jpeg", "tif", "tiff", "webp", "gif", "bmp", "svg"];

const isImage = ({ path }: Uri): boolean =>
  EXTENSIONS.includes(path.slice(path.lastIndexOf(".") + 1).toLowerCase());

export function registerRecognition(engine: Engine, panel: Panel): Disposable[] {
  /** Returns the results, for other extensions and for tests. */
  async function recognize(images: readonly Image[]): Promise<ImageResult[]> {
    const results: ImageResult[] = [];
    if (!images.length) return results;
    const title = images.length === 1 ? images[0].name : `${images.length} images`;
    const add = panel.show(`Structures: ${title}`, { type: "start", total: images.length });
    const location = images.length > 1 ? ProgressLocation.Notification : ProgressLocation.Window;
    try {
      await window.withProgress(
        { location, title: `Reading ${title}`, cancellable: true },
        (progress, cancellation) =>
          engine.recognize(
            images,
            (result) => {
              results.push(result);
              add({ type: "result", result });
              progress.report({ increment: 100 / images.length });
            },
            cancellation,
          ),
      );
    } finally {
      add({ type: "finish" });
    }
    return results;
  }

  async function imagesMeant(clicked: unknown, selected: unknown): Promise<Image[]> {
    const input = window.tabGroups.activeTabGroup.activeTab?.input;
    const open = input instanceof TabInputCustom || input instanceof TabInputText ? input.uri : undefined;
    const files = (Array.isArray(selected) ? (selected as unknown[]) : [clicked ?? open])
      .filter((uri) => uri instanceof Uri)
      .filter(isImage);
    if (files.length) return Promise.all(files.map(imageAt));
    const link =
      window.activeTextEditor && (await engine.request("kekulens/imageAt", placeOf(window.activeTextEditor)));
    if (link) return [await imageOfLink(link)];
    const chosen = await window.showOpenDialog({
      title: "Recognize Structure",
      canSelectMany: true,
      filters: { Images: EXTENSIONS },
    });
    return Promise.all((chosen ?? []).map(imageAt));
  }

  noteImageLinks();
  return [
    commands.registerCommand("kekulens.recognize", async (clicked?: unknown, selected?: unknown) =>
      recognize(await imagesMeant(clicked, selected)),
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
