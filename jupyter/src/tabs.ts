import { PageConfig, URLExt } from "@jupyterlab/coreutils";
import { Widget } from "@lumino/widgets";
import type { FromFrame, ViewKind } from "../../webviews/src/host";
import type { Tab } from "../../webviews/src/hosting/editor";
import { pageOf } from "../../webviews/src/hosting/page";

/** The views are styled with VS Code's variables, each of which takes one of JupyterLab's. */
const THEME = {
  "foreground editor-foreground input-foreground button-secondaryForeground": "ui-font-color1",
  descriptionForeground: "ui-font-color2",
  "editor-background": "layout-color1",
  "input-background": "layout-color0",
  "button-secondaryBackground textCodeBlock-background list-inactiveSelectionBackground": "layout-color2",
  "button-secondaryHoverBackground": "layout-color3",
  "panel-border input-border": "border-color2",
  "focusBorder button-background progressBar-background": "brand-color1",
  "button-hoverBackground": "brand-color0",
  "button-foreground": "ui-inverse-font-color1",
  "textLink-foreground": "content-link-color",
  "charts-green": "success-color1",
  "charts-yellow": "warn-color1",
  "charts-red": "error-color1",
  "editorWarning-foreground": "warn-color0",
  "font-family": "ui-font-family",
  "font-size": "ui-font-size1",
  "editor-font-family": "code-font-family",
};

/** A view in a frame of its own, under its own content security policy. */
export class Frame extends Widget {
  static readonly all = new Set<Frame>();
  readonly iframe = document.createElement("iframe");
  private readonly listening = new AbortController();

  constructor(view: ViewKind) {
    super();
    const assets = new URL(
      URLExt.join(PageConfig.getOption("fullLabextensionsUrl"), "kekulens/views"),
      location.href,
    );
    this.addClass("kekulens-frame");
    Object.assign(this.iframe, {
      srcdoc: pageOf(view, assets.href, assets.origin),
      allow: "clipboard-read; clipboard-write",
      title: `Kekulens ${view}`,
    });
    this.iframe.addEventListener("load", () => this.followTheme());
    this.node.append(this.iframe);
    Frame.all.add(this);
  }

  /** `outer` is the widget that has the tab. */
  asTab(outer: Widget, reveal: (takesFocus: boolean) => void): Tab {
    return {
      post: (message) => this.iframe.contentWindow?.postMessage(message, origin),
      onMessage: (listener) =>
        addEventListener(
          "message",
          ({ source, data }: MessageEvent<FromFrame>) =>
            source === this.iframe.contentWindow && listener(data),
          this.listening,
        ),
      onClose: (listener) => void this.disposed.connect(listener),
      reveal(title, takesFocus) {
        outer.title.label = title;
        reveal(takesFocus);
      },
      close: () => outer.dispose(),
    };
  }

  followTheme(): void {
    const [from, to] = [getComputedStyle(document.body), this.iframe.contentDocument?.documentElement.style];
    for (const [names, ours] of Object.entries(THEME))
      for (const name of names.split(" "))
        to?.setProperty(`--vscode-${name}`, from.getPropertyValue(`--jp-${ours}`));
    to?.setProperty("background", "var(--vscode-editor-background)");
    to?.setProperty("color-scheme", document.body.dataset.jpThemeLight === "false" ? "dark" : "light");
  }

  override dispose(): void {
    this.listening.abort();
    Frame.all.delete(this);
    super.dispose();
  }

  protected override onActivateRequest(): void {
    this.iframe.focus();
  }
}
