import {
  LSPErrorCodes,
  ProgressType,
  ResponseError,
  type CancellationToken,
  type Connection,
} from "vscode-languageserver/node";
import { causeOf } from "../engine/errors";
import type { Notifications, Requests } from "../protocol";

export interface Job {
  signal: AbortSignal;
  /** Does nothing for a request without a token. */
  report: (progress: unknown) => Promise<void>;
}

/** What a handler throws reaches the client as a message in words. */
export function onRequest<M extends keyof Requests>(
  connection: Connection,
  method: M,
  handler: (
    params: Requests[M]["params"],
    job: Job,
  ) => Requests[M]["result"] | Promise<Requests[M]["result"]>,
): void {
  connection.onRequest<unknown, unknown>(
    method,
    async (params: Requests[M]["params"], cancellation: CancellationToken) => {
      const stop = new AbortController();
      cancellation.onCancellationRequested(() => stop.abort());
      if (cancellation.isCancellationRequested) stop.abort();
      const token = "token" in params ? params.token : undefined;
      const report = async (progress: unknown): Promise<void> =>
        token ? connection.sendProgress(new ProgressType(), token, progress) : undefined;
      try {
        return await handler(params, { signal: stop.signal, report });
      } catch (error) {
        throw new ResponseError(
          stop.signal.aborted ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed,
          causeOf(error),
        );
      }
    },
  );
}

export function onNotification<M extends keyof Notifications>(
  connection: Connection,
  method: M,
  handler: (params: Notifications[M]) => void,
): void {
  connection.onNotification(method, handler);
}

export function notify<M extends keyof Notifications>(
  connection: Connection,
  method: M,
  params: Notifications[M],
): void {
  void connection.sendNotification(method, params);
}
