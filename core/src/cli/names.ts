import { text as readAll } from "node:stream/consumers";
import { createInterface } from "node:readline";
import { inBulk } from "../engine/bulk";
import { HAS_OPSIN, NO_OPSIN, registryOf } from "../engine/names";
import { vocabularyFor } from "../engine/vocabulary";

export interface NameFlags {
  format: "text" | "jsonl";
}

/** The arguments, or else standard input: line by line from a terminal, and all at once from a pipe. */
async function* batchesOf(given: string[]): AsyncGenerator<string[]> {
  if (!HAS_OPSIN) console.error(NO_OPSIN);
  if (given.length) yield given;
  else if (process.stdin.isTTY) for await (const line of createInterface(process.stdin)) yield [line];
  else {
    const lines = (await readAll(process.stdin)).split(/\r\n?|\n/);
    yield lines.at(-1) ? lines : lines.slice(0, -1);
  }
}

const print = (lines: readonly string[]): unknown =>
  process.stdout.write(lines.map((line) => `${line}\n`).join(""));

export async function resolve(given: string[], { format }: NameFlags): Promise<void> {
  const vocabulary = await vocabularyFor(".");
  for await (const names of batchesOf(given)) {
    const found = await inBulk("resolve", names, vocabulary);
    const lines = [];
    for (const [index, name] of names.entries()) {
      const { smiles = null, warnings = [], ...rest } = found[index] ?? {};
      if (format === "jsonl")
        lines.push(
          JSON.stringify({ name, smiles, ...rest, ...(smiles && (await registryOf(smiles))), warnings }),
        );
      else {
        lines.push(smiles ?? "");
        for (const { message } of warnings) console.error(`${name}: ${message}`);
        const { formula, mass } = found[index] ?? {};
        if (!smiles && name.trim())
          console.error(
            `${name}: ${mass ? `${formula}, ${mass.toFixed(2)} g/mol; a formula gives no structure` : "not a name that is known"}`,
          );
      }
    }
    print(lines);
  }
}

export async function name(given: string[], { format }: NameFlags): Promise<void> {
  for await (const lines of batchesOf(given)) {
    const structures = lines.map((line) => /^\s*(\S*(?: \|[^|]*\|)?)/.exec(line)?.[1] ?? "");
    const found = await inBulk("name", structures);
    print(
      found.map((named, index) =>
        format === "jsonl" ? JSON.stringify({ smiles: structures[index], ...named }) : (named.name ?? ""),
      ),
    );
    for (const [index, named] of found.entries())
      if (!named.name && structures[index] && format === "text")
        console.error(
          `${structures[index]}: no systematic name${named.commonName ? `; its common name is ${named.commonName}` : ""}`,
        );
  }
}
