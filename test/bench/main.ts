import { program } from "commander";
import { benchDrawings } from "./drawings";
import { benchEndurance } from "./endurance";
import { benchInterfaces } from "./interfaces";
import { benchLatency } from "./latency";
import { benchPages } from "./pages";
import { benchChecks } from "./checks";
import { benchNames } from "./names";
import { benchRecords } from "./records";
import { benchRobustness } from "./robustness";
import { benchPeers } from "./side-by-side";
import { benchText } from "./text";

const SPLIT = ["--split <name>", "eval or train, for the NMR records", "eval"] as const;
const DATA = ["<data>", "the folder that holds eval/"] as const;
const OUT = ["--out <folder>", "where to write the failures", "build/bench"] as const;

program
  .command("drawings", { isDefault: true })
  .description("accuracy, speed and memory of `kekulens recognize`")
  .argument(...DATA)
  .option(...OUT)
  .option("--sets <names...>", "which sets to read; all by default")
  .option("--limit <count>", "read only this many images of each set, evenly spaced", Number, Infinity)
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

program
  .command("robustness")
  .description("accuracy on distorted drawings, on variables' labels and on large hand drawings")
  .argument(...DATA)
  .option("--limit <count>", "how many USPTO images to distort", Number, 500)
  .action(benchRobustness);

program
  .command("peers")
  .description("speed and accuracy beside OSRA, MolVec and ChemicalTagger")
  .argument(...DATA)
  .option("--sets <names...>", "drawings, pages or text; all by default")
  .option("--osra <count>", "how many of the 1,000 drawings to give to OSRA", Number, 1000)
  .action(benchPeers);

program
  .command("interfaces")
  .description("each feature through each interface, cold and warm, at the usual size and at ten times that")
  .argument(...DATA)
  .option("--python <program>", "a Python that has the wheel installed")
  .option("--features <names...>", "all by default")
  .action(benchInterfaces);

program
  .command("endurance")
  .description("the language server's memory during mixed work")
  .argument(...DATA)
  .option("--minutes <count>", "how long to work", Number, 60)
  .action(benchEndurance);

await program.parseAsync();
