import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PDFDocument } from "pdf-lib";
import { evaluate, evenlySpaced, readTruth } from "./drawings";
import { inFolder, runOnTexts, share, timed } from "./measure";
import { runJavaPeer } from "./peers";
import { kekulens, molvec, osra } from "./recognisers";
import { readRecords } from "./text-sets";

const SHARES = { uspto: 400, uob: 400, clef: 100, jpo: 100 };

/** OSRA starts afresh for each file, so its speed on some of them is its speed on all. */
async function drawings(data: string, forOsra: number): Promise<object> {
  const sets = await Promise.all(
    Object.entries(SHARES).map(async ([set, count]) => evenlySpaced(await readTruth(data, set), count)),
  );
  const some = evenlySpaced(sets.flat(), forOsra);
  return {
    Kekulens: (await evaluate(kekulens, sets.flat())).row,
    MolVec: (await evaluate(molvec, sets.flat())).row,
    OSRA: (await evaluate(osra, some)).row,
  };
}

/** The second page of each PDF, as a file of its own. */
function pages(data: string): Promise<object> {
  return inFolder(async (folder) => {
    const files: string[] = [];
    for (const name of await readdir(join(data, "eval/pages/pdfs"))) {
      const whole = await PDFDocument.load(await readFile(join(data, "eval/pages/pdfs", name)), {
        ignoreEncryption: true,
      });
      if (whole.getPageCount() < 2) continue;
      const part = await PDFDocument.create();
      part.addPage((await part.copyPages(whole, [1]))[0]);
      files.push(join(folder, name));
      await writeFile(join(folder, name), await part.save());
    }
    const row = async (read: typeof osra): Promise<object> => ({
      pages: files.length,
      "seconds a page": share(await timed(() => read(files)), 1000 * files.length),
    });
    return { Kekulens: await row(kekulens), OSRA: await row(osra) };
  });
}

async function text(data: string): Promise<object> {
  const texts = (await readRecords(data, "ord-uspto.jsonl.gz", "train"))
    .slice(0, 1500)
    .map((record) => record.text.replace(/\s+/g, " "));
  const characters = texts.join("").length;
  const row = ({ seconds, peakMegabytes }: { seconds: number; peakMegabytes: number }): object => ({
    characters,
    "characters/s": Math.round(characters / seconds),
    "peak MB": Math.round(peakMegabytes),
  });
  const procedures = await readRecords(data, "procedures.jsonl");
  const theirs = (
    await runJavaPeer(
      "chemicaltagger",
      procedures.map((record) => record.text.replace(/\s+/g, " ")),
    )
  ).lines;
  const ours = (
    await runOnTexts<{ actions: { type: string }[] }>(
      "tag",
      procedures.map((record) => record.text),
    )
  ).results;
  /** ChemicalTagger gives no offsets, so each procedure's actions are compared as a bag of types. */
  function actionF1(found: string[][]): number {
    let right = 0;
    for (const [index, { actions }] of procedures.entries()) {
      const left = [...found[index]];
      for (const { type } of actions)
        right += left.includes(type) ? left.splice(left.indexOf(type), 1).length : 0;
    }
    return share(2 * right, found.flat().length + procedures.flatMap(({ actions }) => actions).length);
  }
  return {
    Kekulens: {
      ...row(await runOnTexts("tag", texts)),
      "action F1": actionF1(ours.map(([{ actions }]) => actions.map(({ type }) => type))),
    },
    ChemicalTagger: {
      ...row(await runJavaPeer("chemicaltagger", texts)),
      "action F1": actionF1(theirs.map((xml) => xml.match(/(?<=<ActionPhrase type=")\w+/g) ?? [])),
    },
  };
}

export async function benchPeers(
  data: string,
  { osra: count, sets = ["drawings", "pages", "text"] }: { osra: number; sets?: string[] },
): Promise<void> {
  if (sets.includes("drawings")) console.table(await drawings(data, count));
  if (sets.includes("pages")) console.table(await pages(data));
  if (sets.includes("text")) console.table(await text(data));
}
