import { checkParsed } from "../engine/check";
import { createEngine } from "../engine/engine";
import { causeOf } from "../engine/errors";
import { listFiles } from "../engine/files";
import { parseFiles } from "../engine/notes";
import type { DeviceChoice } from "../inference/device";
import { complain } from "./output";

export interface CheckFlags {
  format: "text" | "jsonl";
  device: DeviceChoice;
}

export async function check(paths: string[], { format, device }: CheckFlags): Promise<void> {
  const files = await listFiles(paths, "notes");
  if (!files.length) return console.error(`no Markdown, text or notebook files in ${paths.join(", ")}`);
  const engine = createEngine({ device });
  for await (const outcome of parseFiles(files)) {
    const source = outcome.path;
    try {
      if (outcome.error) throw outcome.error;
      for (const finding of await checkParsed(engine, source, outcome.parsed)) {
        const place = [
          source,
          ...(finding.cell === undefined ? [] : [`cell ${finding.cell}`]),
          finding.line,
        ].join(":");
        console.log(
          format === "jsonl"
            ? JSON.stringify({ source, ...finding })
            : `${place}: ${finding.message} [${finding.rule}]`,
        );
        process.exitCode = 1;
      }
    } catch (error) {
      complain(`${source}: ${causeOf(error)}`);
    }
  }
  engine.dispose();
}
