import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  hoverTooltip,
  tooltips,
  ViewPlugin,
  WidgetType,
  type DecorationSet,
} from "@codemirror/view";
import type { CodeEditor } from "@jupyterlab/codeeditor";
import { Signal } from "@lumino/signaling";
import type { Commands, Range } from "../../core/src/protocol";
import type { Text } from "./documents";
import type { Lab } from "./lab";
import { link, tooltipOf } from "./tooltip";

interface Lens {
  range: Range;
  command?: { title: string; command: keyof Commands | ""; arguments?: never };
}

const LENS_PAUSE = 300;

/** Decorations that are set as a whole, and follow edits until they are set again. */
function layer(): { field: Extension; set: (decorations: DecorationSet) => StateEffect<DecorationSet> } {
  const effect = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, changes }) => effects.find((one) => one.is(effect))?.value ?? old.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return { field, set: (decorations) => effect.of(decorations) };
}
const [marks, lenses] = [layer(), layer()];

class LensWidget extends WidgetType {
  constructor(
    private readonly lab: Lab,
    private readonly command: NonNullable<Lens["command"]>,
  ) {
    super();
  }
  override eq = (other: LensWidget): boolean =>
    JSON.stringify(other.command) === JSON.stringify(this.command);
  toDOM(): HTMLElement {
    const { title, command, arguments: args = [] as never } = this.command;
    const button = link(title, () => command && this.lab.run(command, ...args));
    button.classList.add("kekulens-lens");
    return button;
  }
}

/** Asks the engine about what one editor shows, whenever that changes. */
class Follower {
  private text: Text | undefined;
  private lensTimer: number | undefined;
  private isDestroyed = false;

  constructor(
    private readonly view: EditorView,
    private readonly lab: Lab,
    private readonly model: CodeEditor.IModel,
  ) {
    lab.documents.changed.connect(this.bind, this);
    queueMicrotask(this.bind);
  }

  update({ viewportChanged, docChanged }: { viewportChanged: boolean; docChanged: boolean }): void {
    if (viewportChanged && !docChanged) this.refresh();
  }

  destroy(): void {
    this.isDestroyed = true;
    clearTimeout(this.lensTimer);
    Signal.clearData(this);
  }

  private readonly bind = (): void => {
    const text = this.lab.documents.of(this.model.sharedModel);
    if (text === this.text) return;
    this.text = text;
    text?.changed.connect(this.refresh, this);
    text?.checked.connect(this.showDiagnostics, this);
    this.refresh();
    if (text?.diagnostics.length) queueMicrotask(this.showDiagnostics);
  };

  private readonly refresh = (): void => {
    clearTimeout(this.lensTimer);
    this.lensTimer = window.setTimeout(
      () => void this.show(lenses, (text, range) => this.lensesIn(text, range)),
      LENS_PAUSE,
    );
    // The editor's own state catches up with the shared text only after this turn.
    if (this.text?.isProse)
      queueMicrotask(() => void this.show(marks, (text, range) => this.marksIn(text, range)));
  };

  private async show(
    { set }: typeof marks,
    find: (text: Text, range: Range) => Promise<DecorationSet>,
  ): Promise<void> {
    const { text, view } = this;
    if (!text) return;
    const { version } = text;
    const found = await find(text, {
      start: text.positionAt(view.viewport.from),
      end: text.positionAt(view.viewport.to),
    }).catch(() => undefined);
    if (found && version === text.version && !this.isDestroyed) view.dispatch({ effects: set(found) });
  }

  private async marksIn(text: Text, range: Range): Promise<DecorationSet> {
    const highlights = this.lab.isHighlighting()
      ? await this.lab.editor.request("kekulens/highlights", { uri: text.uri, range })
      : {};
    const all = Object.entries(highlights).flatMap(([kind, ranges]) =>
      ranges.map(({ start, end }) => ({ kind, from: text.offsetAt(start), to: text.offsetAt(end) })),
    );
    return Decoration.set(
      all
        .filter(({ from, to }) => to > from)
        .map(({ kind, from, to }) =>
          Decoration.mark({ class: `kekulens-mark kekulens-${kind}` }).range(from, to),
        ),
      true,
    );
  }

  private async lensesIn(text: Text, { start, end }: Range): Promise<DecorationSet> {
    const { engine } = this.lab;
    const all = await engine.request<Lens[]>("textDocument/codeLens", { textDocument: { uri: text.uri } });
    const shown = all.filter(({ range }) => range.end.line >= start.line && range.start.line <= end.line);
    const resolved = await Promise.all(
      shown.map(async (lens) => (lens.command ? lens : engine.request<Lens>("codeLens/resolve", lens))),
    );
    const lineEnd = ({ end: { line } }: Range): number =>
      text.offsetAt({ line, character: Number.MAX_SAFE_INTEGER });
    return Decoration.set(
      resolved.flatMap(({ range, command }, side) =>
        command
          ? [
              Decoration.widget({ widget: new LensWidget(this.lab, command), side: side + 1 }).range(
                lineEnd(range),
              ),
            ]
          : [],
      ),
      true,
    );
  }

  private readonly showDiagnostics = (): void => {
    const { text, view, lab } = this;
    if (!text || this.isDestroyed) return;
    const { version, uri } = text;
    const diagnostics = text.diagnostics.map(({ range, message, data }) => ({
      from: text.offsetAt(range.start),
      to: text.offsetAt(range.end),
      severity: "warning" as const,
      message,
      // A fix is for the text that was checked.
      actions: [
        ...data.fixes.map(({ title, edit }) => ({
          name: title,
          apply: () => version === text.version && text.apply([edit]),
        })),
        {
          name: "Dismiss",
          apply: () =>
            version === text.version && lab.run("kekulens.applyVerdict", { uri, range }, data.dismissal),
        },
      ],
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  };
}

/** Marks, lenses, hovers and findings for the editor of one file or cell. */
export function chemistryExtension(lab: Lab, model: CodeEditor.IModel): Extension {
  const hover = hoverTooltip(async (_, offset) => {
    const text = lab.documents.of(model.sharedModel);
    const found =
      text &&
      (await lab.editor.request("kekulens/describe", { uri: text.uri, position: text.positionAt(offset) }));
    return found
      ? {
          pos: text.offsetAt(found.range.start),
          end: text.offsetAt(found.range.end),
          above: true,
          create: () => ({ dom: tooltipOf(lab, found) }),
        }
      : null;
  });
  return [
    marks.field,
    lenses.field,
    hover,
    tooltips({ parent: tooltipLayer() }),
    ViewPlugin.define((view) => new Follower(view, lab, model)),
  ];
}

let shelf: HTMLElement | undefined;

/** A cell would clip its tooltips. They share one parent, which takes no room on the page. */
function tooltipLayer(): HTMLElement {
  return (shelf ??= document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "kekulens-tooltips" }),
  ));
}
