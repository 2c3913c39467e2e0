import { TextDocument } from "vscode-languageserver-textdocument";
import { TextDocuments, type Connection } from "vscode-languageserver/node";
import type { Block } from "../document/blocks";
import { Source, type Format, type Passage } from "../document/document";
import { createAnalyser, MOST_CHARACTERS } from "../engine/tag";
import type { Position, Range, Settings } from "../protocol";
import type { Span } from "../text/types";

/** One version of an open document, which later edits leave as it is. */
export interface Snapshot {
  blocks: readonly Block[];
  offsetAt(position: Position): number;
  rangeOf(span: Span): Range;
}

const BY_EXTENSION: Record<string, Format | undefined> = {
  smi: "smi",
  smiles: "smi",
  csv: "csv",
  tsv: "csv",
};
const BY_LANGUAGE: Record<string, Format | undefined> = { markdown: "markdown", python: "python" };

/** A notebook's cells have its address and a fragment each. */
const parentOf = (uri: string): string => uri.split("#")[0];

/** The open documents, and what has been worked out about them. Nothing is until it is asked for. */
export class Workspace {
  readonly documents = new TextDocuments(TextDocument);
  settings: Settings = { ignored: [], isDark: false };
  private analyser = createAnalyser();
  private readonly sources = new Map<string, { source: Source; version?: number; snapshot?: Snapshot }>();
  private readonly analyses = new Map<string, { snapshots: Snapshot[]; passages: Promise<Passage[][]> }>();

  constructor(private readonly connection: Connection) {
    this.documents.onDidClose(({ document }) => {
      this.sources.delete(document.uri);
      this.analyses.delete(parentOf(document.uri));
    });
    this.documents.listen(connection);
  }

  configure(settings: Settings): void {
    if (String(settings.ignored) !== String(this.settings.ignored)) {
      this.analyser = createAnalyser(new Set(settings.ignored.map((word) => word.toLowerCase())));
      this.analyses.clear();
    }
    this.settings = settings;
  }

  /** A document that is not open, or is over the limit, has no blocks. */
  snapshot(uri: string): Snapshot {
    const document = this.documents.get(uri);
    if (!document) return snapshotOf("", []);
    const format =
      BY_EXTENSION[/\.(\w+)$/.exec(uri)?.[1].toLowerCase() ?? ""] ??
      BY_LANGUAGE[document.languageId] ??
      "text";
    const entry = this.sources.get(uri) ?? { source: new Source(format) };
    if (entry.snapshot && entry.version === document.version) return entry.snapshot;
    const text = document.getText();
    const isTooLong = text.length > MOST_CHARACTERS;
    if (isTooLong && !entry.snapshot)
      this.connection.console.warn(
        `${uri} is over the limit of ${MOST_CHARACTERS} characters, and is not read.`,
      );
    const snapshot = isTooLong ? snapshotOf("", []) : snapshotOf(text, entry.source.update(text).blocks);
    this.sources.set(uri, { source: entry.source, version: document.version, snapshot });
    return snapshot;
  }

  async analysed(uri: string): Promise<Snapshot & { passages: Passage[] }> {
    const parent = parentOf(uri);
    const siblings = this.documents.keys().filter((other) => parentOf(other) === parent);
    const snapshots = siblings.map((sibling) => this.snapshot(sibling));
    let analysis = this.analyses.get(parent);
    if (
      analysis?.snapshots.length !== snapshots.length ||
      analysis.snapshots.some((old, index) => old !== snapshots[index])
    ) {
      // Waiting for the version before keeps typing in a newly opened file from tagging all of it again.
      const earlier = analysis?.passages.catch(() => undefined) ?? Promise.resolve();
      analysis = {
        snapshots,
        passages: earlier.then(() => this.analyser.analyse(snapshots.map(({ blocks }) => blocks))),
      };
      this.analyses.set(parent, analysis);
    }
    const index = siblings.indexOf(uri);
    return index < 0
      ? { ...snapshotOf("", []), passages: [] }
      : { ...snapshots[index], passages: (await analysis.passages)[index] };
  }
}

function snapshotOf(text: string, blocks: readonly Block[]): Snapshot {
  const frozen = TextDocument.create("", "", 0, text);
  return {
    blocks,
    offsetAt: (position) => frozen.offsetAt(position),
    rangeOf: ({ start, end }) => ({ start: frozen.positionAt(start), end: frozen.positionAt(end) }),
  };
}
