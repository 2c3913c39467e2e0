import { program } from "commander";
import { benchDrawings } from "./drawings";
import { benchLatency } from "./latency";
import { benchPages } from "./pages";
import { benchChecks } from "./checks";
import { benchNames } from "./names";
import { benchRecords } from "./records";
import { benchText } from "./text";

const SPLIT = ["--split <name>", "eval or train, for the NMR records", "eval"] as const;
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

program
  .command("records")
  .description("accuracy of `kekulens extract` on paragraphs")
  .argument(...DATA)
  .option(...OUT)
  .option(...SPLIT)
  .action(benchRecords);

program
  .command("names")
  .description("`kekulens resolve` and `kekulens name`, beside OPSIN's own jar")
  .argument(...DATA)
  .option(...OUT)
  .option(...SPLIT)
  .option("--jar <count>", "how many systematic names to give to the jar too; 0 for none", Number, Infinity)
  .action(benchNames);

program
  .command("checks")
  .description("the planted slips that `kekulens check` finds, and its findings on untouched text")
  .argument(...DATA)
  .option(...OUT)
  .option("--part <index>", "which fifth of the patent paragraphs to read, from 0", Number, 0)
  .action(benchChecks);

await program.parseAsync();
