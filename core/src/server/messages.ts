import type { CancellationToken, Connection } from "vscode-languageserver/node";
import type { Notifications, Requests } from "../protocol";

export function onRequest<M extends keyof Requests>(
  connection: Connection,
  method: M,
  handler: (
    params: Requests[M]["params"],
    token: CancellationToken,
  ) => Requests[M]["result"] | Promise<Requests[M]["result"]>,
): void {
  connection.onRequest<unknown, unknown>(method, handler);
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
