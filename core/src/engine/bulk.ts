import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { chemistryTasks, type ChemistryTasks } from "./chemistry-tasks";
import { bundled } from "./home";
import { Pool } from "./pool";

type Task = keyof ChemistryTasks;
type Result<T extends Task> = Awaited<ReturnType<ChemistryTasks[T]>>[number];

/** About how many items take ten milliseconds. */
const SLICES: Record<Task, number> = { resolve: 6, name: 2, identify: 10, key: 16, layOut: 12, match: 160 };
/** Starting the processes takes as long as this many slices. */
const SLICES_WORTH_A_POOL = 150;
const SLICES_PER_JOB = 10;

const pool = new Pool<ChemistryTasks>(bundled("dist/chemistry-worker.js"), availableParallelism(), 0);

/** A few items are done here, between other work, and many on every core. Each distinct item is done once. */
export async function inBulk<T extends Task>(
  task: T,
  all: readonly string[],
  option?: Parameters<ChemistryTasks[T]>[0]["option"],
  signal?: AbortSignal,
): Promise<Result<T>[]> {
  const distinct = [...new Set(all)];
  const isLarge = distinct.length > SLICES[task] * SLICES_WORTH_A_POOL;
  const size = SLICES[task] * (isLarge ? SLICES_PER_JOB : 1);
  const batches = Array.from({ length: Math.ceil(distinct.length / size) }, (_, index) => ({
    items: distinct.slice(index * size, (index + 1) * size),
    option,
  }));
  const results: unknown[][] = isLarge
    ? await Promise.all(
        batches.map((batch) =>
          pool.run<Task>(task, batch as Parameters<ChemistryTasks[Task]>[0], { signal }),
        ),
      )
    : [];
  for (const batch of isLarge ? [] : batches) {
    results.push(await (chemistryTasks[task] as (given: object) => unknown[] | Promise<unknown[]>)(batch));
    await setImmediate(undefined, { signal });
  }
  const byItem = new Map(results.flat().map((result, index) => [distinct[index], result as Result<T>]));
  return all.map((item) => byItem.get(item) as Result<T>);
}
