import type { JobProgress, Selection, Verdict } from "../../../core/src/protocol";
import { counted } from "../parts/words";
import { baseName, type Editor } from "./editor";
import { sketch } from "./sketch";
import { copy, serveView } from "./view";

const LONGEST_QUOTE = 40;

export async function applyVerdict(editor: Editor, at: Selection, verdict: Verdict | null): Promise<void> {
  const stored = await editor.request("kekulens/annotate", { ...at, verdict });
  if (stored) await editor.storeCellMetadata(at.uri, stored.metadata);
}

/** Asks what the selected words are, and keeps the answer. */
export async function annotate(editor: Editor, selection: Selection): Promise<void> {
  const offer = await editor.request("kekulens/annotationChoices", selection);
  if (!offer) return editor.tell("Select some words within one paragraph first.");
  const [at, quote] = [{ uri: selection.uri, range: offer.range }, offer.text.slice(0, LONGEST_QUOTE)];
  const choice = await editor.pick(`Annotate "${quote}"`, offer.choices);
  if (!choice) return;
  const { verdict, prompt } = choice;
  if (!prompt) return applyVerdict(editor, at, verdict);
  const apply = (value: string): Promise<void> =>
    applyVerdict(editor, at, { ...verdict, [prompt.field]: value || undefined });
  if (prompt.isDrawn) return sketch(editor, quote, prompt.value, apply);
  const value = await editor.ask(prompt.title, prompt.value);
  if (value !== undefined) await apply(value);
}

export async function exportAnnotations(editor: Editor, uri: string, path: string): Promise<void> {
  const target = await editor.chooseTarget(
    "Export corrections",
    path.replace(/(?:\.\w+)?$/, ".training.jsonl"),
  );
  const count = target && (await editor.request("kekulens/exportAnnotations", { uri, target }));
  if (target)
    editor.tell(
      count
        ? `Exported ${counted(count, "paragraph")} to ${target}.`
        : "Nothing in this document has been corrected yet.",
    );
}

export async function copyName(editor: Editor, smiles: string): Promise<void> {
  const { name, commonName } = await editor.request("kekulens/name", { smiles });
  const best = name ?? commonName;
  if (best) await copy(editor, best, name ? "name" : "common name");
  else editor.tell("No name could be made for this structure that reads back as it.");
}

function withProgress<T>(
  editor: Editor,
  title: string,
  work: (options: { signal: AbortSignal; onProgress: (progress: JobProgress) => void }) => Promise<T>,
): Promise<T | undefined> {
  return editor.withProgress(title, (report, signal) =>
    work({ signal, onProgress: ({ share, message }) => report(share, message) }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      return undefined;
    }),
  );
}

export async function searchNotes(editor: Editor): Promise<void> {
  const query = (
    await editor.ask("Substructure to find in your notes: a SMILES, a SMARTS or a name")
  )?.trim();
  const hits =
    query &&
    (await withProgress(editor, "Searching the notes", (options) =>
      editor.request("kekulens/search", { folders: editor.folders(), query }, options),
    ));
  if (!hits) return;
  if (!hits.length) return editor.tell(`No name or SMILES in your notes holds ${query}.`);
  const choices = hits.map((hit) => ({
    ...hit,
    label: hit.text,
    description: `${baseName(hit.path)}, ${hit.cell === undefined ? `line ${hit.line}` : `cell ${hit.cell + 1}`}`,
  }));
  const chosen = await editor.pick(`${counted(hits.length, "compound")} with ${query}`, choices);
  if (chosen) await editor.reveal(chosen.path, chosen);
}

/** Of the file as it is saved. */
export async function showReactionGraph(editor: Editor, path: string): Promise<void> {
  const graph = await withProgress(editor, `Reading ${baseName(path)}`, (options) =>
    editor.request("kekulens/reactionGraph", { path }, options),
  );
  if (!graph) return;
  if (!graph.places.length)
    return editor.tell(`No procedure that makes a compound was found in ${baseName(path)}.`);
  const calls = {
    goTo: ({ node }: { node: number }) => editor.reveal(path, graph.places[node] ?? {}),
    async saveSvg() {
      const target = await editor.chooseTarget(
        "Export the graph",
        path.replace(/(?:\.\w+)?$/, ".reactions.svg"),
      );
      if (target) await editor.writeText(target, graph.svg.replaceAll("currentColor", "black"));
    },
  };
  serveView(editor, editor.openTab("graph", `Reactions: ${baseName(path)}`, false), calls, () => [
    { type: "graph", svg: graph.svg },
  ]);
}
