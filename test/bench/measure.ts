import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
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

export const runKekulens = (args: readonly string[]): Promise<Run> =>
  runMeasured(process.execPath, [built("cli.js"), ...args]);

export async function runMeasured(command: string, args: readonly string[]): Promise<Run> {
  const child = spawn(command, args, {
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  });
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
