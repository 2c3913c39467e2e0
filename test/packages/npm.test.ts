import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { file, folder } from "../command";

const CAFFEINE = "Cn1c(=O)c2c(ncn2C)n(C)c1=O";
// A user has none of the settings that npm passes on from this repository.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_(?:ignore_scripts|local_prefix))/.test(name),
  ),
);
const tarball = () =>
  resolve(
    "build/packages",
    readdirSync("build/packages").find((name) => name.endsWith(".tgz")),
  );

describe.each([
  ["a tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(resolve("."))}`],
])("installed from %s", (name, source) => {
  const cwd = join(folder, name);
  const call = (program, ...args) =>
    execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
  const kekulens = (...args) => call("node_modules/.bin/kekulens", ...args);

  test("it reads a drawing and a name, and carries its licences", { timeout: 600_000 }, () => {
    file(`${name}/package.json`, '{"type":"module"}');
    call("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source());
    expect(kekulens("recognize", "../examples/caffeine.png")).toContain(CAFFEINE);
    expect(kekulens("resolve", "2-chloro-5-iodohexane")).toBe("CC(Cl)CCC(C)I\n");
    expect(readFileSync(join(cwd, "node_modules/kekulens/dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
      /commander.*OPSIN/s,
    );
  });

  test("its types resolve", () => {
    const program = [
      'import { createEngine } from "kekulens";',
      'const [page] = await createEngine().recognize("../examples/caffeine.png");',
      "// @ts-expect-error A SMILES is no number.",
      "const wrong: number = page.structures[0].smiles;",
      "console.log(wrong);",
    ];
    file(`${name}/use.ts`, program.join("\n"));
    call(
      resolve("node_modules/.bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "use.ts",
    );
    expect(call(process.execPath, "use.js")).toBe(`${CAFFEINE}\n`);
  });

  test("WebAssembly takes over when the native runtime will not load", () => {
    rmSync(join(cwd, "node_modules/kekulens/dist/node_modules/onnxruntime-node/bin"), { recursive: true });
    expect(kekulens("recognize", "../examples/caffeine.png")).toContain(CAFFEINE);
    expect(kekulens("tag", "../examples/procedure.md")).toContain("Yield 85%");
  });
});
