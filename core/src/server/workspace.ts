import { EventEmitter } from "node:events";
import { TextDocument } from "vscode-languageserver-textdocument";
import { TextDocuments, type Connection } from "vscode-languageserver/node";
import { correctionsIn } from "../document/annotations";
import { Source, type Format, type Passage } from "../document/document";
import { createEngine, type Engine } from "../engine/engine";
import { createAnalyser, formatOf, MOST_CHARACTERS } from "../engine/notes";
import { DEVICE_NAMES } from "../inference/device";
import type { Settings } from "../protocol";
import type { Correction } from "../text/corrections";
import { parentOf } from "./addresses";
import { AnnotationStore } from "./annotation-store";
import { notify, onNotification } from "./messages";
import { snapshotOf, type Snapshot } from "./snapshot";

export type Analysed = Snapshot & { passages: Passage[]; corrections: Correction[] };

const BY_LANGUAGE: Record<string, Format | undefined> = { markdown: "markdown", python: "python" };

/** The open documents, and what has been worked out about them. Nothing is until it is asked for. */
export class Workspace {
  readonly documents = new TextDocuments(TextDocument);
  /** "change" gives the address of a document whose text, corrections or settings are new, or that has closed. */
  readonly events = new EventEmitter<{ change: [uri: string] }>();
  readonly annotations = new AnnotationStore((uri) => {
    this.events.emit("change", uri);
    notify(this.connection, "kekulens/refresh", { uri });
  });
  settings: Settings = { ignored: [], isDark: false, isChecking: true, device: "auto" };
  private analyser = createAnalyser();
  private running: Engine | undefined;
  private readonly sources = new Map<string, { source: Source; version?: number; snapshot?: Snapshot }>();
  private readonly analyses = new Map<string, { inputs: unknown[]; parts: Promise<Analysed[]> }>();
  private readonly cellOrder = new Map<string, number>();

  constructor(private readonly connection: Connection) {
    this.documents.onDidChangeContent(({ document }) => this.events.emit("change", document.uri));
    this.documents.onDidClose(({ document: { uri } }) => {
      for (const known of [this.sources, this.cellOrder]) known.delete(uri);
      this.analyses.delete(parentOf(uri));
      this.annotations.close(uri);
      this.events.emit("change", uri);
    });
    onNotification(connection, "kekulens/settings", (settings) => this.configure(settings));
    onNotification(connection, "kekulens/cells", ({ cells }) =>
      cells.forEach(({ uri, annotations }, index) => {
        this.cellOrder.set(uri, index);
        this.annotations.setForCell(uri, annotations);
      }),
    );
    this.documents.listen(connection);
  }

  /** It starts its processes when it is first given a picture. */
  get engine(): Engine {
    const onDevice = (device: keyof typeof DEVICE_NAMES): void =>
      notify(this.connection, "kekulens/device", DEVICE_NAMES[device]);
    return (this.running ??= createEngine({ device: this.settings.device, onDevice }));
  }

  configure(given: Partial<Settings>): void {
    const [before, settings] = [this.settings, (this.settings = { ...this.settings, ...given })];
    if (String(settings.ignored) !== String(before.ignored)) {
      this.analyser = createAnalyser(new Set(settings.ignored.map((word) => word.toLowerCase())));
      this.analyses.clear();
    }
    if (settings.device !== before.device) {
      this.running?.dispose();
      this.running = undefined;
    }
    for (const uri of this.documents.keys()) this.events.emit("change", uri);
  }

  /** A document that is not open, or is over the limit, has no blocks. */
  snapshot(uri: string): Snapshot {
    const document = this.documents.get(uri);
    if (!document) return snapshotOf(uri);
    const byExtension = formatOf(uri);
    const format =
      byExtension === "smi" || byExtension === "csv"
        ? byExtension
        : (BY_LANGUAGE[document.languageId] ?? "text");
    const entry = this.sources.get(uri) ?? { source: new Source(format) };
    if (entry.snapshot && entry.version === document.version) return entry.snapshot;
    const text = document.getText();
    const isTooLong = text.length > MOST_CHARACTERS;
    if (isTooLong && !entry.snapshot)
      this.connection.console.warn(
        `${uri} is over the limit of ${MOST_CHARACTERS} characters, and is not read.`,
      );
    const snapshot = isTooLong
      ? snapshotOf(uri)
      : snapshotOf(uri, text, entry.source.update(text).blocks, format === "markdown");
    this.sources.set(uri, { source: entry.source, version: document.version, snapshot });
    return snapshot;
  }

  /** The document itself, or all the cells of its notebook in order. */
  whole(uri: string): Promise<Analysed[]> {
    const parent = parentOf(uri);
    const place = (cell: string): number => this.cellOrder.get(cell) ?? Number.MAX_SAFE_INTEGER;
    const siblings = this.documents
      .keys()
      .filter((other) => parentOf(other) === parent)
      .sort((a, b) => place(a) - place(b));
    const [snapshots, stored] = [
      siblings.map((one) => this.snapshot(one)),
      siblings.map((one) => this.annotations.get(one)),
    ];
    const inputs = [...snapshots, ...stored];
    const known = this.analyses.get(parent);
    if (known?.inputs.length === inputs.length && known.inputs.every((old, index) => old === inputs[index]))
      return known.parts;

    const found = stored.map((annotations, index) =>
      annotations.then(
        (read) => correctionsIn(snapshots[index].text, read),
        () => [],
      ),
    );
    // Waiting for the version before keeps typing in a newly opened file from tagging all of it again.
    const parts = Promise.all([Promise.all(found), known?.parts.catch(() => undefined)]).then(
      async ([corrections]) => {
        const passages = await this.analyser.analyse(
          snapshots.map(({ blocks }) => blocks),
          corrections,
        );
        return snapshots.map((snapshot, index) => ({
          ...snapshot,
          passages: passages[index],
          corrections: corrections[index],
        }));
      },
    );
    if (siblings.length) this.analyses.set(parent, { inputs, parts });
    return parts;
  }

  async analysed(uri: string): Promise<Analysed> {
    return (
      (await this.whole(uri)).find((part) => part.uri === uri) ?? {
        ...snapshotOf(uri),
        passages: [],
        corrections: [],
      }
    );
  }
}
