import type { ICellModel } from "@jupyterlab/cells";
import type { CodeEditor } from "@jupyterlab/codeeditor";
import type { DocumentRegistry } from "@jupyterlab/docregistry";
import type { INotebookModel } from "@jupyterlab/notebook";
import { Signal } from "@lumino/signaling";
import type { FindingData, Position, Range, TextEdit } from "../../core/src/protocol";
import type { Engine } from "./connection";

type SharedText = CodeEditor.IModel["sharedModel"];

export interface Diagnostic {
  range: Range;
  message: string;
  data: FindingData;
}

/** A file or a cell that the engine has open. */
export class Text {
  /** The engine has a newer version of it, or of its corrections. */
  readonly changed = new Signal<this, void>(this);
  readonly checked = new Signal<this, void>(this);
  version = 0;
  /** Those of the current version. */
  diagnostics: Diagnostic[] = [];
  private starts: { version: number; offsets: number[] } | undefined;

  constructor(
    readonly uri: string,
    readonly languageId: string,
    readonly shared: SharedText,
    readonly context: DocumentRegistry.Context,
    readonly cell?: ICellModel,
  ) {}

  get isProse(): boolean {
    return this.languageId !== "python";
  }

  offsetAt({ line, character }: Position): number {
    const starts = this.lineStarts();
    return Math.min(
      (starts.at(line) ?? Infinity) + character,
      starts[Math.min(line + 1, starts.length - 1)] - 1,
    );
  }

  positionAt(offset: number): Position {
    const starts = this.lineStarts();
    const line = Math.min(
      starts.length - 2,
      starts.findLastIndex((start) => start <= offset),
    );
    return { line, character: offset - starts[line] };
  }

  apply(edits: readonly TextEdit[]): void {
    const spans = edits.map(({ range, newText }) => ({
      start: this.offsetAt(range.start),
      end: this.offsetAt(range.end),
      newText,
    }));
    this.shared.transact(() =>
      spans
        .sort((a, b) => b.start - a.start)
        .forEach(({ start, end, newText }) => this.shared.updateSource(start, end, newText)),
    );
  }

  /** Adds a Markdown block of its own after the line. */
  insertBlock({ line }: Position, block: string): void {
    const end = { line, character: Number.MAX_SAFE_INTEGER };
    const isFollowed = /^\n[^\n]/.test(this.shared.getSource().slice(this.offsetAt(end)));
    this.apply([{ range: { start: end, end }, newText: `\n\n${block}${isFollowed ? "\n" : ""}` }]);
  }

  /** It ends with where one more line would start. */
  private lineStarts(): number[] {
    if (this.starts?.version !== this.version) {
      const source = this.shared.getSource();
      this.starts = {
        version: this.version,
        offsets: [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1), source.length + 1],
      };
    }
    return this.starts.offsets;
  }
}

const LANGUAGES: [RegExp, string][] = [
  [/\.(md|markdown)$/i, "markdown"],
  [/\.(txt|smi|smiles|csv|tsv)$/i, "plaintext"],
];

/** Keeps the engine told of every open note and notebook. It never changes one. */
export class Documents {
  /** Any text has been opened, changed, checked or closed. */
  readonly changed = new Signal<this, void>(this);
  private readonly byShared = new Map<SharedText, Text>();
  private readonly byContext = new Map<DocumentRegistry.Context, Text[]>();
  private cells = 0;

  constructor(private readonly engine: Engine) {
    engine.connected.connect(() => {
      for (const texts of this.byContext.values()) {
        texts.forEach((text) => this.sendOpen(text));
        this.sendCells(texts);
      }
      this.refresh();
    });
    engine.notified.connect((_, { method, params }) => {
      const {
        uri = "",
        diagnostics = [],
        version,
      } = (params ?? {}) as { uri?: string; diagnostics?: Diagnostic[]; version?: number };
      const text = this.at(uri);
      if (method === "kekulens/refresh") text?.changed.emit();
      else if (method === "textDocument/publishDiagnostics" && text && version === text.version)
        Object.assign(text, { diagnostics }).checked.emit();
      if (text) this.changed.emit();
    });
  }

