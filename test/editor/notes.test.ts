import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "./browser";
import { CODE_SERVER } from "./code-server";
import { useVsCode } from "./workbench";
import { ANNOTATED } from "./workspace";

describe.skipIf(!CODE_SERVER)("names, labels, checks and corrections in VS Code", () => {
  let page, code, folder;
  useVsCode((started) => ({ page, code, folder } = started));

  const read = (name) => readFile(join(folder, name), "utf8").catch(() => "");
  const hover = () => page.locator(".monaco-hover:visible");
  const warnings = () => page.locator(".squiggly-warning").count();
  const row = (text) => page.locator(".pane-body .monaco-list-row", { hasText: text }).last();
  async function quickFix(words, title) {
    await code.find(words);
    await page.keyboard.press("Control+.");
    await page.locator(".action-widget").getByText(title).click({ force: true });
  }

  test("a hover draws a name and copies its SMILES and its systematic name", async () => {
    await code.open("slips.md");
    // VS Code does not ask again for a hover that came before the extension had started.
    await eventually(warnings).toBe(2);
    await code.find("boronic");
    await code.command("Show or Focus Hover");
    await eventually(() => hover().innerText()).toContain("C₆H₇BO₂ · 121.93 g/mol");
    expect(await hover().locator("img").count()).toBe(1);
    await code.screenshot("name hover");
    await hover().getByText("Copy SMILES").click();
    await eventually(code.clipboard).toBe("OB(O)c1ccccc1");
    await hover().getByText("Copy Name").click();
    await eventually(code.clipboard).toBe("phenylboronic acid");
  });

  test("a slip shows its sum, is fixed by a click, and can be dismissed for good", async () => {
    await code.open("slips.md");
    await eventually(warnings).toBe(2);
    await code.find("12.0 mmol");
    await code.command("Show or Focus Hover");
    await eventually(() => hover().innerText()).toContain(
      "1.72 g ÷ 172.03 g/mol = 10.0 mmol, not 12.0 mmol.",
    );
    await code.screenshot("finding");
    await page.keyboard.press("Escape");
    await quickFix("12.0 mmol", "Change 12.0 to 10.0");
    await eventually(code.text).toContain("1.72 g, 10.0 mmol");
    await eventually(warnings).toBe(1);
    await quickFix("2.00 mmol", "Dismiss this finding");
    await eventually(warnings).toBe(0);
    expect(JSON.parse(await read("slips.md.kekulens.json")).annotations).toMatchObject([
      { kind: "dismissal", rule: "moles" },
    ]);
  });

  test("a label is followed to its definition, and renamed where it is no number", async () => {
    await code.open("slips.md");
    await code.find("12** (214");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("F12");
    await eventually(() => page.locator(".part.statusbar").innerText()).toContain("Ln 1, Col 34");
    await page.keyboard.press("F2");
    await page.locator(".rename-box input").fill("4a");
    await page.keyboard.press("Enter");
    await code.command("File: Save");
    await eventually(async () => (await read("slips.md")).match(/\*\*4a|12\b\.?\d? \w+/g)).toEqual([
      "**4a",
      "12.0 mmol",
      "**4a",
      "**4a",
      "12 mL",
      "12 h",
    ]);
  });

  test("notes are searched by substructure, and their reactions drawn as a graph", async () => {
    await code.command("Kekulens: Search Notes by Substructure");
    await code.answer("B(O)O");
    await code.pick("phenylboronic acid");
    await eventually(() => page.locator(".part.statusbar").innerText()).toContain("(18 selected)");
    await code.command("Kekulens: Show Reaction Graph");
    const graph = await code.frameWith("[data-node]");
    expect(await graph.locator("main").textContent()).toMatch(/85%[^]*90%/);
    await code.screenshot("graph");
    await graph.getByText("Export SVG…").click();
    await page.getByRole("button", { name: "OK" }).click();
    await eventually(() => read("slips.reactions.svg")).toMatch(/^<svg[^]*90%/);
    await graph.locator("[data-node]", { hasText: "4a" }).click();
    await eventually(() => page.locator(".part.statusbar").innerText()).toMatch(/Ln [13],/);
  });

  test("a correction changes the reagent table, survives an edit and is exported", async () => {
    await code.open("plain.txt");
    await code.find("methanol");
    await code.command("Kekulens: Annotate");
    await code.pick("Role: reagent");
    await eventually(() => read("plain.txt.kekulens.json")).toContain('"role": "reagent"');
    await page.keyboard.press("Control+Home");
    await page.keyboard.type("Fresh ");
    await code.command("Kekulens: Insert Reagent Table");
    await eventually(code.text).toContain("| methanol | reagent | 32.04 |");
    await code.command("Kekulens: Export Corrections for Training");
    await page.getByRole("button", { name: "OK" }).click();
    await eventually(() => read("plain.training.jsonl")).toMatch(/"text":"methanol"[^}]*"role":"reagent"/);
  });

  async function editCell(name) {
    await code.open(name);
    await code.command("Kekulens: Focus on Procedures View");
    await row("Dissolve").click();
    await eventually(code.marked).toContain("methanol");
  }

  test("a cell's correction is written as JupyterLab writes it", async () => {
    await editCell("fresh.ipynb");
    expect(await page.locator(".tab.dirty").count()).toBe(0);
    await page.locator(".view-line", { hasText: "methanol" }).dblclick({ position: { x: 360, y: 8 } });
    await code.command("Kekulens: Annotate");
    await code.pick("Role: reactant");
    await page.locator(".tab.dirty").waitFor();
    await code.command("File: Save");
    await eventually(async () => JSON.parse(await read("fresh.ipynb")).cells[0].metadata.kekulens).toEqual(
      ANNOTATED.metadata,
    );
  });

  test("a cell's correction from JupyterLab is followed", async () => {
    await editCell("annotated.ipynb");
    await code.command("Kekulens: Insert Reagent Table");
    await page.locator(".tab.dirty").waitFor();
    await code.command("File: Save");
    await eventually(() => read("annotated.ipynb")).toContain("| methanol | reactant |");
  });
});
