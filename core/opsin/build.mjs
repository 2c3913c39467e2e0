// Compiles OPSIN to JavaScript and packs its data, into dist/opsin. It needs Maven and a JDK 17.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { Parser } from "htmlparser2";
import { glob } from "tinyglobby";

const [SOURCE, WORK] = ["core/opsin", "build/opsin"];

/** @type {(command: string, ...args: string[]) => import("node:child_process").SpawnSyncReturns<string>} */
const call = (command, ...args) =>
  // On Windows, mvn is a batch file.
  spawnSync(command, args, { encoding: "utf8", shell: process.platform === "win32" });

/** @type {(command: string, ...args: string[]) => void} */
function run(command, ...args) {
  const { status, stdout, stderr } = call(command, ...args);
  if (status !== 0) throw new Error(`${command} failed while compiling OPSIN:\n${stdout}${stderr}`);
}

/** In the form that TagReader.java replays. @type {(xml: string) => string} */
function tagsOf(xml) {
  /** @type {string[][]} */
  const tags = [];
  const events = {
    /** @type {(name: string, attributes: Record<string, string>) => unknown} */
    onopentag: (name, attributes) => tags.push(["<", name, "", ...Object.entries(attributes).flat()]),
    /** @type {(name: string) => unknown} */
    onclosetag: (name) => tags.push(["/", name, ""]),
    /** @type {(text: string) => unknown} */
    ontext: (text) => tags.length && (tags[tags.length - 1][2] += text),
  };
  new Parser(events, { xmlMode: true }).end(xml);
  return tags
    .map((fields) => `${fields.map((field) => field.replace(/[\t\r\n]/g, " ")).join("\t")}\n`)
    .join("");
}

async function compile() {
  const goals = ["dependency:unpack", "compiler:compile", "org.teavm:teavm-maven-plugin:compile"];
  run("mvn", "--batch-mode", "--quiet", "--file", `${SOURCE}/pom.xml`, ...goals);
  const resources = `${WORK}/classes/uk/ac/cam/ch/wwmm/opsin/resources`;
  const paths = [`${resources}/serialisedAutomata`, `${WORK}/automata.json`];
  run("java", "-cp", `${WORK}/automaton`, `${SOURCE}/ExportAutomata.java`, ...paths);

  const tags = [];
  for (const file of await glob("*.xml", { cwd: resources }))
    tags.push([file, tagsOf(await readFile(`${resources}/${file}`, "utf8"))]);
  /** @type {Record<string, number[]>} */
  const automata = JSON.parse(await readFile(`${WORK}/automata.json`, "utf8"));
  let length = 0;
  const places = Object.entries(automata).map(([name, table]) => [name, [length, (length += table.length)]]);
  const index = { tags: Object.fromEntries(tags), automata: Object.fromEntries(places) };
  await writeFile(`${WORK}/out/index.json.gz`, gzipSync(JSON.stringify(index)));
  await writeFile(`${WORK}/out/automata.bin.gz`, gzipSync(Int32Array.from(Object.values(automata).flat())));
}

export async function buildOpsin() {
  const hash = createHash("sha256");
  for (const file of (await glob(`${SOURCE}/**`)).sort()) hash.update(await readFile(file));
  const version = hash.digest("hex");
  if ((await readFile(`${WORK}/version`, "utf8").catch(() => "")) !== version) {
    if (call("mvn", "--version").status !== 0)
      return void process.stderr.write(
        "Maven was not found, so this build has no OPSIN and cannot read systematic names.\n",
      );
    await rm(WORK, { recursive: true, force: true });
    await compile();
    await writeFile(`${WORK}/version`, version);
  }
  await cp(`${WORK}/out`, "dist/opsin", { recursive: true });
}
