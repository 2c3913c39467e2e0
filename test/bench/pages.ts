import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page, Structure } from "../../core/src/engine";
import { areaOf, common, rectOf, type Box } from "../../core/src/page/rect";
import { runKekulens } from "./measure";
import { score } from "./score";

type Line = Structure & Pick<Page, "page"> & { source: string };
interface BoxedImage {
  file: string;
  label?: string;
  boxes: { x: number; y: number; w: number; h: number; kind: string }[];
}
interface LabelledPage {
  file: string;
  page: number;
  structures: { box: Box; label: string | null; smiles: string | null; stereo: boolean }[];
}
type Bench = (folder: (...path: string[]) => string, note: (...facts: unknown[]) => void) => Promise<object>;

const share = (part: number, whole: number): number => Number((part / whole).toFixed(3));
const parseLines = <T>(text: string): T[] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as T);
const readLines = async <T>(path: string): Promise<T[]> => parseLines<T>(await readFile(path, "utf8"));
const run = async (verb: string, ...args: string[]): Promise<Line[]> =>
  parseLines((await runKekulens([verb, "--format", "jsonl", ...args])).output);
const area = (box: Box): number => areaOf(rectOf(box));
const shared = (a: Box, b: Box): number => areaOf(common(rectOf(a), rectOf(b)));
const overlapsByHalf = (a: Box, b: Box): boolean => shared(a, b) >= 0.5 * (area(a) + area(b) - shared(a, b));
const boxesOf = ({ boxes }: BoxedImage, wanted: string): { box: Box }[] =>
  boxes.filter(({ kind }) => kind === wanted).map(({ x, y, w, h }) => ({ box: [x, y, w, h] }));

/** For each true box, the found one that matches it. None matches twice. */
function match(
  truth: readonly { box: Box }[],
  found: readonly Line[],
  agree: (a: Box, b: Box) => boolean,
): (Line | undefined)[] {
  const free = new Set(found);
  return truth.map(({ box }) =>
    [...free]
      .sort((a, b) => shared(box, b.box) - shared(box, a.box))
      .find((line) => agree(box, line.box) && free.delete(line)),
  );
}

