import { parse } from "csv-parse/sync";
import { readSdf } from "../chem/sdf";
import { canonicalSmiles } from "../chem/sketch";
import { looksLikeSmiles, namesSmiles } from "../document/smiles";
import { idFrom } from "./format";
import { STATUSES, type DatasetRecord, type RecordSource } from "./record";

/** A row of a table or a record of an SDF, before its structure is parsed. */
export interface Imported {
  line: number;
  /** A SMILES or a molfile. */
  structure: string;
  title?: string;
  fields: [string, string][];
  problem?: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
/** A title and some notes may stand above the header. */
const MOST_ROWS_ABOVE = 30;
const LABEL = /^(?:label|id|no\.?|(?:compound|cpd|cmpd)[ _.]*(?:id|no\.?|number|#)?)$/i;
const NAME = /^(?:(?:compound|chemical)[ _])?name$/i;

export function readImported(text: string, extension: string): Imported[] {
  if (/^\.(sdf|sd|mol)$/.test(extension))
    return readSdf(text).map(({ molfile, ...rest }) => ({ structure: molfile, ...rest }));
  const hasHeader = /^\s*smiles\t/i.test(text);
  return /^\.smi(les)?$/.test(extension) && !hasHeader ? readSmilesLines(text) : readTable(text);
}

function readSmilesLines(text: string): Imported[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const [, structure = "", rest = ""] = /^\s*([^\s#]\S*(?: \|[^|]*\|)?)\s*(.*)/.exec(line) ?? [];
    const [title, ...others] = rest.trim().split("\t");
    const fields = others.map((value, column): [string, string] => [`column ${column + 3}`, value]);
    return structure && !/^smiles$/i.test(structure) ? [{ line: index + 1, structure, title, fields }] : [];
  });
}

type Line = { record: string[]; info: { lines: number } };

function linesOf(text: string, delimiter: string, to?: number): Line[] {
  const options = {
    delimiter,
    to,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
    skip_records_with_empty_values: true,
  };
  return parse(text.replace(/\r\n?/g, "\n"), {
    ...options,
    record_delimiter: "\n",
    skip_records_with_error: to !== undefined,
  }) as unknown as Line[];
}

function readTable(text: string): Imported[] {
  const isStructure = (cell = ""): boolean => looksLikeSmiles(cell) && !!canonicalSmiles(cell);
  const guesses = DELIMITERS.flatMap((delimiter) => {
    const top = linesOf(text.slice(0, 200_000), delimiter, 2 * MOST_ROWS_ABOVE).map(({ record }) => record);
    const score = (at: number, column: number): number =>
      top.slice(at + 1).filter((row) => isStructure(row[column]) && row.length >= top[at].length).length;
    const headed = top
      .slice(0, MOST_ROWS_ABOVE)
      .flatMap((row, at) =>
        row.flatMap((cell, column) =>
          namesSmiles(cell) || /^structure$/i.test(cell)
            ? [{ at, column, isPlain: /^smiles$/i.test(cell) }]
            : [],
        ),
      );
    return headed.map((guess) => ({
      ...guess,
      delimiter,
      width: top[guess.at].length,
      score: score(guess.at, guess.column),
      heading: top[guess.at][guess.column],
    }));
  }).sort(
    (a, b) =>
      Number(b.isPlain) - Number(a.isPlain) ||
      Math.sign(b.score) - Math.sign(a.score) ||
      b.width - a.width ||
      b.at - a.at,
  );
  const best = guesses.at(0);
  if (!best) throw new Error('no column is headed "SMILES"');
  const rival = guesses.find(
    (guess) =>
      guess !== best && guess.delimiter === best.delimiter && guess.at === best.at && guess.score > 0,
  );
  if (rival && !best.isPlain && !/isomeric|canonical/i.test(best.heading + rival.heading))
    throw new Error(
      `both "${best.heading}" and "${rival.heading}" hold structures; head the one to import "SMILES"`,
    );
  // A canonical SMILES may have lost the stereochemistry that the isomeric one beside it has.
  const { column } = !best.isPlain && rival && /isomeric/i.test(rival.heading) ? rival : best;

  const [{ record: header }, ...rows] = linesOf(text, best.delimiter).slice(best.at);
  const names = header.map(unescaped).map((name, index, all) => {
    const copy = all.slice(0, index).filter((other) => other === name).length;
    return name ? (copy ? `${name} (${copy + 1})` : name) : `column ${index + 1}`;
  });
  return rows
    .filter(({ record }) => String(record) !== String(header))
    .map(({ record, info }) => ({
      line: info.lines,
      structure: record.at(column) ?? "",
      fields: record.flatMap((value, index): [string, string][] =>
        index === column ? [] : [[names.at(index) ?? `column ${index + 1}`, unescaped(value)]],
      ),
      ...(record.slice(header.length).some(Boolean) && {
        problem: "The row has more cells than the header, so they may be in the wrong columns.",
      }),
    }));
}

/** Undoes what our export does to keep a spreadsheet from running a cell. */
const unescaped = (cell: string): string => cell.replace(/^'(?='*[=+\-@\t\r])/, "");

export function recordOfImported(
  { line, structure, title, fields, problem }: Imported,
  parsed: Pick<DatasetRecord, "smiles" | "inchiKey">,
  source: RecordSource,
): DatasetRecord {
  const columns = new Map(fields.filter(([, value]) => value));
  function take(heading: RegExp, accepts: (value: string) => boolean = () => true): string | undefined {
    const name = fields.find(([candidate]) => heading.test(candidate))?.[0] ?? "";
    const value = columns.get(name);
    return value !== undefined && accepts(value) && columns.delete(name) ? value : undefined;
  }
  const label = take(/^label$/i) ?? take(LABEL) ?? (title || null);
  const name = take(NAME);
  const status = take(/^status$/, (value) => STATUSES.includes(value as never)) as
    DatasetRecord["status"] | undefined;
  const { smiles, inchiKey } = problem ? { smiles: null, inchiKey: null } : parsed;
  take(/^inchiKey$/i, (value) => value === inchiKey);
  const isMolfile = structure.includes("\n");
  if (isMolfile) take(/^smiles$/i, (value) => value === smiles);
  const warning =
    problem ??
    (smiles
      ? undefined
      : !structure
        ? "The row has no SMILES."
        : isMolfile
          ? "The molfile is not a possible molecule."
          : `"${structure}" is not a valid SMILES.`);
  return {
    id: idFrom(source.path, line),
    status: status ?? "new",
    label,
    smiles,
    inchiKey,
    name,
    columns: columns.size ? Object.fromEntries(columns) : undefined,
    origin: "import",
    source: { ...source, line },
    reading: {
      smiles,
      label,
      ...(warning && { warnings: [warning] }),
      ...(isMolfile ? { written: smiles ?? "", molfile: structure } : { written: structure }),
    },
  };
}
