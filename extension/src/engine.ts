import {
  CancellationTokenSource,
  ColorThemeKind,
  Disposable,
  languages,
  StatusBarAlignment,
  window,
  workspace,
  type CancellationToken,
  type ExtensionContext,
  type TextDocument,
} from "vscode";
import {
  ErrorCodes,
  LanguageClient,
  ProgressType,
  ResponseError,
  State,
  TransportKind,
} from "vscode-languageclient/node";
import type { Image, PageResult, Requests, Settings } from "../../core/src/protocol";

export const PROSE = [{ language: "markdown" }, { language: "plaintext" }];
const DOCUMENTS = [
  ...PROSE,
  { language: "python", scheme: "vscode-notebook-cell" },
  { pattern: "**/*.{smi,smiles,csv,tsv}" },
];
const RESTART_PATIENCE = 10_000;

/** The language server, which starts when a document or a command first needs it. */
export class Engine implements Disposable {
  private readonly client: LanguageClient;
  private readonly subscriptions: Disposable[];
  private started: Promise<void> | undefined;
  private batches = 0;

  constructor(context: ExtensionContext) {
    const server = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc };
    this.client = new LanguageClient("kekulens", "Kekulens", server, {
      documentSelector: DOCUMENTS,
      initializationOptions: settings,
    });
    const status = window.createStatusBarItem("kekulens.device", StatusBarAlignment.Right);
    status.name = "Kekulens device";
    status.command = {
      title: "Choose the device",
      command: "workbench.action.openSettings",
      arguments: ["kekulens.device"],
    };
    const startFor = (document: TextDocument): unknown =>
      languages.match(DOCUMENTS, document) && this.ready();
    const sendSettings = (): unknown =>
      this.client.isRunning() && this.client.sendNotification("kekulens/settings", settings());
    this.subscriptions = [
      status,
      this.client.onNotification("kekulens/device", (device: string) => {
        status.text = `$(beaker) ${device}`;
        status.tooltip = `Kekulens reads images on the ${device}`;
        status.show();
      }),
      workspace.onDidOpenTextDocument(startFor),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration("kekulens") && sendSettings(),
      ),
      window.onDidChangeActiveColorTheme(sendSettings),
    ];
    workspace.textDocuments.forEach(startFor);
  }

  async request<M extends keyof Requests>(
    method: M,
    params: Requests[M]["params"],
  ): Promise<Requests[M]["result"]> {
    return this.survivingOneCrash(() => this.client.sendRequest(method, params));
  }

  /** Calls `onResult` for each image or page in turn. After a crash it goes on from the one it had reached. */
  async recognize(
    images: readonly Image[],
    onResult: (result: PageResult) => void,
    {
      pages,
      cancellation = new CancellationTokenSource().token,
    }: { pages?: string; cancellation?: CancellationToken } = {},
  ): Promise<void> {
    const token = `recognize-${this.batches++}`;
    const device = workspace.getConfiguration("kekulens").get<"auto">("device", "auto");
    let done = 0;
    const listening = this.client.onProgress(new ProgressType<PageResult>(), token, (result) => {
      done++;
      onResult(result);
    });
    try {
      await this.survivingOneCrash(() =>
        this.client.sendRequest(
          "kekulens/recognize",
          { images, pages, skip: done, device, token },
          cancellation,
        ),
      );
    } catch (error) {
      if (!cancellation.isCancellationRequested) throw error;
    } finally {
      listening.dispose();
    }
  }

  dispose(): void {
    Disposable.from(...this.subscriptions).dispose();
    if (this.client.isRunning()) void this.client.stop();
  }

  private ready(): Promise<void> {
    return (this.started ??= this.client.start());
  }

  private async survivingOneCrash<T>(send: () => Promise<T>): Promise<T> {
    await this.ready();
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ResponseError) || error.code !== ErrorCodes.PendingResponseRejected) throw error;
      await new Promise<void>((resolve) => {
        const watching = this.client.onDidChangeState(
          ({ newState }) => newState === State.Running && resolve(),
        );
        setTimeout(() => {
          watching.dispose();
          resolve();
        }, RESTART_PATIENCE);
      });
      return send();
    }
  }
}

function settings(): Settings {
  return {
    ignored: workspace.getConfiguration("kekulens").get("highlight.ignore", []),
    isDark: [ColorThemeKind.Dark, ColorThemeKind.HighContrast].includes(window.activeColorTheme.kind),
  };
}
