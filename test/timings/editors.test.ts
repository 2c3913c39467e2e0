// Times what a person waits for in each editor. It checks the results, and prints the times without judging them.
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { childrenOf } from "../bench/measure";
import { openBrowser } from "../editor/browser";
import { CODE_SERVER } from "../editor/code-server";
import { JUPYTER, startJupyter, TOKEN } from "../editor/jupyter-server";
import { lab } from "../editor/lab";
import { useVsCode } from "../editor/workbench";
import { makeWorkspace } from "../editor/workspace";

const table = {};
afterAll(() => console.table(table));

/** The first frame that shows the selector. One that is being replaced never answers, and is not waited for. */
async function shown(page, selector) {
  const look = async (frame) => ((await frame.locator(selector).count()) ? frame : Promise.reject());
  for (;;) {
    const found = await Promise.race([
      Promise.any(page.frames().map(look)).catch(() => setTimeout(20)),
      setTimeout(200),
    ]);
    if (found) return found;
  }
}

async function timeEverything(host, page, folder, { open, choose, pick, mark }) {
  async function time(what, selector) {
    const started = performance.now();
    const frame = await shown(page, selector);
    (table[what] ??= {})[host] = Math.round(performance.now() - started);
    return frame;
  }
  await choose("Recognize Structure", "caffeine.png");
  await time("first image, with the engine's start", 'article code:has-text("Cn1c")');
  await choose("Recognize Structure", "alanine.png");
  await time("next image", 'article code:has-text("C(=O)O")');
  await choose(host === "VS Code" ? "Recognize Structures" : "Recognize Structure", "paper.pdf");
  await time("a PDF of 3 pages", 'article code:has-text("CC(=O)Nc1ccccc1")');

  const procedure = await readFile("examples/procedure.md", "utf8");
  for (const copies of [20, 200]) {
    const name = `notes-${copies}.md`;
    const runs = Array.from({ length: copies }, (_, run) =>
      procedure.replaceAll("16 h", `${copies + run} h`).replaceAll("3a", `${run + 3}a`),
    );
    await writeFile(
      join(folder, name),
      `Aniline (0.93 g, 12 mmol) was stirred in THF.\n\n${runs.join("\n")}`,
    );
    await open(name);
    await time(`highlights and checks, ${copies} procedures`, mark(name));
    await choose("Extract Records…", name);
    await pick("New:");
    await time(
      `extract, ${copies} procedures`,
      `[role=status]:has-text("${copies + 1} records"), [role=status]:has-text("${copies + 2} records")`,
    );
  }

  for (const count of [10_000, 100_000]) {
    const name = `${count}.kekulens.jsonl`;
    const record = (id) =>
      JSON.stringify({
        id: String(1e6 + id),
        label: `KL-${id}`,
        smiles: `${[...String(id)].map((digit) => ["C", "N", "O", "S", "CC", "C(F)", "C(C)", "C(O)", "C(N)", "C(=O)"][digit]).join("")}c1cc${id % 2 ? "n" : "c"}cc1`,
        reading: { molfile: "x".repeat(1500) },
      });
    await writeFile(
      join(folder, name),
      `{"kekulens":"dataset","version":1}\n${Array.from({ length: count }, (_, id) => record(id)).join("\n")}\n`,
    );
    await open(name);
    const view = await time(
      `open ${count} records`,
      `.dataset:has([role=status]:has-text("${count.toLocaleString("en")} records")) .grid .molecule`,
    );
    await view.getByLabel("Substructure").fill("pyridine");
    await time(
      `search ${count} records`,
      `.dataset:has([role=status]:has-text("${count.toLocaleString("en")} records")) input[title="KL-1"]:not(.dataset:has(input[title="KL-0"]) *)`,
    );
    expect(await view.locator('input[title="KL-3"]').count()).toBe(1);
  }
}

describe.skipIf(!CODE_SERVER)("VS Code", () => {
  let started;
  useVsCode((given) => (started = given));

  test("is timed", async () => {
    const { page, code, folder, pid } = started;
    const descendants = (parent) => childrenOf(parent).flatMap((child) => [child, ...descendants(child)]);
    const commands = await Promise.all(
      descendants(pid).map((child) => readFile(`/proc/${child}/cmdline`, "utf8").catch(() => "")),
    );
    expect(commands.filter((command) => command.includes("dist/server.js"))).toEqual([]);
    await timeEverything("VS Code", page, folder, {
      open: (name) => code.file(name).click(),
      choose: (item, name) => code.choose(item, code.file(name)),
      pick: code.pick,
      mark: (name) => `.monaco-editor[data-uri$="${name}"] .squiggly-warning`,
    });
    await code.command("Developer: Show Running Extensions");
    const entry = await page
      .locator(".runtime-extensions-editor .monaco-list-row", { hasText: "Kekulens" })
      .innerText();
    table.activation = { "VS Code": Number(/(\d+)\s*ms/.exec(entry)[1]) };
  });
});

test.skipIf(!JUPYTER)("JupyterLab is timed", async ({ onTestFinished }) => {
  const folder = await makeWorkspace();
  const [server, { browser, page }] = [await startJupyter(folder), await openBrowser()];
  onTestFinished(() =>
    browser
      .close()
      .then(server.stop)
      .then(() => rm(folder, { recursive: true })),
  );
  const jupyter = lab(page);
  await jupyter.visit(`${server.url}/lab?token=${TOKEN}`);
  await timeEverything("JupyterLab", page, folder, {
    async open(path) {
      await jupyter.closeAll();
      await jupyter.execute("filebrowser:refresh");
      await jupyter.execute("docmanager:open", { path });
    },
    choose: (item, name) => jupyter.choose(item, jupyter.file(name)),
    pick: jupyter.pick,
    mark: () => ".cm-lintRange",
  });
});
