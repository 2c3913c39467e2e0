import { dirname } from "node:path";
import { findProcedures, outlineOf } from "../document/procedures";
import { toCml, toXml } from "../engine/exports/xml";
import { toTurtle } from "../engine/exports/turtle";
import { listFiles } from "../engine/files";
import { parseFiles, type Parsed } from "../engine/notes";
import { addStructures, taggedOf, trainingLines } from "../engine/tag";
import { vocabularyFor } from "../engine/vocabulary";
import { complain } from "./output";

interface Writer {
  /** The root element that makes the output of several files one XML document. */
  root?: string;
  write: (source: string, parsed: Parsed) => string;
}

const WRITERS = {
  text: { write: forPeople },
  jsonl: { write: (source, parsed) => JSON.stringify({ source, ...taggedOf(parsed) }) },
  xml: { root: "Documents", write: toXml },
  cml: {
    root: 'cml xmlns="http://www.xml-cml.org/schema" xmlns:unit="http://www.xml-cml.org/unit/"',
    write: toCml,
  },
  turtle: { write: (source, parsed) => toTurtle(source, taggedOf(parsed)) },
  training: { write: (source, parsed) => trainingLines(source, parsed).join("\n") },
} satisfies Record<string, Writer>;

export interface TagFlags {
  format: keyof typeof WRITERS;
  structures?: boolean;
}

export async function tag(paths: string[], { format, structures }: TagFlags): Promise<void> {
  const files = await listFiles(paths, "notes");
  if (!files.length) return console.error(`no Markdown, text or notebook files in ${paths.join(", ")}`);
  const { root, write }: Writer = WRITERS[format];
  if (root) console.log(`<?xml version="1.0" encoding="UTF-8"?>\n<${root}>`);
  for await (const outcome of parseFiles(files)) {
    if (outcome.error) {
      complain(`${outcome.path}: ${outcome.error.message}`);
      continue;
    }
    if (structures) await addStructures(outcome.parsed, await vocabularyFor(dirname(outcome.path)));
    const written = write(outcome.path, outcome.parsed);
    if (written) process.stdout.write(`${written}\n`);
  }
  if (root) console.log(`</${root.split(" ")[0]}>`);
}

function forPeople(source: string, parsed: Parsed): string {
  const names = new Map<string, Set<string>>();
  for (const { type, role, text } of taggedOf(parsed).entities) {
    if (type === "compound" || type === "class")
      names.set(role ?? type, (names.get(role ?? type) ?? new Set<string>()).add(text));
  }
  const outlines = parsed.flatMap(({ passages }) => findProcedures(passages)).map(outlineOf);
  const lines = [...[...names].map(([kind, texts]) => `${kind}: ${[...texts].join("; ")}`), ...outlines];
  return [source, ...(lines.length ? lines : ["no chemistry found"])].join("\n  ");
}
