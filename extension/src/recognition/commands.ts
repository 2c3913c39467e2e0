import { commands, FileType, window, workspace, type Disposable, type Uri } from "vscode";
import type { Image } from "../../../core/src/protocol";
import type { Editor } from "../../../webviews/src/hosting/editor";
import { PICTURE, type ResultsPanel } from "../../../webviews/src/hosting/results";
import { register, urisMeant } from "../commands";
import { placeOf } from "../editing";
import { imageAt, imageOfLink } from "./images";

const isFolder = async (uri: Uri): Promise<boolean> =>
  uri.scheme === "file" && ((await workspace.fs.stat(uri)).type & FileType.Directory) > 0;

export function registerRecognition(editor: Editor, panel: ResultsPanel): Disposable[] {
  async function imagesMeant(clicked: unknown, selected?: unknown): Promise<Image[]> {
    const files = [];
    for (const uri of urisMeant(clicked, selected))
      if (PICTURE.test(uri.path) || (await isFolder(uri))) files.push(uri);
    if (files.length) return Promise.all(files.map(imageAt));
    const link =
      window.activeTextEditor && (await editor.request("kekulens/imageAt", placeOf(window.activeTextEditor)));
    if (link) return [await imageOfLink(link)];
    return Promise.all(
      ((await window.showOpenDialog({ title: "Recognize Structure", canSelectMany: true })) ?? []).map(
        imageAt,
      ),
    );
  }
  const recognize = async (clicked?: unknown, selected?: unknown) =>
    panel.recognize(await imagesMeant(clicked, selected));

  noteImageLinks();
  return [
    ...register(editor, {
      // A menu shows a command's own title, so the singular and the plural are two commands.
      "kekulens.recognize": recognize,
      "kekulens.recognizeAll": recognize,
      "kekulens.recognizePages": async (clicked?: unknown) => {
        const images = await imagesMeant(clicked);
        const pages = images.length ? await editor.ask("Pages to read, such as 2,5-7") : undefined;
        return pages ? panel.recognize(images, pages) : [];
      },
      "kekulens.recognizeClipboard": () => panel.awaitPaste(),
    }),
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
