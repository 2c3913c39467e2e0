import { URLExt } from "@jupyterlab/coreutils";
import type { ServerConnection } from "@jupyterlab/services";
import { Signal } from "@lumino/signaling";
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  CancellationTokenSource,
  createMessageConnection,
  ErrorCodes,
  ProgressType,
  type DataCallback,
  type Disposable,
  type Message,
  type MessageConnection,
} from "vscode-jsonrpc/browser";
import type { Settings } from "../../core/src/protocol";
import type { RequestOptions } from "../../webviews/src/hosting/editor";

const RETRY_MILLISECONDS = { first: 300, longest: 4000 };
/** How long a request waits for a server that is away. */
const PATIENCE = 30_000;

/** The bridge puts one message in each frame. */
function connectionOver(socket: WebSocket): MessageConnection {
  class Reader extends AbstractMessageReader {
    listen(callback: DataCallback): Disposable {
      socket.onmessage = ({ data }: MessageEvent<string>) => callback(JSON.parse(data) as Message);
      return this;
    }
  }
  class Writer extends AbstractMessageWriter {
    write = (message: Message): Promise<void> => Promise.resolve(socket.send(JSON.stringify(message)));
    end = (): void => socket.close();
  }
  return createMessageConnection(new Reader(), new Writer());
}

/** This tab's own engine. It starts when first needed, and again whenever the connection is lost. */
export class Engine {
  /** A new engine knows nothing, so each listener tells it what is open. */
  readonly connected = new Signal<this, void>(this);
  readonly notified = new Signal<this, { method: string; params: unknown }>(this);
  private current: MessageConnection | undefined;
  private connecting: Promise<MessageConnection> | undefined;
  private tokens = 0;

  constructor(
    private readonly server: ServerConnection.ISettings,
    private readonly settings: () => Settings,
  ) {}

  /** Dropped while there is no connection, since everything is told afresh on the next. */
  notify(method: string, params: object): void {
    void this.current?.sendNotification(method, params);
  }

  start(): Promise<MessageConnection> {
    return (this.connecting ??= this.connect());
  }

  async request<R, P = never>(
    method: string,
    params: object,
    { signal, onProgress }: RequestOptions<P> = {},
  ): Promise<R> {
    const cancellation = new CancellationTokenSource();
    signal?.addEventListener("abort", () => cancellation.cancel());
    const send = async (): Promise<R> => {
      const connection = await this.ready();
      const token = `kekulens-${this.tokens++}`;
      const listening = onProgress && connection.onProgress(new ProgressType<P>(), token, onProgress);
      return connection
        .sendRequest<R>(method, { ...params, ...(onProgress && { token }) }, cancellation.token)
        .finally(() => listening?.dispose());
    };
    return send().catch((error: unknown) => {
      if ((error as { code?: number }).code !== ErrorCodes.PendingResponseRejected) throw error;
      return send();
    });
  }

  private async ready(): Promise<MessageConnection> {
    if (this.current) return this.current;
    let timer: number | undefined;
    const message =
      "the Kekulens engine cannot be reached; if Kekulens was only just installed, restart the Jupyter server";
    const tooLate = new Promise<never>(
      (_, reject) => (timer = window.setTimeout(() => reject(new Error(message)), PATIENCE)),
    );
    return Promise.race([this.start(), tooLate]).finally(() => clearTimeout(timer));
  }

  private async connect(): Promise<MessageConnection> {
    for (let wait = RETRY_MILLISECONDS.first; ; wait = Math.min(2 * wait, RETRY_MILLISECONDS.longest)) {
      const connection = await this.open().catch(() => undefined);
      if (connection) return connection;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  private async open(): Promise<MessageConnection> {
    const { wsUrl, token, appendToken } = this.server;
    const socket = new WebSocket(
      URLExt.join(wsUrl, "kekulens/engine") +
        (appendToken && token ? `?token=${encodeURIComponent(token)}` : ""),
    );
    await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
    const connection = connectionOver(socket);
    socket.onclose = () => {
      if (this.current === connection) [this.current, this.connecting] = [undefined, this.connect()];
      connection.dispose();
    };
    connection.onNotification((method, params) => this.notified.emit({ method, params }));
    connection.onRequest(() => null);
    connection.listen();
    await connection.sendRequest("initialize", {
      processId: null,
      rootUri: null,
      capabilities: {},
      initializationOptions: this.settings(),
    });
    this.current = connection;
    this.connected.emit();
    return connection;
  }
}
