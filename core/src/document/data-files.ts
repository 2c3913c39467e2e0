import { parser as python } from "@lezer/python";
import { parse } from "csv-parse/sync";
import type { BlockReader, SmilesCandidate } from "./blocks";
import { candidateAt, findSmilesLines, namesSmiles } from "./smiles";

/** These formats hold no prose, only SMILES. */
const readerOf = (find: (text: string) => SmilesCandidate[]) => (): BlockReader => (text) => [
  { kind: "code", start: 0, end: text.length, content: { paragraphs: [], images: [], smiles: find(text) } },
];

export const smiReader = readerOf(findSmilesLines);

export const csvReader = readerOf((text) => {
  const rows = parse(text, {
    delimiter: [",", ";", "\t"],
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
  });
  const smilesColumns = new Set<number>();
  let at = 0;
  return rows.flatMap((cells) => {
    const isHeader = !smilesColumns.size;
    return cells.flatMap((cell, column) => {
      // The parser gives no offsets, but a cell without quotes in it is there letter for letter.
      const start = cell.includes('"') ? -1 : text.indexOf(cell, at);
      if (start < 0) return [];
      at = start + cell.length;
      if (isHeader && namesSmiles(cell)) smilesColumns.add(column);
      return candidateAt(cell, start, !isHeader && smilesColumns.has(column));
    });
  });
});

/** String literals. One that is assigned to `smiles` or passed to MolFromSmiles needs no other sign. */
export const pythonReader = readerOf((text) => {
  const found: SmilesCandidate[] = [];
  python.parse(text).iterate({
    enter({ name, from, to }) {
      const literal = name === "String" && /^([ru]?)(["'])([^"'\n]+)\2$/i.exec(text.slice(from, to));
      if (!literal) return;
      const [, prefix, , body] = literal;
      const isDeclared =
        /(?:FromSmiles\(|\b(?:\w+_)?smi(?:les)?\s*=)\s*$/i.test(text.slice(Math.max(0, from - 40), from)) &&
        !/[._][a-z]{3}|^smiles$/i.test(body);
      for (const candidate of candidateAt(body, from + prefix.length + 1, isDeclared)) {
        found.push({
          ...candidate,
          smiles: /r/i.test(prefix) ? candidate.smiles : candidate.smiles.replaceAll("\\\\", "\\"),
        });
      }
    },
  });
  return found;
});
