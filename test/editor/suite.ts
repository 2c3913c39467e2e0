// Runs inside VS Code's extension host, under code-server or @vscode/test-electron alike.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { commands, languages, Uri, window, workspace } from "vscode";

const CAFFEINE = "Cn1c(=O)c2c(ncn2C)n(C)c1=O";
const file = (name) => Uri.joinPath(workspace.workspaceFolders[0].uri, name);
const smilesOf = (results) => results.flatMap(({ structures }) => structures.map(({ smiles }) => smiles));

async function until(read) {
  for (let tries = 0; tries < 150; tries++, await setTimeout(200)) {
    const found = await read();
    if (found?.length) return found;
  }
  throw new Error(`Nothing came of ${read}`);
}

async function lensesOf(name) {
  await window.showTextDocument(file(name));
  return (await until(() => commands.executeCommand("vscode.executeCodeLensProvider", file(name), 20))).map(
    ({ command }) => command,
  );
}

const tests = {
  async "reads one image, and several"() {
    assert.deepEqual(smilesOf(await commands.executeCommand("kekulens.recognize", file("caffeine.png"))), [
      CAFFEINE,
    ]);
    const several = ["alanine.png", "damaged.png"].map(file);
    const results = await commands.executeCommand("kekulens.recognize", several[0], several);
    assert.deepEqual(smilesOf(results), ["C[C@H](N)C(=O)O"]);
    assert.match(results[1].error, /damaged/);
  },

  async "reads a folder with a scanned PDF in it"() {
    const results = await commands.executeCommand("kekulens.recognizeAll", file("scans"));
    assert.deepEqual(
      results.map(({ source, structures }) => [source.replace("\\", "/"), structures[0].label]),
      [["scans/scan.pdf", "Paracetamol"]],
    );
  },

  async "puts lenses on SMILES in Markdown, .smi and CSV files"() {
    const titles = async (name) =>
      (await lensesOf(name)).map(({ title }) => title).filter((title) => title !== "Edit");
    assert.deepEqual(await titles("library.smi"), ["C₂H₆O · 46.07 g/mol", "Not a valid SMILES"]);
    assert.deepEqual(await titles("assay.csv"), ["C₆H₄Cl₂O · 163.00 g/mol"]);
    assert.deepEqual(await titles("bare.md"), ["C₈H₁₁N · 121.18 g/mol"]);
  },

  async "wraps a bare SMILES in backticks"() {
    const { document } = await window.showTextDocument(file("bare.md"));
    const [{ range }] = await until(() => languages.getDiagnostics(document.uri));
    const actions = await commands.executeCommand("vscode.executeCodeActionProvider", document.uri, range);
    await workspace.applyEdit(actions.find(({ title }) => title.includes("backticks")).edit);
    assert.match(document.getText(), /^The amine is `C\[C@H\]\(N\)c1ccccc1` here/);
    await document.save();
  },

  async "inserts the structure of a linked image"() {
    const lens = (await lensesOf("procedure.md")).find(({ title }) => title === "Recognize structure");
    await commands.executeCommand(lens.command, ...lens.arguments);
    const document = await workspace.openTextDocument(file("procedure.md"));
    assert.ok(document.getText().endsWith(`(caffeine.png)\n\n\`\`\`smiles\n${CAFFEINE}\n\`\`\`\n`));
    await document.save();
  },

  async "finishes a batch when the engine is killed in the middle of it"() {
    if (process.platform === "win32") return;
    const images = Array(60).fill(file("caffeine.png"));
    const reading = commands.executeCommand("kekulens.recognize", images[0], images);
    await setTimeout(300);
    const server = execFileSync("pgrep", ["-P", String(process.pid), "-f", "dist/server.js"]).toString();
    process.kill(Number(server), "SIGKILL");
    assert.deepEqual(smilesOf(await reading), Array(60).fill(CAFFEINE));
  },
};

export async function run() {
  for (const [name, test] of Object.entries(tests)) {
    await test();
    console.log(`passed: ${name}`);
  }
}
