import { readFile, rm, writeFile } from "node:fs/promises";
import { get } from "node:http";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { childrenOf } from "../bench/measure";
import { eventually, openBrowser } from "./browser";
import { JUPYTER, startJupyter, TOKEN } from "./jupyter-server";
import { lab } from "./lab";
import { correctInReview, openSketcher, progressOf, recordsIn, swapAtom } from "./views";
import { ANNOTATED, makeWorkspace, markdown, notebookOf } from "./workspace";

const NO_KERNEL = { kernelPreference: { shouldStart: false } };
const CAFFEINE = "Cn1c(=O)c2c(ncn2C)n(C)c1=O";

describe.skipIf(!JUPYTER)("the installed wheel", () => {
  let server, browser, page, jupyter, folder;
  const read = (name) => readFile(join(folder, name), "utf8").catch(() => "");
  const mark = (text) => page.locator(".kekulens-mark:visible", { hasText: text }).first();

  beforeAll(async () => {
    folder = await makeWorkspace();
    server = await startJupyter(folder);
    ({ browser, page } = await openBrowser());
    jupyter = lab(page);
    await jupyter.visit(`${server.url}/lab?token=${TOKEN}`);
  }, 300_000);

  afterEach(async ({ task }) => {
    if (task.result.state === "fail") await jupyter.screenshot(`failed lab ${task.name}`);
    await page.keyboard.press("Escape");
    await jupyter.closeAll();
    await jupyter.execute("filebrowser:activate");
    await jupyter.execute("apputils:dismiss-notification");
  });

  afterAll(async () => {
    await browser?.close();
    await server?.stop();
    await rm(folder, { recursive: true });
  });

  test("has the command, and refuses a socket without the token or from another origin", async () => {
    expect(server.command("resolve", "propan-2-ol")).toBe("CC(C)O\n");
    const status = (query, origin) =>
      new Promise((resolve) => {
        const headers = {
          origin,
          connection: "Upgrade",
          upgrade: "websocket",
          "sec-websocket-version": 13,
          "sec-websocket-key": btoa("sixteen letters."),
        };
        get(`${server.url}/kekulens/engine${query}`, { headers }, (response) =>
          resolve(response.resume().statusCode),
        ).on("upgrade", (response, socket) => resolve((socket.destroy(), response.statusCode)));
      });
    const own = new URL(server.url).origin;
    expect([
      await status(`?token=${TOKEN}`, own),
      await status("", own),
      await status(`?token=${TOKEN}`, "http://127.0.0.1:1"),
    ]).toEqual([101, 403, 403]);
    await eventually(() => childrenOf(server.pid())).toEqual([]);
  });

  test("reads an image from the file browser and from a cell, and inserts cells", async () => {
    await jupyter.open("notes.ipynb");
    await page.getByText("| Idle").waitFor();
    await jupyter.choose("Recognize Structure", jupyter.file("alanine.png"));
    const panel = await jupyter.frameWith("article");
    await panel.getByText("Insert as code cell").click();
    await page.locator(".jp-CodeCell", { hasText: 'smiles = "C[C@H](N)C(=O)O"' }).waitFor();
    await page.locator(".kekulens-lens", { hasText: "C₃H₇NO₂ · 89.09 g/mol" }).waitFor();
    await jupyter.choose("Recognize Structure in Cell", page.locator(".jp-OutputArea img"));
    await eventually(() => panel.locator("article code").innerText()).toBe(CAFFEINE);
    await panel.getByText("Insert as Markdown cell").click();
    await eventually(() => page.locator(".kekulens-figure svg").count()).toBe(2);
    await jupyter.screenshot("lab recognize");
  });

  test("draws SMILES in the tags and the table cells of a preview", async () => {
    await writeFile(
      join(folder, "drawn.md"),
      "Take <smiles>CCO</smiles> first.\n\n| id | SMILES |\n|---|---|\n| 3a | `CC=O` |\n",
    );
    await jupyter.open("drawn.md", { factory: "Markdown Preview" });
    await eventually(() => page.locator(".kekulens-figure:has(svg)").allInnerTexts()).toEqual([
      expect.stringMatching(/^\s*$/),
      expect.stringContaining("3a"),
    ]);
  });

  test("refuses to write outside the server's root", async () => {
    await jupyter.choose("Recognize Structure", jupyter.file("caffeine.png"));
    await (await jupyter.frameWith("article")).getByText("Export…").click();
    await jupyter.pick("CSV");
    await jupyter.answer("../outside.csv");
    await page.getByText("outside the server's root folder").waitFor();
    expect(await read("../outside.csv")).toBe("");
  });

  test("marks, checks, draws and outlines the example notebook, and runs its Python", async () => {
    await jupyter.open("tour.ipynb");
    await eventually(() => jupyter.painted("solvent")).toEqual(["CH₂Cl₂"]);
    await eventually(() => jupyter.painted("finding")).toEqual(["12.0 mmol"]);

    await page.locator('.lm-TabBar-tab[data-id="kekulens-outline"]').click();
    await page.locator(".kekulens-row", { hasText: "Stir 16 h" }).waitFor();
    await page.mouse.move(...(await jupyter.pointOf("reagent")));
    await page.locator(".kekulens-tooltip", { hasText: "C₆H₁₅N · 101.19 g/mol" }).locator("svg").waitFor();
    await jupyter.screenshot("lab notebook");
    await page.mouse.move(...(await jupyter.pointOf("finding")));
    await page.getByText("Change 12.0 to 10.0").click();
    await eventually(() => jupyter.painted("finding")).toEqual([]);

    await page.getByText("| Idle").waitFor();
    await jupyter.execute("notebook:run-all-cells");
    const outputs = () =>
      page.evaluate(() =>
        window.jupyterapp.shell.currentWidget.context.model
          .toJSON()
          .cells.flatMap((cell) => cell.outputs ?? [])
          .map(({ data, evalue }) => evalue ?? String(data["text/html"] ?? data["text/plain"])),
      );
    await eventually(async () => (await outputs()).length).toBe(4);
    expect(await outputs()).toEqual([
      expect.stringMatching(/<svg[^]*Cn1c\(=O\)c2c/),
      expect.stringContaining("CCN(C(C)C)C(C)C"),
      "'N-(4-bromophenyl)acetamide'",
      expect.stringMatching(/dataframe[^]*CC\(=O\)Nc1ccc\(Br\)cc1/),
    ]);
    await jupyter.screenshot("lab python");
  });

  test("in a Markdown file, hovers, fixes, dismisses, follows and renames", async () => {
    await jupyter.open("slips.md", { factory: "Editor" });
    await mark("phenylboronic acid").hover();
    await page.locator(".kekulens-tooltip").getByText("Copy Name").click();
    await eventually(jupyter.clipboard).toBe("phenylboronic acid");
    await page.locator(".cm-lintRange").first().hover();
    await page.getByText("Change 12.0 to 10.0").click();
    await eventually(jupyter.text).toContain("1.72 g, 10.0 mmol");
    await eventually(() => page.locator(".cm-lintRange").allInnerTexts()).toEqual(["2.00 mmol"]);
    await page.locator(".cm-lintRange").hover();
    await page.getByRole("button", { name: /Dismiss/ }).click();
    await eventually(() => page.locator(".cm-lintRange").count()).toBe(0);

    await page.locator(".kekulens-label", { hasText: "12" }).last().click();
    await jupyter.command("Go to Compound's Definition");
    await page.getByText("Ln 1, Col 36").waitFor();
    await jupyter.command("Find Compound's References");
    await eventually(() => page.locator(".kekulens-choices option").count()).toBe(3);
    await jupyter.accept();
    await jupyter.command("Rename Compound Label");
    await jupyter.answer("4a");
    await eventually(async () => (await jupyter.text()).match(/\*\*4a|12 \w+/g)).toEqual([
      "**4a",
      "**4a",
      "**4a",
      "12 mL",
      "12 h",
    ]);
  });

  test("searches the notes, and shows a reaction graph and extracted records", async () => {
    await jupyter.command("Search Notes by Substructure");
    await jupyter.answer("B(O)O");
    await jupyter.pick("phenylboronic acid");
    await eventually(() => page.evaluate(() => String(getSelection()))).toBe("phenylboronic acid");
    await jupyter.choose("Show Reaction Graph", jupyter.file("slips.md"));
    expect(await (await jupyter.frameWith("[data-node]")).locator("main").textContent()).toMatch(
      /85%[^]*90%/,
    );
    await jupyter.closeAll();
    await jupyter.choose("Extract Records…", jupyter.file("slips.md"));
    await jupyter.pick("New:");
    await (await jupyter.frameWith(".values")).getByText("yield 90%").click();
    await eventually(() => page.evaluate(() => String(getSelection()))).toBe("90%");
  });

  test("writes a correction in rendered text as VS Code writes it", async () => {
    await jupyter.open("fresh.ipynb", NO_KERNEL);
    await eventually(() => jupyter.painted("solvent")).toEqual(["methanol"]);
    expect(await jupyter.isDirty()).toBe(false);
    await page.evaluate(() => {
      const [{ startContainer, startOffset, endOffset }] = CSS.highlights.get("kekulens-solvent");
      getSelection().setBaseAndExtent(startContainer, startOffset, startContainer, endOffset);
    });
    await page.mouse.click(...(await jupyter.pointOf("solvent")), { button: "right" });
    await page.getByText("Annotate…").click();
    await jupyter.pick("Role: reactant");
    await eventually(() => jupyter.painted("reactant")).toContain("methanol");
    await jupyter.execute("docmanager:save");
    await eventually(async () => JSON.parse(await read("fresh.ipynb")).cells[0].metadata.kekulens).toEqual(
      ANNOTATED.metadata,
    );
  });

  test("shows a correction from VS Code, keeps it through typing, and exports it", async () => {
    await jupyter.open("annotated.ipynb", NO_KERNEL);
    await eventually(() => jupyter.painted("reactant")).toEqual(["Benzoic acid", "methanol"]);
    await jupyter.editFirstCell();
    await page.keyboard.press("Control+Home");
    await page.keyboard.type("Then toluene was added. ");
    await eventually(jupyter.marked).toContain("toluene");
    expect(await page.locator(".kekulens-mark.kekulens-reactant").allInnerTexts()).toContain("methanol");
    await jupyter.command("Export Corrections for Training");
    await jupyter.accept();
    await eventually(() => read("annotated.training.jsonl")).toContain('"isCorrected":true');
  });

  test("reviews a PDF with Ketcher, undoes, saves, and keeps the choices when reopened", async () => {
    await jupyter.choose("Add to Dataset…", jupyter.file("paper.pdf"));
    await jupyter.pick("New:");
    let view = await jupyter.frameWith(".dataset");
    await eventually(() => progressOf(view)).toBe("12 records · 12 to review");
    await correctInReview(jupyter, view);
    await page.keyboard.press("r");
    await eventually(() => progressOf(view)).toContain("1 rejected");
    await page.keyboard.press("Control+z");
    await eventually(() => progressOf(view)).not.toContain("rejected");
    await view.getByRole("tab", { name: "Records" }).click();
    for (const row of [0, 2]) await view.getByLabel("Select", { exact: true }).nth(row).click();
    await view.getByText("Accept", { exact: true }).click();
    await eventually(jupyter.isDirty).toBe(true);
    await eventually(() => progressOf(view)).toContain("3 accepted");
    await page.keyboard.press("Control+s");
    await eventually(jupyter.isDirty).toBe(false);
    expect(
      (await recordsIn(join(folder, "paper.kekulens.jsonl")))
        .filter(({ status }) => status === "accepted")
        .map(({ smiles }) => smiles),
    ).toContain("Nc1ccc(Br)cc1");

    await jupyter.closeAll();
    await jupyter.execute("apputils:change-theme", { theme: "JupyterLab Dark" });
    await page.locator("body[data-jp-theme-light=false]").waitFor({ state: "attached" });
    await jupyter.open("paper.kekulens.jsonl");
    view = await jupyter.frameWith(".crop");
    expect(await progressOf(view)).toContain("3 accepted");
    await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
    await jupyter.screenshot("lab dataset dark");
  });

  test("edits a SMILES in Ketcher, and turns marks off from the settings", async () => {
    await jupyter.open("library.smi", { factory: "Editor" });
    await page.locator(".kekulens-lens", { hasText: "Edit" }).first().click();
    await swapAtom(await openSketcher(jupyter), "O", "N");
    await eventually(jupyter.text).toMatch(/^CCN ethanol/);
    await jupyter.open("plain.txt");
    await eventually(jupyter.marked).toContain("methanol");
    await jupyter.command("Toggle Chemistry Highlighting");
    await eventually(jupyter.marked).toEqual([]);
    await jupyter.execute("settingeditor:open", { query: "Kekulens" });
    await page.locator('.jp-SettingsForm input[id$="highlight"]').check();
    await jupyter.open("plain.txt");
    await eventually(jupyter.marked).toContain("methanol");
  });

  test("gives each tab its own engine and only its own replies", async () => {
    const other = await page.context().newPage();
    const frames = [];
    other.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => frames.push(String(payload))),
    );
    await lab(other).visit(`${server.url}/lab/workspaces/other`);
    await lab(other).open("plain.txt");
    await eventually(lab(other).marked).toContain("methanol");
    await page.bringToFront();
    await jupyter.choose("Recognize Structure", jupyter.file("caffeine.png"));
    await jupyter.frameWith("article");
    expect([
      frames.some((frame) => frame.includes('"solvent"')),
      frames.some((frame) => frame.includes(CAFFEINE)),
    ]).toEqual([true, false]);
    await other.close();
  });

  test("follows typing in a notebook of 500 cells, also after the server restarts", async () => {
    const cells = Array.from({ length: 500 }, (_, run) =>
      markdown(`Aniline (${run + 1} mg) was dissolved in THF and stirred for 2 h.`),
    );
    await writeFile(join(folder, "long.ipynb"), JSON.stringify(notebookOf(...cells)));
    await jupyter.open("long.ipynb", NO_KERNEL);
    await jupyter.editFirstCell();
    await page.keyboard.type("Then toluene was added. ");
    await eventually(jupyter.marked).toContain("toluene");
    await server.restart();
    await jupyter.front().locator(".cm-content:visible").first().click({ force: true });
    await page.keyboard.press("Control+End");
    await page.keyboard.type(" Then pyridine was added.");
    await eventually(jupyter.marked).toContain("pyridine");
  });
});
