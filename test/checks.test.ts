import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { check, createEngine } from "../dist/index.js";
import { file, folder, lines, run } from "./command";

const engine = createEngine();
afterAll(() => engine.dispose());

const findingsIn = (text) => check(engine, join(folder, file("note.md", text)));
const adding = (what) =>
  `To a stirred solution of ${what} in THF (10 mL) was added water. The mixture was stirred for 2 h and concentrated.`;
const making = (amounts, data = "") =>
  `4-Bromoaniline (1.72 g, 10.0 mmol) was dissolved in THF (20 mL) and acetic anhydride (1.23 g, 12.0 mmol) was added. The mixture was stirred for 2 h and concentrated to give N-(4-bromophenyl)acetamide (${amounts}) as a white solid. ${data}`;
const analysed = (data) => making("1.82 g, 85%", data);

test.each([
  [adding("4-bromoaniline (1.72 g, 12.0 mmol)"), "moles", "10.0"],
  [adding("benzylamine hydrochloride (144 mg, 1.34 mmol)"), "moles", "1.00"],
  [adding("n-BuLi (2.0 mL, 1.6 M, 4.2 mmol)"), "moles", "3.2"],
  [
    adding("aniline (93 mg, 1.0 mmol, 1.0 equiv) and pyridine (237 mg, 3.0 mmol, 2.0 equiv)"),
    "equivalents",
    "3.0",
  ],
  [making("1.82 g, 95%"), "yield", "85"],
  ["HRMS (ESI) Calcd for C21H30O2Na [M+Na]+, 327.2138; found 337.2140.", "hrms", "337.2138"],
  [analysed("HRMS (ESI) [M+H]+ calcd 212.9789, found 213.9860."), "hrms", "213.9862"],
  [analysed("[M+H]+ calcd 212.9789."), "hrms", "213.9862"],
  [
    analysed("Anal. Calcd for C8H8BrNO: C, 48.49; H, 3.77; N, 6.54. Found: C, 44.80; H, 3.70; N, 6.50."),
    "elemental-analysis",
    "44.89",
  ],
])("%s", async (text, rule, right) => {
  const [finding, ...others] = await findingsIn(text);
  expect([finding, others]).toMatchObject([{ rule, message: expect.stringContaining(right) }, []]);
  const { start, end, text: mended } = finding.fixes[0];
  expect(await findingsIn(text.slice(0, start) + mended + text.slice(end))).toEqual([]);
});

test.each([
  [
    analysed("1H NMR (400 MHz, CDCl3) δ 7.42 (m, 4H), 7.30 (br s, 1H), 3.10 (q, 2H), 2.17 (s, 3H)."),
    "nmr-signals",
  ],
  ["```smiles\nC1CC\n```\n", "invalid-smiles"],
  ["The amine is C[C@H](N)c1ccccc1 here.", "bare-smiles"],
  ["**4a** is `Oc1ccccc1`.\n\n## 4-Chloroaniline (4a)\n\nIt is a solid.", "name-and-structure"],
])("%s", async (text, rule) => expect(await findingsIn(text)).toMatchObject([{ rule }]));

test.each([
  adding("benzylamine hydrochloride (144 mg, 1.00 mmol)"),
  adding("NaH (60% in oil, 40 mg, 1.0 mmol)"),
  adding("LiOH·H2O (84 mg, 2.0 mmol)"),
  adding("sodium sulfide hydrate (521 mg, 2.17 mmol)"),
  adding("phenylboric acid (122 mg, 1.00 mmol)"),
  adding("lactic acid, benzyl ester (180 mg, 1.00 mmol)"),
  adding("aniline (0.1 g, 1 mmol)"),
  adding("the crude amine (1.72 g, 12.0 mmol)"),
  analysed("1H NMR (400 MHz, CDCl3) δ 7.42 (m, 4H), 2.17 (s, 3H)."),
  "Phenylacetylene (204 mg, 2.0 mmol) was stirred with CuCl (10 mg) in DMSO (2 mL) for 6 h and purified by chromatography to give 1,4-diphenylbuta-1,3-diyne (162 mg, 0.80 mmol, 80%).",
])("nothing is wrong with %s", async (text) => expect(await findingsIn(text)).toEqual([]));

test("the command fails when there is a finding, and points at it", () => {
  const text = `# Run 1\r\n\r\n${adding("4-bromoaniline (1.72 g, 12.0 mmol)")}`;
  const result = run("check", "--format", "jsonl", file("slip.md", text));
  const [{ start, end, line }] = lines(result);
  expect([result.status, line, text.slice(start, end)]).toEqual([1, 3, expect.stringContaining("12.0")]);
  expect(run("check", "examples/procedure.md")).toMatchObject({ status: 0, stdout: "" });
});

test("a finding that was dismissed in format version 1 stays dismissed after an edit", () => {
  const annotation = {
    kind: "dismissal",
    rule: "moles",
    text: "12.0 mmol",
    before: "4-bromoaniline (1.72 g, ",
    after: ") in THF",
    start: 49,
    occurrences: 1,
  };
  file("known.md.kekulens.json", JSON.stringify({ version: 1, annotations: [annotation] }));
  expect(
    run("check", file("known.md", `A new first line.\n\n${adding("4-bromoaniline (1.72 g, 12.0 mmol)")}`)),
  ).toMatchObject({ status: 0, stdout: "" });
});
