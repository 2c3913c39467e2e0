import { spawn, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

export const CLI = resolve("dist/cli.js");

/** The test file's own, with a space and an accent in its name. It holds a copy of the examples. */
export const folder = mkdtempSync(join(tmpdir(), "kekulens é "));
cpSync("examples", join(folder, "examples"), { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

export const runWith = (options, ...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: "utf8", maxBuffer: 1e9, ...options });
export const run = (...args) => runWith({}, ...args);
export const start = (...args) => spawn(process.execPath, [CLI, ...args], { cwd: folder, stdio: "ignore" });

export const lines = ({ stdout }) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export function file(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

export const textOf = (name) => readFileSync(join(folder, name), "utf8");
export const recordsIn = (name) => lines({ stdout: textOf(name) }).slice(1);