const BENCHES: Record<string, Bench> = {
  async pages(folder, note) {
    const pages = await readLines<LabelledPage>(folder("pages/truth.jsonl"));
    const total = {
      found: 0,
      wanted: 0,
      right: 0,
      withSmiles: 0,
      exact: 0,
      labelled: 0,
      rightLabels: 0,
      rightOrAbsent: 0,
    };
    for (const file of new Set(pages.map((page) => page.file))) {
      const labelled = pages.filter((page) => page.file === file);
      const lines = await run(
        "recognize",
        "--pages",
        labelled.map(({ page }) => page).join(),
        folder("pages/pdfs", file),
      );
      for (const { page, structures } of labelled) {
        const found = lines.filter((line) => line.page === page);
        const matches = match(structures, found, overlapsByHalf);
        total.found += found.length;
        for (const line of found)
          if (!matches.includes(line)) note(file, page, "extra", line.box, line.smiles, line.confidence);
        for (const [index, { box, label, smiles, stereo }] of structures.entries()) {
          const line = matches[index];
          const isExact = !!line && !!smiles && score([line.smiles], smiles, stereo).isExact;
          const plain = (text: string | null): string => text?.replace(/\s/g, "").toLowerCase() ?? "";
          const isLabelRight = !!line && plain(line.label) === plain(label);
          const counts = {
            wanted: true,
            right: line,
            withSmiles: smiles,
            exact: isExact,
            labelled: label,
            rightLabels: label && isLabelRight,
            rightOrAbsent: isLabelRight,
          };
          for (const [name, holds] of Object.entries(counts))
            total[name as keyof typeof counts] += Number(!!holds);
          if (!line) note(file, page, "missed", box, smiles);
          else if (smiles && !isExact) note(file, page, "misread", box, smiles, line.smiles, line.confidence);
          if (line && !isLabelRight) note(file, page, "label", box, label, line.label);
        }
      }
    }
    return {
      precision: share(total.right, total.found),
      recall: share(total.right, total.wanted),
      "found and exact": share(total.exact, total.withSmiles),
      "printed labels right": share(total.rightLabels, total.labelled),
      "right label or rightly none": share(total.rightOrAbsent, total.wanted),
    };
  },

  async "patent-page-boxes"(folder) {
    const lines = await run("recognize", folder("patent-page-boxes/images"));
    const truth = (await readLines<BoxedImage>(folder("patent-page-boxes/boxes.jsonl"))).map(
      (page) =>
        [
          boxesOf(page, "structure"),
          lines.filter(({ source }) => source === folder("patent-page-boxes", page.file)),
        ] as const,
    );
    const scores = (agree: (a: Box, b: Box) => boolean): string => {
      const matches = truth.flatMap(([boxes, found]) => match(boxes, found, agree));
      return [lines.length, matches.length]
        .map((whole) => share(matches.filter(Boolean).length, whole))
        .join(", ");
    };
    // The true boxes are loose and often take in the label.
    return {
      "precision, recall at IoU 0.5": scores(overlapsByHalf),
      "precision, recall when 80% inside": scores((loose, tight) => shared(loose, tight) > 0.8 * area(tight)),
    };
  },

  async figures(folder, note) {
    const sources = new Set((await run("recognize", folder("figures/images"))).map(({ source }) => source));
    const figures = (await readLines<BoxedImage>(folder("figures/truth.jsonl"))).map(({ file, label }) => ({
      file,
      isChemical: label !== "non-chemical",
      gave: sources.has(folder("figures", file)),
    }));
    for (const { file, isChemical, gave } of figures)
      if (isChemical !== gave) note(file, gave ? "extra" : "missed");
    const right = (kind: boolean): number =>
      share(
        figures.filter(({ isChemical, gave }) => isChemical === kind && gave === kind).length,
        figures.filter(({ isChemical }) => isChemical === kind).length,
      );
    return { "nothing without a structure": right(false), "something with one": right(true) };
  },

  async panels(folder, note) {
    const lines = await run("panels", folder("panels/images"));
    const counts = (await readLines<BoxedImage>(folder("panels/truth.jsonl"))).map((figure) => {
      const [wanted, found] = [
        boxesOf(figure, "panel"),
        lines.filter(({ source }) => source === folder("panels", figure.file)),
      ];
      const right = match(wanted, found, (a, b) => shared(a, b) > 0.66 * Math.max(area(a), area(b))).filter(
        Boolean,
      ).length;
      if (right < Math.max(wanted.length, found.length))
        note(figure.file, `${right} right of ${found.length} found and ${wanted.length} wanted`);
      return {
        right,
        wanted: wanted.length,
        found: found.length,
        accuracy: right / Math.max(wanted.length, found.length),
      };
    });
    const sum = (name: keyof (typeof counts)[number]): number =>
      counts.reduce((total, count) => total + count[name], 0);
    return {
      accuracy: share(sum("accuracy"), counts.length),
      precision: share(sum("right"), sum("found")),
      recall: share(sum("right"), sum("wanted")),
    };
  },

  async speed(folder) {
    const { getDocument } = await import("pdfjs-dist/legacy/build/pdf.mjs");
    const files = (await readdir(folder("pages/pdfs"))).map((name) => folder("pages/pdfs", name));
    let pages = 0;
    for (const file of files)
      pages += (await getDocument({ data: new Uint8Array(await readFile(file)), verbosity: 0 }).promise)
        .numPages;
    const { seconds, peakMegabytes } = await runKekulens(["recognize", "--format", "jsonl", ...files]);
    const firstPages = [];
    for (const file of files)
      firstPages.push((await runKekulens(["recognize", "--pages", "1", file])).seconds);
    firstPages.sort((a, b) => a - b);
    return {
      pages,
      "seconds a page": share(seconds, pages),
      "peak MB": Math.round(peakMegabytes),
      "first page, median s": share(firstPages[files.length >> 1], 1),
      "first page, slowest s": share(firstPages[files.length - 1], 1),
    };
  },
};

export async function benchPages(
  data: string,
  { sets = Object.keys(BENCHES), out }: { sets?: string[]; out: string },
): Promise<void> {
  const mistakes: string[] = [];
  for (const set of sets)
    console.table({
      [set]: await BENCHES[set](
        (...path) => join(data, "eval", ...path),
        (...facts) => mistakes.push([set, ...facts].map(String).join("\t")),
      ),
    });
  await mkdir(out, { recursive: true });
  await writeFile(join(out, "page-mistakes.tsv"), mistakes.join("\n"));
  console.log(`Mistakes: ${join(out, "page-mistakes.tsv")}`);
}
