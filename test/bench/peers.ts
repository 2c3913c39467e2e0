import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { runMeasured, type Run } from "./measure";

const [SOURCE, JARS] = ["test/bench/peers", resolve("build/peers")];

/** Gives a Java peer one input on each line, on every core, and gets one output on each. */
export async function runJavaPeer(
  peer: "opsin" | "molvec" | "chemicaltagger",
  inputs: readonly string[],
): Promise<Run & { lines: string[] }> {
  if (!existsSync(`${JARS}/Peers.class`)) {
    execFileSync("mvn", [
      "--quiet",
      "--file",
      `${SOURCE}/pom.xml`,
      "dependency:copy-dependencies",
      `-DoutputDirectory=${JARS}`,
    ]);
    execFileSync("javac", ["-proc:none", "-cp", `${JARS}/*`, "-d", JARS, `${SOURCE}/Peers.java`]);
  }
  const run = await runMeasured(
    "java",
    ["-cp", `${JARS}:${JARS}/*`, "Peers", peer],
    `${inputs.join("\n")}\n`,
  );
  const lines = run.output
    .split("\n")
    .filter((line) => line.startsWith("="))
    .map((line) => line.slice(1).replaceAll("\u001f", "\n"));
  return { ...run, lines };
}
