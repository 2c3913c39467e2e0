import type { ViewKind } from "../host";

/** The HTML of a view. `assets` is the address of the folder with the bundles, and `source` names it in a policy. */
export function pageOf(view: ViewKind, assets: string, source: string): string {
  const nonce = [...crypto.getRandomValues(new Uint32Array(4))].join("");
  const bundle = view === "sketcher" ? "sketcher" : "main";
  // Ketcher's chemistry is WebAssembly in a worker. No other view is allowed either.
  const [scripts, more] =
    view === "sketcher" ? [" 'wasm-unsafe-eval'", " blob:; worker-src blob:; font-src data:"] : ["", ""];
  return `<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'${scripts}; style-src ${source} 'unsafe-inline'; img-src data:${more}">
    <link rel="stylesheet" href="${assets}/${bundle}.css">
    <div id="app" data-view="${view}"></div>
    <script nonce="${nonce}" src="${assets}/${bundle}.js"></script>`;
}
