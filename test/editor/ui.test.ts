import { readFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { CODE_SERVER } from "./code-server";
import { eventually } from "./browser";
import { useVsCode } from "./workbench";

const CAFFEINE = "Cn1c(=O)c2c(ncn2C)n(C)c1=O";

describe.skipIf(!CODE_SERVER)("the packaged extension", () => {
  let page, code, folder;
  useVsCode((started) => ({ page, code, folder } = started));

  test("reads an image from the Explorer, copies its formats and inserts it", async () => {
    await code.open("empty.md");
    await code.choose("Recognize Structure", code.file("caffeine.png"));
    const panel = await code.frameWith("article");
    expect(await panel.locator("article code").innerText()).toBe(CAFFEINE);
    expect(await panel.locator("figcaption").last().innerText()).toMatch(/^Confidence (9\d|100)%/);
    expect(await panel.locator(".molecule svg path").count()).toBeGreaterThan(14);
    expect(await page.locator(".part.statusbar").innerText()).toContain("CPU");

    for (const [what, text] of [
      ["SMILES", CAFFEINE],
      ["InChI", "InChI=1S/C8H10N4O2/"],
      ["molfile", "M  END"],
    ]) {
      await panel.getByText(`Copy ${what}`).click();
      await eventually(code.clipboard).toContain(text);
    }
    await panel.getByText("Insert at cursor").click();
    await eventually(code.text).toBe(`\`${CAFFEINE}\``);
    await code.screenshot("recognize");
  });

  test("reads several images at once, and names the damaged one", async () => {
    await code.file("alanine.png").click();
    for (const name of ["caffeine.png", "damaged.png"])
      await code.file(name).click({ modifiers: ["Control"] });
    await code.choose("Recognize Structure", code.file("alanine.png"));
    const panel = await code.frameWith("section:nth-of-type(3)");
    expect(await panel.locator("article code").allInnerTexts()).toEqual(["C[C@H](N)C(=O)O", CAFFEINE]);
    expect(await panel.locator("section").last().innerText()).toMatch(
      /damaged\.png\s+Could not be read: the image is damaged/,
    );
    await code.screenshot("several");
  });

  test("reads chosen pages of a PDF, and exports them", async () => {
    await code.choose("Recognize Structures in Pages…", code.file("paper.pdf"));
    await page.locator(".quick-input-box input").fill("2-3");
    await page.keyboard.press("Enter");
    const panel = await code.frameWith(".reaction");
    await eventually(() => panel.getByRole("status").innerText()).toBe("4 structures in 2 pages");
    expect(await panel.locator("th").allInnerTexts()).toEqual(["7a", "7b"]);
    expect(await panel.locator(".reaction code").textContent()).toBe("Nc1ccccc1.CC(=O)Cl>>CC(=O)Nc1ccccc1");
    await code.screenshot("pdf");

    await panel.getByText("Export…").click();
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "CSV" }).click();
    await page.getByRole("button", { name: "OK" }).click();
    await eventually(() => readFile(join(folder, "structures.csv"), "utf8").catch(() => "")).toContain(
      "O=C(O)c1ccc(F)cc1,7a,paper.pdf,2,",
    );
    await code.file("structures.csv").waitFor();
  });

  test("streams a long PDF with progress, and keeps what it has when cancelled", async () => {
    await code.choose("Recognize Structures", code.file("long.pdf"));
    const panel = await code.frameWith("section:nth-of-type(2)");
    const notification = page.locator(".notification-list-item", { hasText: /page \d+ of 150/ });
    await notification.waitFor();
    await code.screenshot("streaming");
    await notification.getByRole("button", { name: "Cancel" }).click();
    await eventually(() => panel.getByRole("status").innerText()).toMatch(/^\d+ structures in \d\d? pages$/);
    expect(await panel.locator("h3").first().innerText()).toBe("4a · Figure 2");
  });

  test("reads the open image from its title bar", async () => {
    await code.open("alanine.png");
    await page.locator('.editor-actions [aria-label^="Recognize Structure"]').click();
    expect(await (await code.frameWith("article")).locator("article code").innerText()).toBe(
      "C[C@H](N)C(=O)O",
    );
  });

  test("reads a screenshot from the clipboard", async () => {
    await code.copyImage("examples/caffeine.png");
    await code.command("Kekulens: Recognize Structure from Clipboard");
    const panel = await code.frameWith("main > *");
    await panel.locator("main").click();
    await page.keyboard.press("Control+V");
    expect(await panel.locator("article code").innerText()).toBe(CAFFEINE);
  });

  test("reads an image link from the context menu, and inserts it from the lens", async () => {
    await code.open("procedure.md");
    await code.choose("Recognize Structure", page.locator(".view-line", { hasText: "![Caffeine]" }), {
      x: 40,
      y: 8,
    });
    expect(await (await code.frameWith("article")).locator("article code").innerText()).toBe(CAFFEINE);
    await page.locator(".codelens-decoration a", { hasText: "Recognize structure" }).click();
    await eventually(code.text).toContain(CAFFEINE);
  });

  test("offers a pasted screenshot as SMILES", async () => {
    await code.copyImage("examples/caffeine.png");
    await code.open("empty.md");
    await page.keyboard.press("Control+V");
    await page.locator(".post-edit-widget").click();
    await code.screenshot("paste");
    await page.getByText("Insert as SMILES").click({ force: true });
    await eventually(code.text).toContain(CAFFEINE);
  });

  test("marks a procedure, outlines it and inserts its reagent table", async () => {
    await code.open("procedure.md");
    await eventually(code.marked).toEqual(
      expect.arrayContaining(["4-bromoaniline", "CH₂Cl₂", "1.72 g", "quenched", "16 h"]),
    );
    await code.command("Kekulens: Focus on Procedures View");
    const step = (text) => page.locator(".pane-body .monaco-list-row", { hasText: text }).last();
    await step("Yield 85%").waitFor();
    await page.getByText("Work-up").waitFor();
    await step("Stir 16 h, rt").click();
    await eventually(() => page.locator(".part.statusbar").innerText()).toMatch(
      /Ln 7, Col \d+ \(\d+ selected\)/,
    );
    await code.screenshot("procedure light");
    await code.command("Kekulens: Insert Reagent Table");
    await eventually(code.text).toContain("| triethylamine | reagent | 101.19 | 2.1 mL | 15 | 1.5 |");
    await code.command("View: Show Explorer");
  });

  test("leaves ordinary prose alone, follows typing, and can be told to stop", async () => {
    await code.open("plain.txt");
    await eventually(code.marked).toEqual(expect.arrayContaining(["Benzaldehyde", "methanol"]));
    await page.keyboard.press("Control+End");
    await page.keyboard.type("Toluene was added.");
    await eventually(code.marked).toEqual(expect.arrayContaining(["Toluene", "added"]));

    await page.keyboard.press("Control+Home");
    await code.command("Kekulens: Never Mark This Word");
    await eventually(code.marked).not.toContain("Benzaldehyde");
    expect(await code.marked()).toContain("methanol");
    expect(JSON.parse(await readFile(join(folder, ".vscode/settings.json"), "utf8"))).toEqual({
      "kekulens.highlight.ignore": ["Benzaldehyde"],
    });

    await code.command("Kekulens: Toggle Chemistry Highlighting");
    await eventually(code.marked).toEqual([]);
    await code.command("Kekulens: Toggle Chemistry Highlighting");
    await eventually(code.marked).toContain("methanol");

    await code.open("software.md");
    await page.waitForTimeout(1000);
    expect(await code.marked()).toEqual([]);
  });

  test("marks, outlines, draws and reads images in a notebook", async () => {
    await code.open("notes.ipynb");
    const cells = await code.frameWith(".kekulens-figure svg");
    expect(await cells.locator(".kekulens-figure").innerText()).toContain("benzaldehyde");
    await code.command("Kekulens: Focus on Procedures View");
    for (const step of ["Stir 2 h", "Concentrate"])
      await page.locator(".pane-body .monaco-list-row", { hasText: step }).last().waitFor();
    await eventually(code.lenses).toContain("C₂H₆O · 46.07 g/mol");
    await page.locator(".view-line", { hasText: "MolFromSmiles" }).click();
    await page.locator(".cell-status-item", { hasText: "Recognize structure" }).click();
    await eventually(() => cells.locator(".kekulens-figure").count()).toBe(2);
    await code.screenshot("notebook");

    await page.locator(".pane-body .monaco-list-row", { hasText: "Concentrate" }).last().click();
    await eventually(code.marked).toContain("filtered");
    await page.locator(".codelens-decoration a", { hasText: "Recognize structure" }).click();
    await page.locator(".view-line", { hasText: CAFFEINE }).waitFor();
    await code.command("View: Show Explorer");
  });

  test("draws SMILES in hovers, a panel and the preview, in a dark theme", async () => {
    await code.command("Preferences: Toggle between Light/Dark Themes");
    await code.open("procedure.md");
    await eventually(code.lenses).toContain("C₆H₆BrN + C₂H₃ClO → C₈H₈BrNO");
    await page.locator(".view-line", { hasText: "Cl>>" }).hover({ position: { x: 60, y: 8 } });
    const source = await page.locator(".monaco-hover img").getAttribute("src");
    expect(Buffer.from(source.split(",")[1], "base64").toString()).toContain("#e6e6e6");
    await code.screenshot("hover dark");

    await page.locator(".codelens-decoration a", { hasText: "→" }).click();
    const panel = await code.frameWith(".molecule svg");
    await panel.getByText("Copy picture").click();
    await eventually(() => page.locator(".part.statusbar").innerText()).toContain("Copied the picture");
    const copied = await page.evaluate(async () => [
      ...new Uint8Array(
        await (await (await navigator.clipboard.read())[0].getType("image/png")).arrayBuffer(),
      ),
    ]);
    const [grey] = (await sharp(Buffer.from(copied)).greyscale().stats()).channels;
    expect([grey.min, grey.mean > 230]).toEqual([0, true]);
    await code.screenshot("drawing dark");

    await code.open("procedure.md");
    await code.command("Markdown: Open Preview to the Side");
    const preview = await code.frameWith("td .kekulens-figure svg");
    expect((await preview.locator(".kekulens-figure").allInnerTexts()).map((text) => text.trim())).toEqual([
      "",
      "3a",
      "3b",
    ]);
    await code.screenshot("preview dark");
  });
});
