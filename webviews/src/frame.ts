import type { FromFrame, Host, ToFrame, ToView } from "./host";

declare const acquireVsCodeApi: (() => { postMessage(message: FromFrame): void }) | undefined;

/** The host of a view in a VS Code webview, or in any other editor's iframe. */
export function connect(): Host {
  const outside =
    typeof acquireVsCodeApi === "function"
      ? acquireVsCodeApi()
      : { postMessage: (message: FromFrame) => parent.postMessage(message, origin) };
  const listeners = new Set<(message: ToView) => void>();
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let [calls, isReady] = [0, false];

  addEventListener("message", ({ data, origin: from }: MessageEvent<ToFrame>) => {
    if (from !== origin) return;
    if (data.type !== "reply") return listeners.forEach((listener) => listener(data));
    if (data.error === undefined) waiting.get(data.id)?.resolve(data.result);
    else waiting.get(data.id)?.reject(new Error(data.error));
    waiting.delete(data.id);
  });
  return {
    call: (method, ...[params]) =>
      new Promise((resolve, reject) => {
        waiting.set(++calls, { resolve, reject });
        outside.postMessage({ type: "call", id: calls, method, params });
      }) as never,
    listen(listener) {
      listeners.add(listener);
      if (!isReady) outside.postMessage({ type: "ready" });
      isReady = true;
      return () => void listeners.delete(listener);
    },
  };
}
