import type { Role } from "../text/types";
import { valueAt } from "./changes";
import type { Status } from "./record";
import { inFileOrder, type Row } from "./row";

export interface Query {
  /** Words to find anywhere, and terms such as `solvent:DMF`, `reactant:"benzyl bromide"` and `yield>80`. */
  text?: string;
  /** "kept", the default, is what is neither rejected nor merged; "changed" is what a re-run touched. */
  status?: Status | "kept" | "changed" | "invalid" | "all";
  /** The lowest and the highest. */
  confidence?: [number, number];
  /** A SMILES, a SMARTS or a name. */
  substructure?: string;
  /** `by` is a field, or "column:" and the name of a user's column. */
  sort?: { by: string; isDescending?: boolean };
  /** One page of one source. */
  place?: { path: string; page?: number };
}

/** What a query needs of chemistry. */
export interface Matcher {
  holds(substructure: string, structures: string[]): Promise<boolean[]>;
  smilesOf(name: string): Promise<string | undefined>;
}

const TERM =
  /(reactant|reagent|solvent|product|workup):\s*(?:"([^"]*)"|(\S+))|yield\s*([<>]=?)\s*(\d+(?:\.\d+)?)%?|"([^"]*)"|(\S+)/gi;
const collator = new Intl.Collator("en", { numeric: true });
const searchTexts = new WeakMap<Row, string>();

function searchText(row: Row): string {
  const { label, name, systematicName, smiles, inchiKey, source, columns, names = [] } = row;
  const parts = () => [
    label,
    name,
    systematicName,
    smiles,
    inchiKey,
    source?.path,
    source?.doi,
    source?.patent,
    ...names,
    ...Object.values(columns ?? {}),
  ];
  const text = searchTexts.get(row) ?? parts().join("\n").toLowerCase();
  searchTexts.set(row, text);
  return text;
}

export const isKept = ({ status }: Row): boolean => status === "new" || status === "accepted";

function hasStatus(row: Row, wanted: Query["status"] = "kept"): boolean {
  if (wanted === "kept") return isKept(row);
  if (wanted === "invalid") return isKept(row) && !row.smiles;
  return wanted === "all" || (wanted === "changed" ? !!row.change : row.status === wanted);
}

async function testFor(term: RegExpExecArray, matcher: Matcher): Promise<(row: Row) => boolean> {
  const [, role, quoted, bare, sign, limit, phrase, word] = term as (string | undefined)[];
  if (sign) {
    const direction = sign.startsWith(">") ? 1 : -1;
    return ({ preparation }) => {
      const excess = direction * ((preparation?.yield ?? NaN) - Number(limit));
      return excess > 0 || (excess === 0 && sign.length === 2);
    };
  }
  const text = quoted ?? bare ?? phrase ?? word ?? "";
  const lower = text.toLowerCase();
  if (!role) return (row) => searchText(row).includes(lower);
  const smiles = await matcher.smilesOf(text);
  return ({ preparation }) =>
    !!preparation?.participants.some(
      (used) =>
        used.role === (role.toLowerCase() as Role) &&
        (used.name.toLowerCase() === lower || used.label === text || (!!smiles && used.smiles === smiles)),
    );
}

export async function select(all: Iterable<Row>, query: Query, matcher: Matcher): Promise<Row[]> {
  const { text = "", status, confidence: [lowest, highest] = [0, 1], substructure, sort, place } = query;
  const tests = await Promise.all([...text.matchAll(TERM)].map((term) => testFor(term, matcher)));
  let rows = [...all].filter(
    (row) =>
      hasStatus(row, status) &&
      (!place || (row.source?.path === place.path && row.source.page === place.page)) &&
      (row.confidence ?? 1) >= lowest &&
      (row.confidence ?? 1) <= highest &&
      tests.every((test) => test(row)),
  );
  if (substructure?.trim()) {
    rows = rows.filter(({ smiles }) => smiles);
    const holds = await matcher.holds(
      substructure.trim(),
      rows.map(({ smiles }) => smiles ?? ""),
    );
    rows = rows.filter((_, index) => holds[index]);
  }
  rows.sort(inFileOrder);
  if (!sort) return rows;
  if (sort.by === "source") return sort.isDescending ? rows.reverse() : rows;
  const path = sort.by.startsWith("column:") ? ["columns", sort.by.slice("column:".length)] : [sort.by];
  const keyed = rows.map((row) => {
    const value = (valueAt(row, path) ?? "") as string | number;
    return { row, text: String(value), number: value === "" ? NaN : Number(value) };
  });
  // Empty cells come last either way.
  keyed.sort(
    (a, b) =>
      Number(!a.text) - Number(!b.text) ||
      (a.number - b.number || collator.compare(a.text, b.text)) * (sort.isDescending ? -1 : 1),
  );
  return keyed.map(({ row }) => row);
}
