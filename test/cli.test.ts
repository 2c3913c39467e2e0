import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { Parser } from "n3";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { rdkit, withMol } from "../core/src/chem/rdkit";
import { file, folder, lines, run } from "./command";
import { canonical } from "./drawings";
import { grid, pdfOf, scheme, SIX } from "./pdfs";

const CAFFEINE = "Cn1c(=O)c2c(ncn2C)n(C)c1=O";

describe("recognize", () => {
  test("prints SMILES for people, and the device on standard error", () => {
    expect(run("recognize", "examples")).toMatchObject({
      status: 0,
      stderr: "Device: CPU\n",
      stdout: expect.stringContaining(`${CAFFEINE}\t`),
    });
  });

  test("prints the documented fields as JSON Lines", () => {
    const [line] = lines(run("recognize", "--format", "jsonl", "examples/caffeine.png"));
    expect(line).toMatchObject({
      source: "examples/caffeine.png",
      page: 1,
      smiles: CAFFEINE,
      inchiKey: "RYYVLZVUVIJVGH-UHFFFAOYSA-N",
      label: null,
      warnings: [],
    });
    expect([
      line.box.length,
      line.atoms.length,
      line.bonds.length,
      line.confidence > 0.8,
      line.molfile.includes("V2000"),
    ]).toEqual([4, 14, 15, true, true]);
  });

  test("takes finding nothing for a success", async () => {
    const blank = await sharp({ create: { width: 90, height: 90, channels: 3, background: "white" } })
      .png()
      .toBuffer();
    expect(run("recognize", file("blank.png", blank))).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("blank.png: no structure found"),
    });
  });

  test("names a bad file, reads the others and fails", () => {
    const { status, stdout, stderr } = run(
      "recognize",
      file("bad.png", "not a picture"),
      "examples/caffeine.png",
    );
    expect([status, stdout.includes(CAFFEINE)]).toEqual([1, true]);
    expect(stderr).toContain("bad.png: it is not a PDF, or a PNG");
  });

  test("reads chosen pages of a PDF, and puts a reaction with its product", async () => {
    const found = lines(
      run("recognize", "--format", "jsonl", "--pages", "2", file("paper.pdf", await pdfOf(grid, scheme))),
    );
    expect(found.map(({ page, reactions }) => [page, reactions.length])).toEqual([
      [2, 0],
      [2, 0],
      [2, 1],
    ]);
  });

  test("exports tables in which a file's name stays text", async () => {
    const name = file("=cmd.pdf", await pdfOf(grid));
    const [first] = parse(run("recognize", "--format", "csv", name).stdout, { columns: true });
    expect(first).toMatchObject({
      smiles: "Oc1ccccc1",
      label: "4a",
      source: "'=cmd.pdf",
      page: "1",
      figure: "Figure 2",
      kind: "compound",
    });
    expect(run("recognize", "--format", "smiles", name).stdout).toMatch(/^Oc1ccccc1\t4a\n/);
    const records = run("recognize", "--format", "sdf", name).stdout.split("$$$$\n").slice(0, -1);
    expect(records.map((record) => withMol(record, (mol) => mol.get_smiles()))).toEqual(SIX.map(canonical));
  });

  test("saves molfiles, pictures and reactions, and overwrites nothing", async () => {
    const name = file("scheme.pdf", await pdfOf(scheme));
    for (const count of [7, 14]) {
      run("recognize", "--save", "saved", name);
      expect(readdirSync(join(folder, "saved"))).toHaveLength(count);
    }
    const rxn = readFileSync(join(folder, "saved/scheme_p1_1.rxn"), "utf8");
    expect([rxn.split("\n").slice(3, 5), rdkit.get_rxn(rxn) !== null]).toEqual([
      ["pyridine, DCM; 0 °C, 2 h", "  2  1"],
      true,
    ]);
    expect(run("recognize", "saved/scheme_p1_3.png").stdout).toMatch(/^CC\(=O\)Nc1ccccc1\t/);
  });

  test("refuses pages that make no sense", () => {
    expect(run("recognize", "--pages", "3-1", "examples")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("2,5-7"),
    });
  });
});

test("panels gives one for a figure that is not compound", () => {
  expect(lines(run("panels", "--format", "jsonl", "examples/caffeine.png"))).toEqual([
    { source: "examples/caffeine.png", page: 1, box: expect.any(Array), label: null, figure: null },
  ]);
});

