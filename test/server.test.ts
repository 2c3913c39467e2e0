import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CancellationTokenSource, ProgressType } from "vscode-languageserver/node";
import { startServer } from "./bench/client";
import { childrenOf } from "./bench/measure";

const { connection, open, stop, pid } = await startServer(resolve("dist/server.js"));
afterAll(stop);

const EXAMPLE = readFileSync("examples/procedure.md", "utf8");
const EVERYTHING = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };
const ask = (method, params, ...cancellation) => connection.sendRequest(method, params, ...cancellation);
let documents = 0;

async function opened(text, languageId = "markdown", extension = "md") {
  const uri = `file:///${documents++}.${extension}`;
  await open(uri, languageId, text);
  return uri;
}

/** The text under each lens, with the lens's title. */
async function lenses(text, ...kind) {
  const found = await ask("textDocument/codeLens", { textDocument: { uri: await opened(text, ...kind) } });
  const resolved = await Promise.all(
    found.map((lens) => (lens.command ? lens : ask("codeLens/resolve", lens))),
  );
  return resolved
    .filter(({ command }) => command.title !== "Edit")
    .map(
      ({ range: { start, end }, command }) =>
        `${text.split("\n")[start.line].slice(start.character, end.character)} = ${command.title}`,
    );
}

describe("SMILES are found", () => {
  test("in fences, inline code, tags and table cells", async () => {
    const text =
      "```smiles\nCCO ethanol\nC1CC\n```\n\n`c1ccccc1` and <smiles>O</smiles>\n\n| id | SMILES |\n|---|---|\n| NO | CN |\n| 2 | CCO>>CC=O |\n";
    expect(await lenses(text)).toEqual([
      "CCO = C₂H₆O · 46.07 g/mol",
      "C1CC = Not a valid SMILES",
      "c1ccccc1 = C₆H₆ · 78.11 g/mol",
      "O = H₂O · 18.02 g/mol",
      "CN = CH₅N · 31.06 g/mol",
      "CCO>>CC=O = C₂H₆O → C₂H₄O",
    ]);
  });

  test("not in words that happen to parse", async () => {
    expect(
      await lenses(
        "`NO`, `CNS`, `SOP`, `BOP`, `I`, `cos(c)`, `c=s`, `[C]ontinue` and CO(2).\n\n| a |\n|---|\n| CNS |\n",
      ),
    ).toEqual([]);
  });

  test("in CSV files with any separator", async () => {
    expect(await lenses('name,smiles\r\n"2,4-D ""acid""",CO\r\n', "plaintext", "csv")).toEqual([
      "CO = CH₄O · 32.04 g/mol",
    ]);
    expect(await lenses("\ufeffSMILES;IC50\nCO;1,5\n", "plaintext", "csv")).toEqual([
      "CO = CH₄O · 32.04 g/mol",
    ]);
  });

  test("in Python strings, but not in comments", async () => {
    const code = 'smi = "CN"  # "c1ccccc1"\nmols = ["C/C=C\\\\C", "CNS", "data.csv"]';
    expect(await lenses(code, "python", "py")).toEqual([
      "CN = CH₅N · 31.06 g/mol",
      "C/C=C\\\\C = C₄H₈ · 56.11 g/mol",
    ]);
  });
});

test("E and Z are drawn differently, and charges are drawn", async () => {
  const draw = async (smiles) => (await ask("kekulens/draw", { smiles, isDeclared: true })).svg;
  expect(await draw("C/C=C(/C)C(=O)O")).not.toBe(await draw("C/C=C(\\C)C(=O)O"));
  const glyphs = (svg) => svg.match(/<path class='atom-/g).length;
  expect(glyphs(await draw("[C-]#[O+]"))).toBe(4);
  expect(await ask("kekulens/draw", { smiles: "CNS", isDeclared: false })).toBeNull();
});

test("the reagent table counts equivalents, works out a solution's millimoles and escapes names", async () => {
  const uri = await opened(
    "To imidazo[1,2-a]pyridine (236 mg, 2.0 mmol) in THF (5 mL) was added n-BuLi (1.5 mL, 1.6 M), then MeI (2 equiv). The mixture was quenched with water.",
  );
  const { markdown } = await ask("kekulens/reagentTable", { uri, position: EVERYTHING.start });
  expect(markdown.split("\n").slice(2)).toEqual([
    "| imidazo\\[1,2-a\\]pyridine | reactant | 118.14 | 236 mg | 2 | 1 |",
    "| THF | solvent | 72.11 | 5 mL |  |  |",
    "| n-BuLi | reagent | 64.06 | 1.5 mL, 1.6 M | 2.4 | 1.2 |",
    "| MeI | reactant | 141.94 |  | 4 | 2 |",
  ]);
});

test("after any edits, a document is marked as if it had just been opened", async () => {
  const edit = fc.record({
    line: fc.nat(24),
    character: fc.nat(60),
    length: fc.nat(12),
    text: fc.constantFrom("", "\n\n", "```", " toluene ", "**", "\r\n", "| ", "- ", "🧪"),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 5 }), async (edits) => {
      const [uri, mirror] = [await opened(EXAMPLE), TextDocument.create("", "", 1, EXAMPLE)];
      let edited;
      for (const [index, { line, character, length, text }] of edits.entries()) {
        const contentChanges = [
          { range: { start: { line, character }, end: { line, character: character + length } }, text },
        ];
        TextDocument.update(mirror, contentChanges, index + 2);
        await connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: index + 2 },
          contentChanges,
        });
        edited = await ask("kekulens/highlights", { uri, range: EVERYTHING });
      }
      expect(edited).toEqual(
        await ask("kekulens/highlights", { uri: await opened(mirror.getText()), range: EVERYTHING }),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

describe("recognition", () => {
  const images = Array(30).fill({ name: "caffeine", path: resolve("examples/caffeine.png") });

  test.runIf(process.platform === "linux")("loses nothing when its process is killed", async () => {
    const results = [];
    connection.onProgress(new ProgressType(), "killed", (result) => {
      if (results.push(result) === 2)
        for (const worker of childrenOf(pid)) process.kill(Number(worker), "SIGKILL");
    });
    await ask("kekulens/recognize", { images, token: "killed" });
    expect(results.map(({ structures }) => structures[0].inchiKey)).toEqual(
      Array(30).fill("RYYVLZVUVIJVGH-UHFFFAOYSA-N"),
    );
  });

  test("can be cancelled", async () => {
    const source = new CancellationTokenSource();
    connection.onProgress(new ProgressType(), "cancelled", () => source.cancel());
    await expect(
      ask("kekulens/recognize", { images, token: "cancelled" }, source.token),
    ).rejects.toMatchObject({ code: -32800 });
  });
});
