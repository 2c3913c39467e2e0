import { program } from "commander";
import { benchDrawings } from "./drawings";
import { benchLatency } from "./latency";
import { benchPages } from "./pages";
import { benchText } from "./text";

const DATA = ["<data>", "the folder that holds eval/"] as const;
const OUT = ["--out <folder>", "where to write the failures", "build/bench"] as const;

program
  .command("drawings", { isDefault: true })
  .description("accuracy, speed and memory of `kekulens recognize`, beside OSRA")
  .argument(...DATA)
  .option(...OUT)
  .option("--sets <names...>", "which sets to read; all by default")
  .option("--limit <count>", "read only this many images of each set, evenly spaced", Number, Infinity)
  .option(
    "--osra <count>",
    "how many images of each set to give to both OSRA and Kekulens; 0 for none",
    Number,
    100,
  )
  .action(benchDrawings);

program
  .command("text")
  .description("accuracy and speed of `kekulens tag`")
  .argument(...DATA)
  .option(...OUT)
  .action(benchText);

program
  .command("latency")
  .description("how long the language server takes to answer")
  .argument(...DATA)
  .action(benchLatency);

program
  .command("pages")
  .description("finding structures and labels in PDFs, pages and figures, and splitting panels")
  .argument(...DATA)
  .option(...OUT)
  .option("--sets <names...>", "pages, patent-page-boxes, figures, panels or speed; all by default")
  .action(benchPages);

await program.parseAsync();