describe("tag", () => {
  const SENTENCE = "Aniline (0.93 g, 10 mmol) was dissolved in THF at 0 °C.";

  test("prints an outline for people", () => {
    expect(run("tag", "examples").stdout).toContain(
      "Add 0 °C → Stir 16 h, rt → Quench → Extract → Wash → Dry → Concentrate → Purify → Yield 85%",
    );
  });

  test("gives offsets into the file's own text, with CRLF and a byte order mark too", () => {
    const clean = readFileSync("examples/procedure.md", "utf8");
    const windows = clean.replaceAll("\n", "\r\n");
    const results = lines(
      run("tag", "--format", "jsonl", "examples/procedure.md", file("windows.md", `\ufeff${windows}`)),
    );
    const [first, second] = [clean, windows].map((text, index) =>
      [...results[index].entities, ...results[index].actions].map(({ type, role, start, end }) => [
        type,
        role,
        text.slice(start, end).replaceAll("\r", ""),
      ]),
    );
    expect(first).toContainEqual(["compound", "solvent", "CH₂Cl₂"]);
    expect(second).toEqual(first);
  });

  test("reads the Markdown cells of a notebook", () => {
    const cells = [
      { cell_type: "code", source: "toluene = 1" },
      { cell_type: "markdown", source: ["# Run 1\n", "\n", SENTENCE] },
    ];
    const [{ entities, actions }] = lines(
      run("tag", "--format", "jsonl", file("a.ipynb", JSON.stringify({ cells }))),
    );
    expect([entities[0], actions[0]]).toMatchObject([
      { cell: 1, start: 9, end: 16, text: "Aniline" },
      { cell: 1, type: "Dissolve" },
    ]);
  });

  test("writes a parse tree as XML", () => {
    const xml = run("tag", "--format", "xml", file("a&b.txt", SENTENCE)).stdout.replace(/>\s+</g, "><");
    expect(xml).toContain(
      '<Document source="a&amp;b.txt"><Sentence><ActionPhrase type="Dissolve"><NounPhrase><MOLECULE role="reactant"><OSCARCM><OSCAR-CM>Aniline</OSCAR-CM>',
    );
    expect(xml).toContain("<QUANTITY><MASS><CD>0.93</CD><NN-MASS>g</NN-MASS></MASS></QUANTITY>");
    expect(xml).toContain("<VerbPhrase><AUX>was</AUX><VB-DISSOLVE>dissolved</VB-DISSOLVE></VerbPhrase>");
    expect(xml).toContain("<TempPhrase><IN-AT>at</IN-AT>");
  });

  test("writes a reaction as CML", () => {
    const cml = run("tag", "--format", "cml", "examples/procedure.md").stdout.replace(/>\s+</g, "><");
    expect(cml).toContain(
      '<reactant role="reactant"><molecule><name>4-bromoaniline</name></molecule><amount units="unit:g" title="1.72 g">1.72</amount>',
    );
    expect(cml).toContain('<action type="Stir">');
  });

  test("writes Turtle that parses", () => {
    const quads = new Parser().parse(
      run(
        "tag",
        "--format",
        "turtle",
        file('x > "y".txt'.replace(/[>"]/g, process.platform === "win32" ? "" : "$&"), SENTENCE),
        "examples/procedure.md",
      ).stdout,
    );
    expect(quads.map(({ predicate, object }) => `${predicate.value} ${object.value}`)).toEqual(
      expect.arrayContaining([
        "urn:kekulens:text Aniline",
        "urn:kekulens:role solvent",
        "urn:kekulens:yield 85",
      ]),
    );
  });

  test("names each file that it cannot read and its cause, and reads the rest", () => {
    const files = [
      file("latin.txt", Buffer.from("at 0 °C", "latin1")),
      file("cut.ipynb", "{"),
      file("long.txt", "x".repeat(5_000_001)),
      "absent.md",
      file("good.txt", SENTENCE),
    ];
    const result = run("tag", "--format", "jsonl", ...files);
    expect([result.status, lines(result).map(({ source }) => source)]).toEqual([1, ["good.txt"]]);
    expect(result.stderr).toMatch(
      /latin.txt: it is not UTF-8.*\ncut.ipynb: the notebook is damaged.*\nlong.txt: the text is over the limit.*\nabsent.md: no such file/,
    );
  });
});
