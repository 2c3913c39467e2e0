import { entitiesOf } from "../document/results";
import type { Span } from "../text/types";
import { inBulk } from "./bulk";
import { asStructure } from "./datasets";
import { listFiles } from "./files";
import { parseFiles } from "./notes";
import { addStructures } from "./tag";
import { vocabularyFor } from "./vocabulary";

export interface Hit extends Span {
  path: string;
  cell?: number;
  line: number;
  text: string;
}

/** The names and SMILES in a folder's notes that hold a substructure. A structure is listed once for each file or cell. */
export async function searchNotes(
  folder: string,
  query: string,
  onFile: (share: number, path: string) => void,
  signal?: AbortSignal,
): Promise<Hit[]> {
  const [files, vocabulary, pattern] = await Promise.all([
    listFiles([folder], "notes"),
    vocabularyFor(folder),
    asStructure(query, folder),
  ]);
  await inBulk("match", ["C"], pattern);
  const hits: Hit[] = [];
  let done = 0;
  for await (const outcome of parseFiles(files)) {
    signal?.throwIfAborted();
    onFile(++done / files.length, outcome.path);
    if (outcome.error) continue;
    await addStructures(outcome.parsed, vocabulary);
    for (const { cell, text, blocks, passages } of outcome.parsed) {
      const named = passages
        .flatMap((_, index) => entitiesOf(passages, index))
        .flatMap(({ start, end, smiles }) => (smiles ? [{ start, end, smiles }] : []));
      const written = blocks.flatMap(({ start, content }) =>
        content.smiles.map((found) => ({
          start: start + found.start,
          end: start + found.end,
          smiles: found.smiles,
        })),
      );
      const found = [
        ...new Map(
          [...named, ...written].sort((a, b) => b.start - a.start).map((one) => [one.smiles, one]),
        ).values(),
      ].sort((a, b) => a.start - b.start);
      const holds = await inBulk(
        "match",
        found.map(({ smiles }) => smiles.replace(/>+/g, ".")),
        pattern,
      );
      for (const { start, end } of found.filter((_, index) => holds[index]))
        hits.push({
          path: outcome.path,
          cell,
          start,
          end,
          line: text.slice(0, start).split("\n").length,
          text: text.slice(start, end),
        });
    }
  }
  return hits;
}
