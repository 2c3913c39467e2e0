import type { CodeEditor } from "@jupyterlab/codeeditor";
import { Signal } from "@lumino/signaling";
import type { Widget } from "@lumino/widgets";
import type { Range as TextRange, Selection } from "../../core/src/protocol";
import { Alignment } from "./alignment";
import type { Text } from "./documents";
import { drawFigures } from "./figures";
import type { Lab } from "./lab";
import { link, tooltipOf } from "./tooltip";

const HOVER_PAUSE = 350;
const views = new WeakMap<Element, RenderedView>();
let tooltip: HTMLElement | undefined;

/** The words that are selected in rendered Markdown, if any are. */
export function renderedSelection(): Selection | undefined {
  const range = getSelection()?.rangeCount ? getSelection()?.getRangeAt(0) : undefined;
  const root = range?.startContainer.parentElement?.closest(".jp-RenderedMarkdown");
  return root && range ? views.get(root)?.selectionOf(range) : undefined;
}

/** Marks rendered Markdown with the browser's own highlights, which leave its elements as they are. */
export class RenderedView {
  private text: Text | undefined;
  private alignment: Alignment | undefined;
  private painted: [Highlight, Range][] = [];
  private isStale = true;
  private isInSight = false;
  private hoverTimer: number | undefined;
  private readonly root: HTMLElement;

  constructor(
    private readonly lab: Lab,
    renderer: Widget,
    private readonly shared: () => CodeEditor.IModel["sharedModel"] | undefined,
  ) {
    this.root = renderer.node;
    views.set(this.root, this);
    const changes = new MutationObserver(this.invalidate);
    // Of a long notebook, only the cells in sight are asked about.
    const sight = new IntersectionObserver((entries) => {
      this.isInSight = !!entries.at(-1)?.isIntersecting;
      void this.paint();
    });
    changes.observe(this.root, { childList: true });
    sight.observe(this.root);
    lab.documents.changed.connect(this.bind, this);
    this.root.addEventListener("mousemove", (event) => this.hover(event));
    this.root.addEventListener(
      "mouseleave",
      ({ relatedTarget }) => tooltip?.contains(relatedTarget as Node) || this.hover(),
    );
    renderer.disposed.connect(() => {
      [changes, sight].forEach((observer) => observer.disconnect());
      Signal.clearData(this);
      this.erase();
    });
    this.bind();
  }

  selectionOf({ startContainer, startOffset, endContainer, endOffset }: Range): Selection | undefined {
    const { text, alignment } = this;
    const [start, end] = [
      alignment?.offsetOf(startContainer, startOffset),
      alignment?.offsetOf(endContainer, endOffset),
    ];
    return text && start !== undefined && end !== undefined
      ? { uri: text.uri, range: { start: text.positionAt(start), end: text.positionAt(end) } }
      : undefined;
  }

  private readonly bind = (): void => {
    const text = this.lab.documents.of(this.shared());
    if (text === this.text) return;
    this.text = text;
    for (const signal of text ? [text.changed, text.checked] : []) signal.connect(this.invalidate, this);
    this.invalidate();
  };

  private readonly invalidate = (): void => {
    this.isStale = true;
    void this.paint();
  };

  private async paint(): Promise<void> {
    const { text, lab, root } = this;
    if (!text || !this.isInSight || !this.isStale) return;
    this.isStale = false;
    const { version, uri } = text;
    const range = { start: text.positionAt(0), end: text.positionAt(text.shared.getSource().length) };
    const [highlights] = await Promise.all([
      lab.isHighlighting() ? lab.editor.request("kekulens/highlights", { uri, range }) : {},
      drawFigures(lab, root, text.shared.getSource()),
    ]).catch(() => [undefined]);
    if (!highlights || version !== text.version) return;
    this.erase();
    const alignment = (this.alignment = new Alignment(text.shared.getSource(), root));
    const all: Record<string, TextRange[]> = {
      ...highlights,
      finding: text.diagnostics.map((diagnostic) => diagnostic.range),
    };
    for (const [kind, ranges] of Object.entries(all)) {
      const highlight = CSS.highlights.get(`kekulens-${kind}`) ?? new Highlight();
      CSS.highlights.set(`kekulens-${kind}`, highlight);
      for (const { start, end } of ranges) {
        const found = alignment.rangeOf(text.offsetAt(start), text.offsetAt(end));
        if (found) this.painted.push([highlight.add(found), found]);
      }
    }
  }

  private erase(): void {
    for (const [highlight, range] of this.painted.splice(0)) highlight.delete(range);
  }

  private hover(event?: MouseEvent): void {
    clearTimeout(this.hoverTimer);
    this.hoverTimer = window.setTimeout(
      () => tooltip?.matches(":hover") || void this.describe(event).catch(() => undefined),
      HOVER_PAUSE,
    );
  }

  private async describe(event: MouseEvent | undefined): Promise<void> {
    const { text, alignment, lab } = this;
    const caret = event && document.caretPositionFromPoint(event.clientX, event.clientY);
    const offset = caret ? alignment?.offsetOf(caret.offsetNode, caret.offset) : undefined;
    const found =
      text && offset !== undefined
        ? await lab.editor.request("kekulens/describe", { uri: text.uri, position: text.positionAt(offset) })
        : undefined;
    const finding = text?.diagnostics.find(
      ({ range }) =>
        offset !== undefined && text.offsetAt(range.start) <= offset && offset <= text.offsetAt(range.end),
    );
    tooltip?.remove();
    if (!event || !text || !(found ?? finding)) return;
    const shown = (tooltip = tooltipOf(
      lab,
      finding ? { lines: [finding.message] } : (found ?? { lines: [] }),
    ));
    if (finding)
      shown.append(
        ...finding.data.fixes.map(({ title, edit }) => link(title, () => text.apply([edit]))),
        link("Dismiss", () =>
          lab.run("kekulens.applyVerdict", { uri: text.uri, range: finding.range }, finding.data.dismissal),
        ),
      );
    shown.classList.add("kekulens-floating");
    shown.onmouseleave = shown.onclick = () => shown.remove();
    document.body.append(shown);
    const isBelow = event.clientY + shown.offsetHeight + 20 < innerHeight;
    Object.assign(shown.style, {
      left: `${Math.min(event.clientX, innerWidth - shown.offsetWidth)}px`,
      top: `${isBelow ? event.clientY + 12 : event.clientY - shown.offsetHeight - 12}px`,
    });
  }
}
