import type { ExportFormat, Image, PageResult } from "../../../core/src/protocol";
import type { ResultCalls, ToView } from "../host";
import { percent, SURE } from "../parts/words";
import { addToDataset } from "./curation";
import { beside, type Editor, type Tab } from "./editor";
import { sketch } from "./sketch";
import { serveView } from "./view";

/** A format with an extension makes one file; the others fill a folder. */
const FORMATS: { label: string; format: ExportFormat; extension?: string; description: string }[] = [
  {
    label: "SMILES",
    format: "smiles",
    extension: "smi",
    description: "a line for each structure, with its label",
  },
  { label: "CSV", format: "csv", extension: "csv", description: "a table with labels, pages and confidence" },
  { label: "SDF", format: "sdf", extension: "sdf", description: "the drawn poses, with the same fields" },
  { label: "Molfiles", format: "mol", description: "a file for each structure" },
  { label: "RXN files", format: "rxn", description: "a file for each reaction" },
  { label: "Cropped images", format: "png", description: "a PNG of each structure as printed" },
];

export const PICTURE = /\.(?:png|jpe?g|tiff?|webp|gif|bmp|svg|hei[cf]|pdf)$/i;

/** Reads pictures with progress. What was read before the user cancels is kept. */
export async function recognize(
  editor: Editor,
  images: readonly Image[],
  onResult?: (result: PageResult) => void,
  pages?: string,
): Promise<PageResult[]> {
  const results: PageResult[] = [];
  const [{ name }] = images;
  // One picture is read before a notification could be seen.
  const isQuick =
    images.length === 1 && !/\.(pdf|tiff?)$/i.test(name) && (!("path" in images[0]) || PICTURE.test(name));
  await editor.withProgress(
    `Reading ${images.length === 1 ? name : `${images.length} files`}`,
    async (report, signal) => {
      function onProgress(result: PageResult): void {
        report(result.progress, result.pages > 1 ? `page ${result.page} of ${result.pages}` : result.source);
        results.push(result);
        onResult?.(result);
      }
      // A getter, so that a request that is sent again after a crash goes on from where it was.
      const params = {
        images: [...images],
        pages,
        get skip() {
          return results.length;
        },
      };
      await editor.request("kekulens/recognize", params, { onProgress, signal }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
    },
    isQuick,
  );
  return results;
}

export function fenceOf(results: readonly PageResult[]): string | undefined {
  const lines = results.flatMap(({ structures }) =>
    structures.flatMap(({ smiles, label }) => (smiles ? [[smiles, label].filter(Boolean).join(" ")] : [])),
  );
  return lines.length ? ["```smiles", ...lines, "```"].join("\n") : undefined;
}

/** A `smiles` fence of what the images show. It tells the user why when there is none, or it is doubtful. */
export async function fenceFor(editor: Editor, images: readonly Image[]): Promise<string | undefined> {
  const results = await recognize(editor, images);
  for (const { source, error, structures } of results) {
    if (error) editor.tell(`${source}: ${error}.`, "error");
    else if (!structures.length) editor.tell(`${source}: no structure found.`);
    for (const { smiles, confidence, warnings } of structures) {
      const doubt = smiles
        ? `confidence is only ${percent(confidence)}, so check it against the picture.`
        : "what was read is not a possible molecule, and is left out.";
      if (confidence < SURE || warnings.length)
        editor.tell([`${source}: ${doubt}`, ...warnings].join(" "), "warning");
    }
  }
  return fenceOf(results);
}

/** The one tab beside the user's work, for results and drawings. */
export class ResultsPanel {
  private open: { tab: Tab; post: (message: ToView) => void } | undefined;
  /** What it shows, to be told again when the view reloads. */
  private shown: ToView[] = [];
  private results: PageResult[] = [];
  private pages: string | undefined;

  constructor(private readonly editor: Editor) {}

  /** Gives the results, for other extensions and for tests. */
  async recognize(images: readonly Image[], pages?: string): Promise<PageResult[]> {
    if (!images.length) return [];
    const add = this.show(`Structures: ${images.length === 1 ? images[0].name : `${images.length} files`}`, {
      type: "start",
      insertions: this.editor.insertions,
    });
    const { results } = this;
    this.pages = pages;
    const onResult = (result: PageResult): void =>
      add({ type: "result", result, index: results.push(result) - 1 });
    return recognize(this.editor, images, onResult, pages).finally(() => add({ type: "finish" }));
  }

  /** Only a view can read a picture from the clipboard. */
  awaitPaste(): void {
    this.show("Structures: clipboard", { type: "awaitPaste" });
  }

  async showDrawing(smiles: string): Promise<void> {
    const drawing = await this.editor.request("kekulens/draw", { smiles, isDeclared: true });
    if (drawing) this.show(drawing.summary.split(" · ")[0], { type: "drawing", drawing });
  }

  /** Replaces what is shown. Returns a way to add to it, which does nothing once it is replaced again. */
  private show(title: string, first: ToView): (message: ToView) => void {
    const takesFocus = first.type === "awaitPaste";
    if (!this.open) {
      const tab = this.editor.openTab("results", title, takesFocus);
      tab.onClose(() => (this.open = undefined));
      this.open = { tab, post: serveView(this.editor, tab, this.calls, () => this.shown) };
    } else this.open.tab.reveal(title, takesFocus);
    const shown: ToView[] = (this.shown = []);
    this.results = [];
    const add = (message: ToView): void => {
      shown.push(message);
      if (shown === this.shown) this.open?.post(message);
    };
    add(first);
    return add;
  }

  private readonly calls: ResultCalls = {
    insert: ({ smiles, as }) => this.editor.insert(smiles, as),
    pasted: async ({ base64 }) => {
      await this.recognize([{ name: "Clipboard", base64 }]);
    },
    redraw: ({ result: index, structure: rank }) => {
      const { results, shown } = this;
      const { molfile, label } = results[index].structures[rank];
      return sketch(this.editor, label ?? results[index].source, molfile, async (drawn) => {
        const amended = await this.editor.request("kekulens/amend", { molfile: drawn });
        const old = results[index];
        const structures = old.structures.with(rank, {
          ...old.structures[rank],
          ...amended,
          overlay: undefined,
          warnings: [],
          compounds: [],
        });
        // A reaction's SMILES was made of the old reading.
        const sideOf = (side: number[]): string =>
          side.map((at) => structures[at].smiles?.split(" ")[0]).join(".");
        const reactions = old.reactions.map((reaction) => {
          const sides = [reaction.reactants, reaction.agents, reaction.products];
          return {
            ...reaction,
            smiles: sides.flat().every((at) => structures[at].smiles) ? sides.map(sideOf).join(">") : null,
          };
        });
        const message = {
          type: "result",
          result: (results[index] = { ...old, structures, reactions }),
          index,
        } as const;
        if (shown.push(message) && shown === this.shown) this.open?.post(message);
      });
    },
    review: () => {
      const saved = this.results.flatMap(({ path, ...rest }) => (path ? [{ ...rest, path }] : []));
      const corrections = saved.flatMap(({ path: file, page, structures }) =>
        structures.flatMap(({ overlay, box, molfile }) => (overlay ? [] : [{ file, page, box, molfile }])),
      );
      return addToDataset(this.editor, [...new Set(saved.map(({ path }) => path))], {
        verb: "recognize",
        pages: this.pages,
        corrections,
      });
    },
    export: async () => {
      const { editor, results } = this;
      const hasReactions = results.some(({ reactions }) => reactions.length > 0);
      const choice = await editor.pick(
        "Export as",
        FORMATS.filter(({ format }) => format !== "rxn" || hasReactions),
      );
      const near = results.find(({ path }) => path)?.path ?? `${editor.folders().at(0) ?? "."}/`;
      const path =
        choice &&
        (await editor.chooseTarget(
          `Export ${choice.label}`,
          beside(near, choice.extension ? `structures.${choice.extension}` : "structures"),
          !choice.extension,
        ));
      if (!path) return;
      const count = await editor.request("kekulens/export", { results, format: choice.format, path });
      editor.tell(`Exported ${choice.extension ? "" : `${count} files to `}${path}.`);
    },
  };
}
