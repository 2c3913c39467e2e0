import type { JobProgress, Requests } from "../../../core/src/protocol";
import { baseName, beside, type Editor } from "./editor";

type Job = Requests["kekulens/addToDataset"]["params"];

export const DATASET_ENDING = ".kekulens.jsonl";
const MOST_PROBLEMS = 3;

export const withEnding = (path: string): string =>
  path.replace(/(?:\.kekulens)?(?:\.jsonl)?$/, DATASET_ENDING);

/** Runs a job on a dataset and tells how it went. It can be cancelled, and goes on from there the next time. */
export async function runJob(editor: Editor, job: Job): Promise<void> {
  const name = baseName(job.path);
  await editor.withProgress(`Adding to ${name}`, async (report, signal) => {
    try {
      const onProgress = ({ share, message }: JobProgress): void => report(share, message);
      const { summary, problems } = await editor.request("kekulens/addToDataset", job, {
        signal,
        onProgress,
      });
      editor.tell(
        [`${name}: ${summary}.`, ...problems.slice(0, MOST_PROBLEMS).map((problem) => `${problem}.`)].join(
          " ",
        ),
        problems.length ? "warning" : "information",
      );
    } catch (error) {
      if (!signal.aborted) throw error;
      editor.tell(`What was read is saved in ${name}. Add the same files again to go on.`);
    }
  });
}

async function chooseDataset(editor: Editor, near: string): Promise<string | undefined> {
  const existing = await editor.request("kekulens/datasets", { folders: editor.folders() });
  const suggested = beside(near, withEnding(baseName(near).replace(/\.\w+$/, "") || "structures"));
  const choice = await editor.pick("Add to which dataset?", [
    ...existing.map((path) => ({ label: baseName(path), description: path, path })),
    ...(existing.some((path) => baseName(path) === baseName(suggested))
      ? []
      : [{ label: `New: ${baseName(suggested)}`, description: "beside the source", path: suggested }]),
    { label: "New, with another name…", path: undefined },
  ]);
  const name = choice && !choice.path ? await editor.ask("Name of the new dataset") : undefined;
  return name ? beside(near, withEnding(name)) : choice?.path;
}

/** Asks for the dataset, opens it, and fills it while the user watches. */
export async function addToDataset(
  editor: Editor,
  files: string[],
  options: Omit<Job, "path" | "files"> = {},
): Promise<void> {
  const path = files.length ? await chooseDataset(editor, files[0]) : undefined;
  if (!path) return;
  await editor.openDataset(path, options.verb === "recognize" ? "review" : "records");
  await runJob(editor, { ...options, path, files });
}
