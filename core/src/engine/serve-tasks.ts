import { setImmediate } from "node:timers/promises";
import { causeOf } from "./errors";
import type { Call, Reply, TaskSet } from "./pool";

/** The collector sees only small handles to pixels and tensors, and left alone lets them pile up. */
const MOST_GARBAGE = 30_000_000;

/** Makes this process a worker of a pool. */
export function serveTasks(tasks: TaskSet): void {
  async function answer({ task, argument }: Call): Promise<Reply> {
    try {
      return { result: await tasks[task](argument as never) };
    } catch (error) {
      return { error: causeOf(error) };
    }
  }

  let settled = 0;
  // Calls are answered in the order they came, so a crash can be laid at the first one unanswered.
  let previous: Promise<unknown> = Promise.resolve();
  process.on("message", (call: Call) => {
    previous = previous.then(async () => {
      process.send?.(await answer(call));
      if (process.memoryUsage.rss() < settled + MOST_GARBAGE) return;
      globalThis.gc?.();
      // Native buffers are freed just after the collection.
      await setImmediate();
      settled = process.memoryUsage.rss();
    });
  });
  process.on("disconnect", () => process.exit());
}
