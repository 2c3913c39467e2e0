import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { openStore } from "../engine/datasets";
import { filesFor, type Verb } from "../engine/ingest";
import { addInto, merge, type IntoFlags } from "./datasets";
import { counted } from "./output";

export interface SubmitFlags extends IntoFlags {
  tasks: number;
  sbatch: string[];
}

/** What the jobs of one submission share. */
interface Plan extends IntoFlags {
  verb: Verb;
  shares: string[][];
}

const MOST_TRIES = 4;

const quoted = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;
/** Beside the dataset, so that a part's relative paths are the dataset's own. */
const partOf = ({ into }: Plan, task: number): string =>
  join(dirname(into), `.${basename(into)}.part-${task}`);

function sbatch(script: string, ...options: string[]): string {
  try {
    return execFileSync("sbatch", ["--parsable", ...options], {
      input: `#!/bin/sh\n${script}\n`,
      encoding: "utf8",
    })
      .trim()
      .split(";")[0];
  } catch (cause) {
    throw new Error(
      (cause as NodeJS.ErrnoException).code === "ENOENT"
        ? "sbatch was not found; run this on a Slurm cluster"
        : "sbatch refused the job",
      { cause },
    );
  }
}

/** Submits an array in which each task reads a share of the files, and a job that merges their parts. */
export async function submit(
  verb: Verb,
  paths: string[],
  { tasks, sbatch: options, ...flags }: SubmitFlags,
): Promise<void> {
  const into = resolve(flags.into);
  if ((await openStore(into)).contents.rows.size)
    throw new Error(`${flags.into} has records already; submit into a new dataset, then merge that into it`);
  const files = (await filesFor(verb, paths)).map(({ file }) => resolve(file));
  if (!files.length) throw new Error(`there is nothing to read in ${paths.join(", ")}`);
  const count = Math.min(tasks, files.length);
  const plan: Plan = {
    ...flags,
    into,
    verb,
    shares: Array.from({ length: count }, (_, task) => files.filter((__, index) => index % count === task)),
  };
  const folder = await mkdtemp(`${into}.slurm-`);
  await writeFile(join(folder, "plan.json"), JSON.stringify(plan));
  const call = [process.execPath, process.argv[1], "slurm-task", join(folder, "plan.json")]
    .map(quoted)
    .join(" ");
  const log = (name: string): string => `--output=${join(folder.replaceAll("%", "%%"), name)}`;
  // Slurm requeues a job whose node fails, but one whose process dies must ask for it.
  const task = `${call} "$SLURM_ARRAY_TASK_ID" && exit\n[ "\${SLURM_RESTART_COUNT:-0}" -lt ${MOST_TRIES - 1} ] && scontrol requeue "\${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" && sleep 60\nexit 1`;
  const array = sbatch(
    task,
    "--job-name=kekulens",
    `--array=0-${count - 1}`,
    "--requeue",
    "--open-mode=append",
    log("task-%a.log"),
    ...options,
  );
  const merging = sbatch(
    `exec ${call} merge`,
    "--job-name=kekulens-merge",
    `--dependency=afterok:${array}`,
    "--kill-on-invalid-dep=yes",
    log("merge.log"),
    ...options,
  );
  console.error(
    `Job ${array} reads ${counted(files.length, "file")} in ${counted(count, "task")}, and job ${merging} then writes ${flags.into}. The logs are in ${folder}.`,
  );
  console.log(`${array}\n${merging}`);
}

export async function runTask(path: string, task: string): Promise<void> {
  const plan = JSON.parse(await readFile(path, "utf8")) as Plan;
  if (task === "merge") {
    const parts = plan.shares.map((_, index) => partOf(plan, index));
    await merge(parts, plan);
    await Promise.all(parts.map((part) => rm(part)));
    return;
  }
  await addInto(plan.verb, plan.shares[Number(task)], { ...plan, into: partOf(plan, Number(task)) });
  // A bad file is listed in the dataset with its cause; trying the task again would not mend it.
  process.exitCode = 0;
}
