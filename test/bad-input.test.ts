import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { addToDataset, check, createEngine, extract, name, resolve } from "../dist/index.js";
import { CLI, file, folder, runWith } from "./command";
import { grid, pdfOf, scanOf } from "./pdfs";

const engine = createEngine();
afterAll(() => engine.dispose());

const PIECES = [
  ..."()[]{}<>|*_`\\\"',;:.-–=+%°±δ#&\n\t🧪",
  ...`benzamide 4a **4b** 1H NMR 13C δ 7.21 (m, 4H) J=7 Hz HRMS calcd found C8H8BrNO [M+H]+ mp °C IC50 μM yield
    1.72 g mmol equiv was added stirred to give Anal. C1CC c1ccccc1 ethyl 2,4-di chloro (S)- yl oxy HCl · |---| \`\`\`smiles
    <p> </p> <table> <tr> <td> <td\u00a0rowspan="9"> <th> </table> <sub> <sup> <entry> <row> &amp; <!-- SMILES $$$$ M\u00a0\u00a0END`.split(
    /[ \n]+/,
  ),
].map((piece) => piece.replaceAll("\u00a0", " "));
const jumble = (most) =>
  fc
    .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom("", " ", " ", "\n\n")), {
      maxLength: most,
      size: "max",
    })
    .map((parts) => parts.flat().join(""));

test.each(["md", "txt", "html", "xml"])(
  "any .%s file gives records and findings that lie within it",
  (extension) =>
    fc.assert(
      fc.asyncProperty(jumble(80), async (text) => {
        const path = join(folder, file(`jumble.${extension}`, text));
        const { compounds } = await extract(engine, path);
        const spans = [
          ...compounds.flatMap((compound) => [compound, ...compound.properties, ...compound.spectra]),
          ...(await check(engine, path)),
        ];
        expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual(
          [],
        );
      }),
      { seed: 1, numRuns: 100 },
    ),
);

test.each(["csv", "smi", "sdf"])("any .%s file is imported, or refused in words", (extension) => {
  let count = 0;
  return fc.assert(
    fc.asyncProperty(jumble(40), async (text) => {
      const path = join(folder, file(`jumble.${extension}`, `SMILES,ID\n${text}`));
      const { problems } = await addToDataset(
        engine,
        join(folder, `${extension}${count++}.kekulens.jsonl`),
        "import",
        [path],
      );
      expect(problems.join()).not.toMatch(/undefined|not a function|is not iterable/);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("any text is answered as a name and as a SMILES", async () => {
  const texts = fc.sample(jumble(6), { seed: 1, numRuns: 400 });
  expect([(await resolve(texts)).length, (await name(texts)).length]).toEqual([400, 400]);
});

test("a damaged picture is read or refused, and the engine goes on", async () => {
  const picture = readFileSync("examples/caffeine.png");
  const damaged = fc
    .sample(fc.nat(picture.length - 1), { seed: 1, numRuns: 12 })
    .map((at) => Buffer.from(picture).fill(at % 251, at, Math.min(picture.length, at + 4)));
  const outcomes = [];
  for await (const { error, result } of engine.recognizeAll([...damaged, picture]))
    outcomes.push(error?.message ?? result.structures.length);
  expect([outcomes.filter((outcome) => !/^\d+$|damaged|not a PDF/.test(outcome)), outcomes.at(-1)]).toEqual([
    [],
    1,
  ]);
});

test("deep nesting is read or refused, under a memory cap", () => {
  const files = [
    file("deep.html", `${"<div><b>".repeat(50_000)}Benzamide: mp 127 °C`),
    file("deep.md", `${"> ".repeat(20_000)}x\n\n${"(".repeat(50_000)}\n\nBenzamide: mp 127 °C`),
  ];
  const { stdout, stderr } = runWith(
    { env: { ...process.env, NODE_OPTIONS: "--max-old-space-size=300" } },
    "extract",
    ...files,
  );
  expect([stderr, stdout.match(/meltingPoint/g).length]).toEqual([
    "deep.html: its elements nest more than 500 deep\n",
    1,
  ]);
});

test.runIf(process.platform === "linux")("no process of ours opens a network connection", async () => {
  /** The calls, by a program and all its children, that make an Internet socket. */
  function socketsOf(...args) {
    const { status } = spawnSync(
      "strace",
      ["--follow-forks", "--seccomp-bpf", "--trace=socket", "--output=calls.txt", process.execPath, ...args],
      { cwd: folder },
    );
    expect(status).toBe(0);
    return readFileSync(join(folder, "calls.txt"), "utf8").match(/AF_INET/g) ?? [];
  }
  expect(
    socketsOf("-e", 'const s = require("net").createServer().listen(0, "127.0.0.1", () => s.close())'),
  ).not.toEqual([]);
  const pdf = await pdfOf(grid);
  const linked = file("linked.md", "Caffeine (1): mp 235 °C ![1](http://127.0.0.1:9/a.png)");
  expect(
    socketsOf(
      CLI,
      "extract",
      file("a.pdf", pdf),
      file("scan.png", await scanOf(pdf)),
      linked,
      "examples/procedure.md",
    ),
  ).toEqual([]);
});
