import { rowsOf } from "../../chem/table";
import substancesTable from "../vocabulary/substances.tsv?raw";
import { wordsOf } from "../words";
import { phraseFinder } from "./phrases";

/** What a substance is normally for; substances.tsv explains each. */
export type Use = "solvent" | "medium" | "reagent" | "acid" | "aid" | "gas" | "analytical" | "other";

/** Capitals tell abbreviations and symbols apart, but not a word at the start of a sentence. */
const key = (word: string): string =>
  word.length > 3 && /^[A-Z][a-zü]+$/.test(word) ? word.toLowerCase() : word;

export const findSubstances = phraseFinder(
  rowsOf(substancesTable).flatMap(([use, names]) =>
    names.split(" | ").map((name) => [name, use as Use] as const),
  ),
  key,
);

export function useOf(name: string): Use | undefined {
  if (name.length > 60) return undefined;
  const found = findSubstances(wordsOf(name)).at(0);
  return found?.start === 0 && found.end === name.length ? found.value : undefined;
}
