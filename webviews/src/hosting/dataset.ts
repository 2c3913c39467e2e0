import type { Change, DatasetRequests, Edit } from "../../../core/src/protocol";
import type { DatasetCalls, DatasetTab, ToView } from "../host";
import { counted } from "../parts/words";
import { DATASET_ENDING, runJob } from "./curation";
import type { Editor, Tab } from "./editor";
import { sketch } from "./sketch";
import { serveView } from "./view";

/** An edit as a host's undo stack holds it. */
export interface Step {
  label: string;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

const EXPORTS = [
  { label: "CSV", format: "csv", description: "a table" },
  { label: "SDF", format: "sdf", description: "structures in their drawn poses, with every column" },
  { label: "XLSX", format: "xlsx", description: "a workbook" },
  { label: "JSON Lines", format: "jsonl", description: "the whole records" },
  {
    label: "Images with labels",
    format: "images",
    description: "a crop and a molfile of each drawing, for training",
  },
] as const;
const LABELS: Record<Edit["type"], string> = {
  status: "Set Status",
  label: "Set Label",
  column: "Set Value",
  names: "Add Names",
  structure: "Set Structure",
  remove: "Remove",
  merge: "Merge",
  box: "Read Box",
};

/** An open dataset. It keeps the unsaved changes itself, so that they outlive the engine. */
export class DatasetDocument {
  private readonly views = new Set<(message: ToView) => void>();
  private tab: DatasetTab | undefined;
  private writing: Promise<unknown> = Promise.resolve();
  private opening: Promise<unknown> | undefined;

  constructor(
    private readonly editor: Editor,
    public path: string,
    private readonly onEdit: (step: Step) => void,
    public pending: Change[] = [],
  ) {}

  attach(tab: Tab): void {
    const post = serveView(this.editor, tab, this.calls, () =>
      this.tab ? [{ type: "show", tab: this.tab }] : [],
    );
    this.views.add(post);
    tab.onClose(() => this.views.delete(post));
  }

  show(tab: DatasetTab): void {
    this.tab = tab;
    for (const post of this.views) post({ type: "show", tab });
  }

  refresh(): void {
    for (const post of this.views) post({ type: "changed" });
  }

  /** With a target, it writes a copy there, and this dataset stays unsaved. */
  save(target?: string): Promise<void> {
    return this.inTurn(async () => {
      await this.ask("save", { target });
      if (!target) this.pending = [];
    });
  }

  revert(): Promise<void> {
    return this.inTurn(async () => {
      this.pending = [];
      await this.reopen();
      this.refresh();
    });
  }

  /** The file has been renamed. Its unsaved changes go with it. */
  moveTo(path: string): void {
    this.close();
    this.path = path;
    this.refresh();
  }

  close(): void {
    const { path } = this;
    void this.inTurn(() => this.editor.request("kekulens/dataset/close", { path })).catch(() => undefined);
  }

  private reopen(): Promise<unknown> {
    return (this.opening ??= this.editor
      .request("kekulens/dataset/open", { path: this.path, pending: this.pending })
      .finally(() => (this.opening = undefined)));
  }

  /** An engine that has only just started, or started again, is first told of the dataset and its changes. */
  private async ask<M extends keyof DatasetRequests>(
    method: M,
    params: DatasetRequests[M]["params"],
  ): Promise<DatasetRequests[M]["result"]> {
    const send = () => this.editor.request(`kekulens/dataset/${method}`, { ...params, path: this.path });
    try {
      return await send();
    } catch (error) {
      if ((error as Error).message !== "not open") throw error;
      await this.reopen();
      return send();
    }
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.writing.then(work);
    this.writing = done.catch(() => undefined);
    return done;
  }

  private record(changes: Change[]): void {
    this.pending = this.pending.concat(changes);
    this.refresh();
  }

  private edit(edit: Edit): Promise<string[]> {
    return this.inTurn(async () => {
      const { changes, inverse } = await this.ask("edit", { edit });
      const replay = (some: Change[]) => (): Promise<void> =>
        this.inTurn(() => this.ask("apply", { changes: some }).then(() => this.record(some)));
      this.record(changes);
      if (changes.length)
        this.onEdit({ label: LABELS[edit.type], undo: replay(inverse), redo: replay(changes) });
      return [...new Set(changes.map(({ id }) => id))];
    });
  }

  private readonly calls: DatasetCalls = {
    rows: (params) => this.ask("rows", params),
    ids: (params) => this.ask("ids", params),
    summary: (params) => this.ask("summary", params),
    duplicates: (params) => this.ask("duplicates", params),
    sources: (params) => this.ask("sources", params),
    picture: (params) => this.ask("picture", params),
    edit: (edit) => this.edit(edit),
    sketch: ({ id, structure }) =>
      sketch(this.editor, id ? "record" : "new record", structure, (drawn) =>
        this.edit({ type: "structure", id, structure: drawn }),
      ),
    drawQuery: async ({ structure }) => {
      let smiles: string | undefined;
      await sketch(
        this.editor,
        "substructure",
        structure,
        async (molfile) =>
          (smiles = (await this.editor.request("kekulens/amend", { molfile })).smiles ?? undefined),
      );
      return smiles;
    },
    addFiles: async () => {
      const files = await this.editor.chooseFiles("Add pictures, PDFs, articles or tables");
      if (files?.length) await runJob(this.editor, { path: this.path, files });
    },
    rerun: ({ again }) => runJob(this.editor, { path: this.path, again }),
    reveal: async ({ source, location }) =>
      this.editor.reveal(await this.ask("locate", { source }), location),
    exportRecords: async ({ query }) => {
      const choice = await this.editor.pick("Export the records shown as", EXPORTS);
      const stem = this.path.slice(0, -DATASET_ENDING.length);
      const isFolder = choice?.format === "images";
      const target =
        choice &&
        (await this.editor.chooseTarget(
          `Export ${choice.label}`,
          isFolder ? `${stem}-images` : `${stem}.${choice.format}`,
          isFolder,
        ));
      if (!target) return;
      const count = await this.editor.withProgress(
        "Exporting",
        () => this.ask("export", { query, format: choice.format, target }),
        true,
      );
      this.editor.tell(`Exported ${counted(count, "record")} to ${target}.`);
    },
  };
}
