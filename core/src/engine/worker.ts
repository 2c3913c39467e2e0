import { causeOf } from "./errors";
import type { Call, Reply } from "./pool";
import { tasks } from "./tasks";

async function answer({ task, argument }: Call): Promise<Reply> {
  try {
    return { result: await tasks[task](argument as never) };
  } catch (error) {
    return { error: causeOf(error) };
  }
}

// Calls are answered in the order they came, so a crash can be laid at the first one unanswered.
let previous: Promise<unknown> = Promise.resolve();
process.on("message", (call: Call) => {
  previous = previous.then(async () => process.send?.(await answer(call)));
});
process.on("disconnect", () => process.exit());
