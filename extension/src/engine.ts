import {
  CancellationTokenSource,
  ColorThemeKind,
  Disposable,
  EventEmitter,
  languages,
  StatusBarAlignment,
  Uri,
  window,
  workspace,
  type NotebookDocument,
  type TextDocument,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Commands, Notifications, Requests, Settings } from "../../core/src/protocol";
import type { RequestOptions } from "../../webviews/src/hosting/editor";
import { annotationsOf } from "./notes/cells";

export const PROSE = [{ language: "markdown" }, { language: "plaintext" }];
const DOCUMENTS = [
  ...PROSE,
  { language: "python", scheme: "vscode-notebook-cell" },
  { pattern: "**/*.{smi,smiles,csv,tsv}" },
];
const HOVER_COMMANDS: (keyof Commands)[] = ["kekulens.copySmiles", "kekulens.copyName"];
const RESTART_PATIENCE = 10_000;
/** The protocol's codes for a request whose connection was lost. */
const CONNECTION_LOST = [-32097, -32096, -32099];

/** The language server, which starts when a document or a command first needs it. */
export class Engine implements Disposable {
  readonly log = window.createOutputChannel("Kekulens", { log: true });
  private readonly refreshes = new EventEmitter<string>();
  private readonly datasetChanges = new EventEmitter<string>();
  /** Gives the address of a document whose corrections have changed. */
  readonly onRefresh = this.refreshes.event;
  readonly onDatasetChange = this.datasetChanges.event;
  private readonly subscriptions: Disposable[] = [this.log, this.refreshes, this.datasetChanges];
  private client: LanguageClient | undefined;
  private started: Promise<LanguageClient> | undefined;
  private tokens = 0;

  constructor(private readonly extension: Uri) {
    const startFor = (document: TextDocument): unknown =>
      languages.match(DOCUMENTS, document) && this.ready();
    const sendSettings = (): void => this.notify("kekulens/settings", settings());
    this.subscriptions.push(
      workspace.onDidOpenTextDocument(startFor),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration("kekulens") && sendSettings(),
      ),
      window.onDidChangeActiveColorTheme(sendSettings),
      workspace.onDidOpenNotebookDocument((notebook) => this.tellOfCells(notebook)),
      workspace.onDidChangeNotebookDocument(
        ({ notebook, contentChanges, cellChanges }) =>
          (contentChanges.length || cellChanges.some(({ metadata }) => metadata)) &&
          this.tellOfCells(notebook),
      ),
    );
    workspace.textDocuments.forEach(startFor);
  }

  async request<M extends keyof Requests, P = never>(
    method: M,
    params: Requests[M]["params"],
    { signal, onProgress }: RequestOptions<P> = {},
  ): Promise<Requests[M]["result"]> {
    const client = await this.ready();
    const [cancellation, token] = [new CancellationTokenSource(), onProgress && `kekulens-${this.tokens++}`];
    signal?.addEventListener("abort", () => cancellation.cancel());
    const listening = token && onProgress ? client.onProgress<P>({} as never, token, onProgress) : undefined;
    const send = (): Promise<Requests[M]["result"]> =>
      client.sendRequest(method, { ...params, token }, cancellation.token);
    try {
      return await send();
    } catch (error) {
      if (!CONNECTION_LOST.includes((error as { code: number }).code)) throw error;
      await new Promise((resolve) => {
        const watching = client.onDidChangeState(() => client.isRunning() && resolve(undefined));
        setTimeout(() => resolve(watching.dispose()), RESTART_PATIENCE);
      });
      return await send();
    } finally {
      listening?.dispose();
    }
  }

  dispose(): void {
    Disposable.from(...this.subscriptions).dispose();
    if (this.client?.isRunning()) void this.client.stop();
  }

  private notify<M extends keyof Notifications>(method: M, params: Notifications[M]): void {
    if (this.client?.isRunning()) void this.client.sendNotification(method, params);
  }

  private tellOfCells(notebook: NotebookDocument): void {
    this.notify("kekulens/cells", {
      cells: notebook
        .getCells()
        .map((cell) => ({ uri: cell.document.uri.toString(), annotations: annotationsOf(cell) })),
    });
  }

  private ready(): Promise<LanguageClient> {
    return (this.started ??= this.start().catch((cause: unknown) => {
      this.started = undefined;
      throw new Error("The Kekulens engine did not start. The Kekulens output channel says why.", { cause });
    }));
  }

  private async start(): Promise<LanguageClient> {
    // Loaded only now, since it is most of the time that activation would take.
    const { LanguageClient, TransportKind, CloseAction, ErrorAction } =
      await import("vscode-languageclient/node");
    const server = {
      module: Uri.joinPath(this.extension, "dist/server.js").fsPath,
      transport: TransportKind.ipc,
    };
    let crashes: number[] = [];
    const client = (this.client = new LanguageClient("kekulens", "Kekulens", server, {
      documentSelector: DOCUMENTS,
      initializationOptions: settings,
      outputChannel: this.log,
      markdown: { isTrusted: { enabledCommands: HOVER_COMMANDS } },
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        // After crashes in quick succession it rests, until the next command starts it afresh.
        closed: () => {
          crashes = [...crashes.filter((time) => Date.now() - time < RESTART_PATIENCE), Date.now()];
          if (crashes.length > 3) this.started = undefined;
          return { action: this.started ? CloseAction.Restart : CloseAction.DoNotRestart, handled: true };
        },
      },
    }));
    const status = window.createStatusBarItem("kekulens.device", StatusBarAlignment.Right);
    status.name = "Kekulens device";
    status.command = {
      title: "Choose the device",
      command: "workbench.action.openSettings",
      arguments: ["kekulens.device"],
    };
    this.subscriptions.push(
      status,
      client.onNotification("kekulens/device", (device: string) => {
        Object.assign(status, {
          text: `$(beaker) ${device}`,
          tooltip: `Kekulens reads images on the ${device}`,
        });
        status.show();
      }),
      client.onNotification("kekulens/refresh", ({ uri }: Notifications["kekulens/refresh"]) =>
        this.refreshes.fire(uri),
      ),
      client.onNotification("kekulens/datasetChanged", ({ path }: Notifications["kekulens/datasetChanged"]) =>
        this.datasetChanges.fire(path),
      ),
      client.onDidChangeState(() =>
        workspace.notebookDocuments.forEach((notebook) => this.tellOfCells(notebook)),
      ),
    );
    await client.start();
    return client;
  }
}

function settings(): Settings {
  const configuration = workspace.getConfiguration("kekulens");
  return {
    ignored: configuration.get("highlight.ignore", []),
    isChecking: configuration.get("check.enabled", true),
    device: configuration.get("device", "auto"),
    isDark: [ColorThemeKind.Dark, ColorThemeKind.HighContrast].includes(window.activeColorTheme.kind),
  };
}
