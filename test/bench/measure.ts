import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export interface Run {
  output: string;
  /** The most that the process and its children held together; 0 where there is no /proc. */
  peakMegabytes: number;
  seconds: number;
}

// Relative to build/, where the bundle of this file is.
export const built = (name: string): string => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));

export const runKekulens = (args: readonly string[], input?: string): Promise<Run> =>
  runMeasured(process.execPath, [built("cli.js"), ...args], input);

export const linesOf = <T>(output: string): T[] =>
  output
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as T);

export async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "kekulens-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

/** Runs a verb once over a file for each text, and gives each text's lines. */
export function runOnTexts<T>(verb: string, texts: readonly string[]): Promise<Run & { results: T[][] }> {
  return inFolder(async (folder) => {
    for (const [index, content] of texts.entries()) await writeFile(join(folder, `${index}.txt`), content);
    const run = await runKekulens([verb, "--format", "jsonl", folder]);
    const results = texts.map((): T[] => []);
    for (const line of linesOf<T & { source: string }>(run.output))
      results[parseInt(basename(line.source))].push(line);
    return { ...run, results };
  });
}

export const share = (part: number, whole: number): number => Number((part / (whole || 1)).toFixed(3));

export async function runMeasured(command: string, args: readonly string[], input?: string): Promise<Run> {
  const child = spawn(command, args, {
    stdio: ["pipe", "pipe", "ignore"],
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  });
  child.stdin.end(input);
  const started = performance.now();
  let peakMegabytes = 0;
  const sampler = setInterval(
    () => (peakMegabytes = Math.max(peakMegabytes, residentMegabytes(String(child.pid)))),
    250,
  );
  try {
    const [output] = await Promise.all([text(child.stdout), once(child, "close")]);
    return { output, peakMegabytes, seconds: (performance.now() - started) / 1000 };
  } finally {
    clearInterval(sampler);
  }
}

/** Of a process and its children, with the libraries that they share counted once. */
export function residentMegabytes(pid: string): number {
  try {
    const own =
      Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0) / 1024;
    return childrenOf(pid).reduce((sum, child) => sum + residentMegabytes(child), own);
  } catch {
    return 0;
  }
}

export const childrenOf = (pid: string): string[] =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