  of = (shared: SharedText | undefined): Text | undefined => shared && this.byShared.get(shared);
  at = (uri: string): Text | undefined => [...this.byShared.values()].find((text) => text.uri === uri);
  /** A file's one text, or a notebook's cells in order. */
  within = (context: DocumentRegistry.Context | undefined): Text[] =>
    (context && this.byContext.get(context)) ?? [];

  refresh(): void {
    for (const text of this.byShared.values()) text.changed.emit();
    this.changed.emit();
  }

  async track(context: DocumentRegistry.Context): Promise<void> {
    await context.ready;
    if (this.byContext.has(context) || context.isDisposed) return;
    const sync = (): void => this.sync(context);
    const forget = (): void => this.within(context).forEach((text) => this.close(text));
    (context.model as Partial<INotebookModel>).cells?.changed.connect(sync);
    context.pathChanged.connect(() => [forget, sync].forEach((step) => step()));
    context.disposed.connect(() => {
      forget();
      this.byContext.delete(context);
      this.changed.emit();
    });
    sync();
  }

  private sync(context: DocumentRegistry.Context): void {
    const uri = `jupyter:/${context.localPath.split("/").map(encodeURIComponent).join("/")}`;
    const { cells, defaultKernelLanguage, sharedModel } = context.model as Partial<INotebookModel> &
      DocumentRegistry.IModel;
    const language = LANGUAGES.find(([pattern]) => pattern.test(uri))?.[1];
    const opened = (shared: SharedText, make: () => Text): Text => this.of(shared) ?? this.open(make());
    const texts = cells
      ? [...cells].map((cell) => {
          // Every cell is opened, so that the engine counts them as the file does.
          const languageId =
            cell.type === "markdown"
              ? "markdown"
              : cell.type === "code" && /^(python|)$/.test(defaultKernelLanguage)
                ? "python"
                : "other";
          return opened(
            cell.sharedModel,
            () => new Text(`${uri}#${this.cells++}`, languageId, cell.sharedModel, context, cell),
          );
        })
      : language
        ? [
            opened(
              sharedModel as unknown as SharedText,
              () => new Text(uri, language, sharedModel as unknown as SharedText, context),
            ),
          ]
        : [];
    const kept = new Set(texts);
    for (const text of this.within(context)) if (!kept.has(text)) this.close(text);
    this.byContext.set(context, texts);
    this.sendCells(texts);
    if (texts.length) void this.engine.start();
    this.changed.emit();
  }

  private open(text: Text): Text {
    const { shared, uri } = text;
    this.byShared.set(shared, text);
    this.sendOpen(text);
    shared.changed.connect((_, change) => {
      if ("metadataChange" in change && change.metadataChange && text.cell)
        this.sendCells(this.within(text.context));
      if (!change.sourceChange) return;
      text.diagnostics = [];
      this.engine.notify("textDocument/didChange", {
        textDocument: { uri, version: ++text.version },
        contentChanges: [{ text: this.sourceOf(text) }],
      });
      text.changed.emit();
      this.changed.emit();
    }, text);
    return text;
  }

  private close(text: Text): void {
    if (!this.byShared.delete(text.shared)) return;
    Signal.disconnectBetween(text.shared, text);
    this.engine.notify("textDocument/didClose", { textDocument: { uri: text.uri } });
  }

  private sourceOf = ({ languageId, shared }: Text): string =>
    languageId === "other" ? "" : shared.getSource();

  private sendOpen(text: Text): void {
    const { uri, languageId, version } = text;
    this.engine.notify("textDocument/didOpen", {
      textDocument: { uri, languageId, version, text: this.sourceOf(text) },
    });
  }

  private sendCells(texts: readonly Text[]): void {
    if (texts.at(0)?.cell)
      this.engine.notify("kekulens/cells", {
        cells: texts.map(({ uri, cell }) => ({ uri, annotations: cell?.getMetadata("kekulens") as unknown })),
      });
  }
}
