import { randomUUID } from "node:crypto";
import { env, EventEmitter, Uri, ViewColumn, window, type Disposable, type WebviewPanel } from "vscode";
import type { PageResult } from "../../core/src/protocol";
import type { FromView, ToView } from "../../webviews/src/host";
import { CursorTracker } from "./editing";

const STATUS_MILLISECONDS = 4000;

/** The one panel beside the editor, for results and drawings. */
export class Panel implements Disposable {
  private panel: WebviewPanel | undefined;
  /** A hidden webview is torn down, so what it showed is told again when it returns. */
  private shown: ToView[] = [];
  private isReady = false;
  private readonly cursor = new CursorTracker();
  private readonly pastes = new EventEmitter<string>();
  /** Gives a pasted image in base64. */
  readonly onPaste = this.pastes.event;

  private readonly exports = new EventEmitter<PageResult[]>();
  /** Gives the results that are shown. */
  readonly onExport = this.exports.event;

  constructor(private readonly extension: Uri) {}

  /** Replaces what is shown. Returns a way to add to it, which does nothing once it is replaced again. */
  show(title: string, first: ToView): (message: ToView) => void {
    const preserveFocus = first.type !== "awaitPaste";
    this.panel ??= this.create(preserveFocus);
    this.panel.title = title;
    this.panel.reveal(undefined, preserveFocus);
    const shown: ToView[] = (this.shown = []);
    const add = (message: ToView): void => {
      shown.push(message);
      if (this.isReady && shown === this.shown) void this.panel?.webview.postMessage(message);
    };
    add(first);
    return add;
  }

  dispose(): void {
    this.panel?.dispose();
    this.cursor.dispose();
    this.pastes.dispose();
    this.exports.dispose();
  }

  private create(preserveFocus: boolean): WebviewPanel {
    const folder = Uri.joinPath(this.extension, "dist");
    const panel = window.createWebviewPanel(
      "kekulens",
      "Kekulens",
      { viewColumn: ViewColumn.Beside, preserveFocus },
      { enableScripts: true, localResourceRoots: [folder] },
    );
    const { webview } = panel;
    const [nonce, asset] = [
      randomUUID(),
      (name: string): string => webview.asWebviewUri(Uri.joinPath(folder, name)).toString(),
    ];
    webview.html = `<!doctype html>
      <html lang="en">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src ${webview.cspSource} 'unsafe-inline'; script-src 'nonce-${nonce}'">
      <link rel="stylesheet" href="${asset("webview.css")}">
      <div id="app"></div>
      <script nonce="${nonce}" src="${asset("webview.js")}"></script>`;
    webview.onDidReceiveMessage((message: FromView) => this.receive(message));
    panel.onDidChangeViewState(() => (this.isReady &&= panel.visible));
    panel.onDidDispose(() => ([this.panel, this.isReady, this.shown] = [undefined, false, []]));
    return panel;
  }

  private async receive(message: FromView): Promise<void> {
    switch (message.type) {
      case "ready":
        this.isReady = true;
        for (const earlier of this.shown) void this.panel?.webview.postMessage(earlier);
        return;
      case "copy":
        await env.clipboard.writeText(message.text);
        return void window.setStatusBarMessage(`Copied the ${message.what}`, STATUS_MILLISECONDS);
      case "tell":
        return void window.setStatusBarMessage(message.message, STATUS_MILLISECONDS);
      case "insert":
        return this.cursor.insertSmiles(message.smiles);
      case "export":
        return this.exports.fire(
          this.shown.flatMap((shown) => (shown.type === "result" ? [shown.result] : [])),
        );
      case "pasted":
        return this.pastes.fire(message.base64);
    }
  }
}
