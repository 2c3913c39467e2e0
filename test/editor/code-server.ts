import { execFileSync, spawn } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { openBrowser } from "./browser";

/** The conda environment that holds code-server. Without it the UI suite cannot run. */
export const CODE_SERVER = process.env.CODE_SERVER_PREFIX;

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "editor.minimap.enabled": false,
  "editor.editContext": false,
  "files.autoSave": "off",
  "git.enabled": false,
};

/** VS Code in a browser, on the loopback address, with the packaged extension installed if asked. */
export async function startCodeServer({ install }) {
  const home = await mkdtemp(join(tmpdir(), "kekulens-code-"));
  await mkdir(join(home, "data/User"), { recursive: true });
  await writeFile(join(home, "data/User/settings.json"), JSON.stringify(SETTINGS));
  await writeFile(join(home, "config.yaml"), "auth: none\n");
  const node = join(CODE_SERVER, "bin/node");
  const args = [
    join(CODE_SERVER, "share/code-server/out/node/entry.js"),
    "--config",
    join(home, "config.yaml"),
    "--user-data-dir",
    join(home, "data"),
    "--extensions-dir",
    join(home, "extensions"),
    "--disable-telemetry",
    "--disable-update-check",
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  if (install)
    execFileSync(
      node,
      [
        ...args,
        "--install-extension",
        resolve(`build/packages/kekulens-${process.platform}-${process.arch}.vsix`),
      ],
      { env },
    );

  const server = spawn(
    node,
    [...args, "--bind-addr", "127.0.0.1:0", "--disable-workspace-trust", "--disable-proxy"],
    { env, detached: true, stdio: ["ignore", "pipe", "ignore"] },
  );
  let address;
  for await (const line of createInterface(server.stdout))
    if ((address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1])) break;
  server.stdout.resume();

  const { browser, page } = await openBrowser();
  return {
    address,
    pid: server.pid,
    page,
    async stop() {
      await browser.close();
      process.kill(-server.pid, "SIGKILL");
      await rm(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
