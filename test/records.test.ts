import { createServer } from "node:http";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createEngine, extract } from "../dist/index.js";
import { file, folder, lines, run, textOf } from "./command";
import { grid, pdfOf } from "./pdfs";

const engine = createEngine();
afterAll(() => engine.dispose());

const compoundsIn = async (content, name = "note.md") =>
  (await extract(engine, join(folder, file(name, content)))).compounds;
const valuesIn = async (...given) =>
  (await compoundsIn(...given)).flatMap(({ names, labels, properties }) =>
    properties.map(({ type, value, unit }) =>
      `${names[0] ?? labels[0]}: ${type} ${value.join("-")} ${unit}`.trim(),
    ),
  );
const spectrumIn = async (text) => (await compoundsIn(`Benzamide: ${text}`))[0].spectra[0];

test("one line makes one record, whose value leads back to its text", async () => {
  const text = "Benzamide: mp 127–129 °C";
  const [
    {
      smiles,
      properties: [{ type, value, start, end }],
    },
    ...others
  ] = await compoundsIn(text);
  expect([smiles, type, value, others]).toEqual(["NC(=O)c1ccccc1", "meltingPoint", [127, 129], []]);
  expect(text.slice(start, end)).toContain("127–129 °C");
});

test.each([
  ["m.p. 122~124 °C", "meltingPoint 122-124 °C"],
  ["mp (EtOAc) 243.9 °C", "meltingPoint 243.9 °C"],
  ["mp 400.15 K", "meltingPoint 127 °C"],
  ["mp 127,5 °C", "meltingPoint 127.5 °C"],
])("%s", async (text, value) =>
  expect(await valuesIn(`Benzamide: ${text}.`)).toEqual([`Benzamide: ${value}`]),
);

describe("spectra", () => {
  test("¹H NMR, with each signal whole", async () => {
    expect(
      await spectrumIn("1H NMR (400 MHz, CDCl3) δ 7.4 (4H, m), 7.2 (br s, 1H, NH), 2.2 (d, J = 7.1 Hz, 3H)."),
    ).toMatchObject({
      type: "1H NMR",
      solvent: "CDCl3",
      frequency: 400,
      peaks: [
        { value: [7.4], count: 4, multiplicity: "m" },
        { value: [7.2], count: 1, assignment: "NH" },
        { value: [2.2], count: 3, coupling: [7.1] },
      ],
    });
  });
  test.each([
    "HRMS (ESI) calcd for C7H8NO [M+H]+ 122.0600, found 122.0603.",
    "HRMS: found 122.0603; C7H8NO requires 122.0600.",
  ])("%s", async (text) =>
    expect(await spectrumIn(text)).toMatchObject({ type: "HRMS", calculated: 122.06, found: 122.0603 }),
  );
  test("νmax alone is IR", async () =>
    expect(await spectrumIn("νmax 3360, 1655 cm-1.")).toMatchObject({
      type: "IR",
      peaks: [{ value: [3360] }, { value: [1655] }],
    }));
  test("general conditions apply", async () => {
    const [{ spectra }] = (
      await compoundsIn("NMR spectra were recorded in CDCl3.\n\n## Benzamide (1)\n\n1H NMR δ 7.8 (m, 2H).")
    ).filter(({ labels }) => labels.length);
    expect(spectra[0].solvent).toBe("CDCl3");
  });
});

test("a value whose compound is unclear is given to none", async () => {
  const values = await valuesIn("The morpholine analogue had Ki = 12 nM (haloperidol: 2 nM).");
  expect(values.filter((value) => /^morpholine:|^haloperidol: Ki 12/i.test(value))).toEqual([]);
  expect(values.join()).toContain("Ki 12 nM");
});

