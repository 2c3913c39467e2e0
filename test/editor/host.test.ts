import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { CODE_SERVER, startCodeServer } from "./code-server";
import { makeWorkspace } from "./workspace";

// The very files that went into the .vsix.
const extensionDevelopmentPath = resolve("build/vsix");
const extensionTestsPath = resolve("build/vsix/suite.cjs");

async function runInCodeServer(folder) {
  const { page, address, stop } = await startCodeServer({ install: false });
  onTestFinished(stop);
  let finish;
  const status = new Promise((done) => (finish = done));
  await page.exposeFunction(
    "codeAutomationLog",
    (level, args) => (level === "error" || /^passed/.test(args[0])) && console.log(...args),
  );
  await page.exposeFunction("codeAutomationExit", finish);
  const payload = Object.entries({ extensionDevelopmentPath, extensionTestsPath }).map(([name, path]) => [
    name,
    `vscode-remote://${address}${path}`,
  ]);
  await page.goto(
    `http://${address}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`,
  );
  return status;
}

test("the suite passes inside VS Code's extension host", async () => {
  await build({
    entryPoints: ["test/editor/suite.ts"],
    outfile: extensionTestsPath,
    bundle: true,
    platform: "node",
    external: ["vscode"],
  });
  const folder = await makeWorkspace();
  onTestFinished(() => rm(folder, { recursive: true }));
  const status = CODE_SERVER
    ? runInCodeServer(folder)
    : runTests({ extensionDevelopmentPath, extensionTestsPath, launchArgs: [folder] });
  expect(await status).toBe(0);
});
