import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** The conda environment that holds JupyterLab, pip and pandas. Without it the suite cannot run. */
export const JUPYTER = process.env.JUPYTER_PREFIX;
export const TOKEN = "for-this-test";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Installs the wheel in a new environment, and serves a folder under a base URL with no Node on the path. */
export async function startJupyter(folder) {
  const home = await mkdtemp(join(tmpdir(), "kekulens-lab-"));
  const wheel = (await readdir("build/packages")).find((name) => /manylinux.*x86_64\.whl$/.test(name));
  execFileSync(join(JUPYTER, "bin/python"), ["-m", "venv", "--system-site-packages", "--without-pip", home]);
  execFileSync(join(home, "bin/python"), [
    "-m",
    "pip",
    "install",
    "--quiet",
    resolve("build/packages", wheel),
  ]);
  const settings = join(home, ".jupyter/lab/user-settings/@jupyterlab/apputils-extension");
  await mkdir(settings, { recursive: true });
  await writeFile(join(settings, "notification.jupyterlab-settings"), '{"fetchNews": "false"}');

  const port = await freePort();
  const env = { HOME: home, PATH: join(home, "bin"), JUPYTERLAB_DIR: join(JUPYTER, "share/jupyter/lab") };
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", `--port=${port}`, "--ServerApp.base_url=/user/a/"],
    ...[
      `--IdentityProvider.token=${TOKEN}`,
      "--LabApp.extension_manager=readonly",
      "--expose-app-in-browser",
    ],
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  let server;
  async function start() {
    server = spawn(join(home, "bin/python"), ["-m", "jupyterlab", ...options], {
      cwd: folder,
      env,
      detached: true,
      stdio: ["ignore", "ignore", "pipe"],
    });
    for await (const line of createInterface(server.stderr)) if (line.includes("is running at")) break;
    server.stderr.resume();
  }
  async function end() {
    process.kill(-server.pid, "SIGKILL");
    await once(server, "exit");
  }
  await start();
  return {
    url: `http://127.0.0.1:${port}/user/a`,
    command: (...args) =>
      execFileSync(join(home, "bin/kekulens"), args, { env, cwd: folder, encoding: "utf8" }),
    pid: () => String(server.pid),
    restart: () => end().then(start),
    stop: () => end().then(() => rm(home, { recursive: true, force: true, maxRetries: 3 })),
  };
}
