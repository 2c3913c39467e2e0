import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withMol } from "../../core/src/chem/rdkit";
import { eventually } from "./browser";
import { CODE_SERVER } from "./code-server";
import { correctInReview, openSketcher, progressOf, recordsIn, swapAtom } from "./views";
import { useVsCode } from "./workbench";

describe.skipIf(!CODE_SERVER)("datasets in VS Code", () => {
  let page, code, folder, pid;
  useVsCode((started) => ({ page, code, folder, pid } = started));

  const isDirty = async () => (await page.locator(".tab.dirty").count()) > 0;
  async function save() {
    await code.command("File: Save");
    await eventually(isDirty).toBe(false);
  }
  async function addToNew(name, command = "Add to Dataset…") {
    await code.choose(command, code.file(name));
    await code.pick("New:");
    return code.frameWith(".dataset");
  }

  test("go from a PDF through review, Ketcher, saving, reopening and a re-run to an SDF", async () => {
    let view = await addToNew("paper.pdf");
    await eventually(() => progressOf(view)).toBe("12 records · 12 to review");
    await code.command("Notifications: Clear All Notifications");
    await view.locator("aside li", { hasText: "4d" }).locator("button").click();
    await view.locator("svg.page .overlay").waitFor();
    await view.getByText("Copy name").waitFor();
    await code.screenshot("review");
    await correctInReview(code, view);
    await save();
    await code.command("View: Close Editor");

    await code.open("paper.kekulens.jsonl");
    view = await code.frameWith(".dataset .grid .molecule");
    await view.getByRole("tab", { name: "Sources" }).click();
    await view.getByText("Read all again").click();
    await page.locator(".notification-list-item", { hasText: "12 unchanged" }).waitFor();
    await code.command("Notifications: Clear All Notifications");
    await view.getByRole("tab", { name: "Records" }).click();
    await view.locator(".crop").nth(3).waitFor();
    await view.getByText("4-bromoaniline").waitFor();
    await code.screenshot("dataset light");
    await view.getByText("Export…").click();
    await code.pick("SDF");
    await page.getByRole("button", { name: "OK" }).click();
    await eventually(() => readFile(join(folder, "paper.sdf"), "utf8").catch(() => "")).toContain("$$$$");
    const records = (await readFile(join(folder, "paper.sdf"), "utf8")).split("$$$$\n");
    expect(
      withMol(
        records.find((record) => record.startsWith("4b")),
        (mol) => mol.get_smiles(),
      ),
    ).toBe("Nc1ccc(Br)cc1");
    expect(
      (await recordsIn(join(folder, "paper.kekulens.jsonl"))).find(({ label }) => label === "4b"),
    ).toMatchObject({
      status: "accepted",
      reading: { smiles: "Nc1ccc(Cl)cc1" },
      correction: { smiles: "Nc1ccc(Br)cc1" },
    });
  });

  test("read a box that is dragged, and undo it", async () => {
    await code.open("paper.kekulens.jsonl");
    const view = await code.frameWith(".dataset .grid .molecule");
    await view.locator(".source button").first().click();
    await view.getByLabel("Zoom").uncheck();
    const { x, y, width, height } = await view.locator("rect.box").nth(2).boundingBox();
    await page.mouse.move(x - 6, y - 6);
    await page.mouse.down();
    await page.mouse.move(x + width + 6, y + height + 4, { steps: 4 });
    await page.mouse.up();
    await eventually(() => progressOf(view)).toContain("13 records");
    await eventually(() => view.locator("aside article code").innerText()).toBe("O=Cc1ccco1");
    await code.screenshot("page");
    await page.keyboard.press("Control+Z");
    await eventually(() => progressOf(view)).toContain("12 records");
    await eventually(isDirty).toBe(false);
  });

  test("import a table whose text stays text, filter it, and merge duplicates on command", async () => {
    const view = await addToNew("stock.csv");
    await view.getByText("<img src=x onerror=alert(1)>").waitFor();
    await view.getByText('"C1CC" is not a valid SMILES.').waitFor();
    expect(await view.locator("img").count()).toBe(0);
    await view.getByLabel("New record: SMILES or name").fill("ibuprofen");
    await page.keyboard.press("Enter");
    await view.getByLabel("Substructure").fill("C(=O)O");
    await eventually(() => view.locator(".rows .name span").allInnerTexts()).toEqual([
      "lactic acid",
      "ibuprofen",
    ]);
    await view.getByRole("tab", { name: "Duplicates" }).click();
    await view.getByText("Identical · 2 records").waitFor();
    await code.screenshot("duplicates");
    await view.getByText("Merge into this").first().click();
    await eventually(() => progressOf(view)).toContain("1 merged");
  });

  test("keep unsaved decisions through a crash of the engine and a reload of the window", async () => {
    await code.open("paper.kekulens.jsonl");
    let view = await code.frameWith(".dataset .grid .molecule");
    for (const row of [0, 2]) await view.getByLabel("Select", { exact: true }).nth(row).click();
    await view.getByText("Reject", { exact: true }).click();
    await eventually(() => progressOf(view)).toContain("2 rejected");
    process.kill(Number(execFileSync("pgrep", ["-g", String(pid), "-f", "dist/server.js"])), "SIGKILL");
    await view.getByLabel("Select", { exact: true }).first().click();
    await view.getByText("Reject", { exact: true }).click();
    await eventually(() => progressOf(view)).toContain("3 rejected");
    await page.waitForTimeout(2500);
    await page.reload();
    view = await code.frameWith(".dataset .grid .molecule");
    expect(await progressOf(view)).toContain("3 rejected");
    await save();
    expect(
      (await recordsIn(join(folder, "paper.kekulens.jsonl"))).filter(({ status }) => status === "rejected"),
    ).toHaveLength(3);
  });

  test("scroll to the end of 100,000 records", async () => {
    const lines = Array.from({ length: 100_000 }, (_, index) =>
      JSON.stringify({
        id: String(1e6 + index),
        label: `KL-${index}`,
        smiles: `${"C".repeat(1 + (index % 9))}c1ccncc1`,
      }),
    );
    await writeFile(
      join(folder, "large.kekulens.jsonl"),
      `{"kekulens":"dataset","version":1}\n${lines.join("\n")}\n`,
    );
    await code.file("large.kekulens.jsonl").click();
    const view = await code.frameWith(".dataset .grid .molecule");
    await view.locator(".grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
    await view.locator('input[title="KL-99999"]').waitFor();
    expect(await view.locator(".rows [role=row]").count()).toBeLessThan(20);
  });

  test("leave a racemate as it was after Ketcher, whose dialogs work, and write a change back", async () => {
    await code.open("racemate.md");
    const before = "`C[C@H](O)[C@@H](C)N |&1:1,3|`";
    const text = async () => (await code.text()).trim();
    await eventually(text).toBe(before);
    const edit = async () => (
      await page.locator(".codelens-decoration a", { hasText: "Edit" }).click(),
      openSketcher(code)
    );
    let sketcher = await edit();
    await code.screenshot("ketcher");
    await sketcher.getByRole("button", { name: "Save as... (Ctrl+S)" }).click();
    await eventually(() => sketcher.getByTestId("preview-area").inputValue()).toContain("M  END");
    await sketcher.getByTestId("close-window-button").click();
    await sketcher.getByTestId("settings-button").filter({ visible: true }).click();
    await sketcher.getByTestId("Stereochemistry-accordion").waitFor();
    await sketcher.getByTestId("close-window-button").click();
    await sketcher.getByText("Apply", { exact: true }).click();
    await eventually(() => page.locator(".tab").count()).toBe(1);
    await eventually(text).toBe(before);
    expect(await isDirty()).toBe(false);
    sketcher = await edit();
    await swapAtom(sketcher, "N", "S");
    await eventually(text).toMatch(/^`C\[C@@?H\]\(O\)\[C@@?H\]\(C\)S \|&1:1,3\|`/);
  });

  test("hold extracted records, each value leading back to its sentence, in dark and high-contrast themes", async () => {
    await code.command("Preferences: Toggle between Light/Dark Themes");
    const view = await addToNew("slips.md", "Extract Records…");
    await view.getByText("yield 90%").click();
    await eventually(() => page.locator(".part.statusbar").innerText()).toMatch(
      /Ln 7, Col \d+ \(3 selected\)/,
    );
    await code.screenshot("records dark");
    await view.getByLabel(/^Filter/).fill("solvent:dioxane yield>80");
    await eventually(() => view.locator(".rows .name span").allInnerTexts()).toEqual(["4-Acetamidobiphenyl"]);
    await code.command("View: Close All Editors");
    await code.command("Preferences: Color Theme");
    await code.answer("Dark High Contrast");
    await code.open("paper.kekulens.jsonl");
    await (
      await code.frameWith(".crop")
    )
      .getByText("Accepted", { exact: true })
      .last()
      .waitFor({ state: "attached" });
    await code.screenshot("dataset contrast");
  });
});
