import { Uri, type WebviewPanel } from "vscode";
import type { ViewKind } from "../../webviews/src/host";
import type { Tab } from "../../webviews/src/hosting/editor";
import { pageOf } from "../../webviews/src/hosting/page";

/** Puts a view in a panel. */
export function tabOf(panel: WebviewPanel, view: ViewKind, extension: Uri): Tab {
  const { webview } = panel;
  const folder = Uri.joinPath(extension, "views");
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = pageOf(view, webview.asWebviewUri(folder).toString(), webview.cspSource);
  return {
    post: (message) => void webview.postMessage(message),
    onMessage: (listener) => void webview.onDidReceiveMessage(listener),
    onClose: (listener) => void panel.onDidDispose(listener),
    reveal(title, takesFocus) {
      panel.title = title;
      panel.reveal(undefined, !takesFocus);
    },
    close: () => void panel.dispose(),
  };
}