describe("one table in each format", () => {
  const ROWS = [
    ["Compound", "Boiling point (°C)"],
    ["anisole", "154"],
    ["2-chloropyridine", "170"],
  ];
  const marked = (row, cell, inner = (text) => text) =>
    ROWS.map(
      (cells) => `<${row}>${cells.map((text) => `<${cell}>${inner(text)}</${cell}>`).join("")}</${row}>`,
    ).join("");
  const cals = `<tgroup cols="2"><tbody>${marked("row", "entry")}</tbody></tgroup>`;
  test.each(
    Object.entries({
      "a.md": () =>
        ROWS.map((row) => `| ${row.join(" | ")} |`)
          .toSpliced(1, 0, "|---|---|")
          .join("\n"),
      "windows.md": () =>
        ROWS.map((row) => `| ${row.join(" | ")} |`)
          .toSpliced(1, 0, "| --- | --: |")
          .join(" \r\n"),
      "a.html": () => `<html><body><script>var mp = "mp 12 °C"</script><table>${marked("tr", "td")}</table>`,
      "jats.xml": () =>
        `<article><body><table-wrap><table>${marked("tr", "td")}</table></table-wrap></body></article>`,
      "uspto.xml": () =>
        `<us-patent-grant><description><tables><table>${cals}</table></tables></description></us-patent-grant>`,
      "a.docx": () =>
        zipSync({
          "word/document.xml": strToU8(
            `<w:document><w:body><w:tbl>${marked("w:tr", "w:tc", (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`)}</w:tbl></w:body></w:document>`,
          ),
        }),
      "a.pdf": () =>
        pdfOf((page) => {
          page.text("Table 1. Boiling points.", 100, 80);
          ROWS.forEach((cells, row) =>
            cells.forEach((text, column) => page.text(text, 100 + 120 * column, 100 + 14 * row)),
          );
        }),
    }),
  )("%s", async (name, make) =>
    expect(await valuesIn(await make(), name)).toEqual([
      "anisole: boilingPoint 154 °C",
      "2-chloropyridine: boilingPoint 170 °C",
    ]),
  );
});

test("a spanning header gives the target, and a limit stays as written", async () => {
  const html =
    '<table><tr><th rowspan="2">Compd</th><th colspan="2">IC<sub>50</sub> (µM)</th></tr><tr><th>EGFR</th><th>HER2</th></tr><tr><td><b>4a</b></td><td>0.12 ± 0.01</td><td>&gt;10</td></tr></table>';
  expect(await compoundsIn(html, "assay.html")).toMatchObject([
    {
      labels: ["4a"],
      properties: [
        { type: "IC50", target: "EGFR", value: [0.12], uncertainty: 0.01 },
        { target: "HER2", relation: ">", text: ">10" },
      ],
    },
  ]);
});

test("in a PDF, a heading stands over all its targets, and a space may part the thousands", async () => {
  const rows = [
    ["", "IC50 (nM)"],
    ["Cpd", "EGFR", "HER2", "ABL"],
    ["4a", "12 ± 1", "15 244", "3"],
    ["4b", "1", "2", "3"],
    ["4c", "1", "2", "3"],
  ];
  const pdf = await pdfOf((page) => {
    page.text("Table 1. Activities.", 100, 80);
    rows.forEach((cells, row) =>
      cells.forEach((text, column) => page.text(text, 100 + 90 * column, 260 + 14 * row)),
    );
  });
  const [{ properties }] = await compoundsIn(pdf, "assay.pdf");
  expect(properties.map(({ target, value }) => `${target} ${value}`)).toEqual([
    "EGFR 12",
    "HER2 15244",
    "ABL 3",
  ]);
});

test("a drawing joins the text that has its label", async () => {
  const pdf = await pdfOf(grid, (page) =>
    page.text("Compound 4b was obtained as a white solid, mp 69-71 °C.", 100, 100),
  );
  const joined = (await compoundsIn(pdf, "paper.pdf")).find(({ labels }) => labels.includes("4b"));
  expect(joined).toMatchObject({
    smiles: "Nc1ccc(Cl)cc1",
    drawing: { page: 1 },
    properties: [{ type: "meltingPoint", page: 2 }],
  });
});

test("a property of the user's own is found in prose and in tables", async () => {
  file(
    "own/kekulens.json",
    JSON.stringify({ properties: [{ type: "flashPoint", cues: ["flash point"], units: ["°C"] }] }),
  );
  expect(
    await valuesIn(
      "Anisole has a flash point of 52 °C.\n\n| Compound | Flash point (°C) |\n|---|---|\n| toluene | 4 |\n",
      "own/note.md",
    ),
  ).toEqual(["Anisole: flashPoint 52 °C", "toluene: flashPoint 4 °C"]);
});

test("XML entities fetch nothing and do not multiply", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(requests++))).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await new Promise((ready) => server.once("listening", ready));
  const laughs = Array.from(
    { length: 12 },
    (_, depth) => `<!ENTITY e${depth + 1} "${`&e${depth};`.repeat(10)}">`,
  ).join("");
  const doctype = `<!DOCTYPE article [<!ENTITY far SYSTEM "http://127.0.0.1:${server.address().port}/"><!ENTITY e0 "ha">${laughs}]>`;
  expect(
    await valuesIn(
      `${doctype}<article><body><p>&far; &e12;</p><p>Benzamide: mp 127&ndash;129 &#176;C</p></body></article>`,
      "entities.xml",
    ),
  ).toEqual(["Benzamide: meltingPoint 127-129 °C"]);
  expect(requests).toBe(0);
});

test("reactions in a dataset are found by role and yield, and drawn as a graph", () => {
  run("extract", "examples/procedure.md", "--into", "made.kekulens.jsonl");
  const found = (filter) =>
    lines(run("export", "made.kekulens.jsonl", "--format", "jsonl", "--filter", filter)).map(
      ({ smiles }) => smiles,
    );
  expect([found("solvent:DCM yield>80"), found("solvent:DMF"), found("yield>90")]).toEqual([
    ["CC(=O)Nc1ccc(Br)cc1"],
    [],
    [],
  ]);
  expect(run("extract", "examples/procedure.md", "--format", "svg").stdout).toMatch(/^<svg.*85%/s);
  expect(textOf("made.kekulens.jsonl")).toContain('"path":"examples/procedure.md"');
});
