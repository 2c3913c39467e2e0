import { dirname, join, resolve } from "node:path";
import type { OwnProperty } from "../text/values/kinds";
import { readJson } from "./files";
import { isWithinRoot } from "./root";

export const VOCABULARY_FILE = "kekulens.json";

/** A group's own names, each with its SMILES, and its own properties. */
export interface Vocabulary {
  names: Record<string, string>;
  properties: OwnProperty[];
}

export const NO_VOCABULARY: Vocabulary = { names: {}, properties: [] };

/** From the nearest kekulens.json in the folder or above it. */
export async function vocabularyFor(folder: string): Promise<Vocabulary> {
  const [here, path] = [resolve(folder), join(resolve(folder), VOCABULARY_FILE)];
  if (!(await isWithinRoot(here))) return NO_VOCABULARY;
  const given = await readJson(path);
  if (given === undefined) return dirname(here) === here ? NO_VOCABULARY : vocabularyFor(dirname(here));
  const [{ z }, { canonicalSmiles }] = await Promise.all([import("zod"), import("../chem/sketch")]);
  const words = z.array(z.string().trim().min(1));
  const parsed = z
    .strictObject({
      names: z.record(z.string(), z.string().refine(canonicalSmiles, "not a valid SMILES")).default({}),
      properties: z
        .array(z.strictObject({ type: z.string().min(1), cues: words.min(1), units: words.optional() }))
        .default([]),
    })
    .safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Error(
    `${path} has a mistake: ${parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ")}`,
  );
}
