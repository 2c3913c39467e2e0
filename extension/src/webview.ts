import { mount } from "../../webviews/src/app";
import type { FromView, ToView } from "../../webviews/src/host";

declare function acquireVsCodeApi(): { postMessage(message: FromView): void };

const editor = acquireVsCodeApi();

mount(document.getElementById("app") ?? document.body, {
  send: (message) => editor.postMessage(message),
  listen(listener) {
    const onMessage = ({ data }: MessageEvent<ToView>): void => listener(data);
    window.addEventListener("message", onMessage);
    return () => window.removeEventListener("message", onMessage);
  },
});
