import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Span, Tagged } from "../../core/src/engine";

type Typed = Span & { type: string };

export interface Labelled {
  id: string;
  text: string;
  entities: Typed[];
  actions: Typed[];
  compounds: (Span & { role: string })[];
}

/** A span and what is claimed about it. Two agree when all three are equal. */
export type Claim = Span & { label?: string };

export interface Measure {
  truth(record: Labelled): Claim[];
  found(tagged: Tagged): Claim[];
}

const CHEMU_ROLES: Record<string, string | undefined> = {
  STARTING_MATERIAL: "reactant",
  REAGENT_CATALYST: "reagent",
  SOLVENT: "solvent",
  REACTION_PRODUCT: "product",
  OTHER_COMPOUND: "other",
};

const spans = (items: readonly Span[]): Claim[] => items.map(({ start, end }) => ({ start, end }));
const compounds = ({ entities }: Tagged): Claim[] =>
  entities
    .filter(({ type }) => type === "compound")
    .map(({ start, end, role }) => ({ start, end, label: role }));
const roles = (record: Labelled): Claim[] =>
  record.compounds.map(({ start, end, role }) => ({ start, end, label: role }));
const solvents = (claims: Claim[]): Claim[] => claims.filter(({ label }) => label === "solvent");
const chemuRoles = ({ entities }: Labelled): Claim[] =>
  entities.flatMap(({ start, end, type }) =>
    CHEMU_ROLES[type] ? [{ start, end, label: CHEMU_ROLES[type] }] : [],
  );

export const TEXT_SETS: Record<string, Record<string, Measure>> = {
  "chemdner.jsonl.gz": {
    names: {
      truth: ({ entities }) => spans(entities),
      // CHEMDNER never labels water or brine.
      found: ({ entities }) =>
        spans(
          entities.filter(
            ({ type, text }) => (type === "compound" || type === "class") && !/^(water|brine)$/i.test(text),
          ),
        ),
    },
  },
  "procedures.jsonl": {
    triggers: {
      truth: ({ actions }) => actions.map(({ start, end, type }) => ({ start, end, label: type })),
      found: ({ actions }) => actions.map(({ trigger, type }) => ({ ...trigger, label: type })),
    },
    compounds: { truth: (record) => spans(record.compounds), found: (tagged) => spans(compounds(tagged)) },
    roles: { truth: roles, found: compounds },
    solvents: { truth: (record) => solvents(roles(record)), found: (tagged) => solvents(compounds(tagged)) },
  },
  // ChEMU has no action types, no trigger for "in", and one role for work-up and other compounds.
  "chemu-sample.jsonl.gz": {
    triggers: {
      truth: ({ entities }) =>
        spans(entities.filter(({ type }) => type === "REACTION_STEP" || type === "WORKUP")),
      found: ({ actions }) =>
        spans(actions.map(({ trigger }) => trigger).filter(({ start, end }) => end - start > "in".length)),
    },
    roles: {
      truth: chemuRoles,
      found: (tagged) =>
        compounds(tagged).map((claim) => ({
          ...claim,
          label: claim.label === "workup" ? "other" : claim.label,
        })),
    },
  },
};

export async function readRecords<T = Labelled>(data: string, file: string, split = "eval"): Promise<T[]> {
  const bytes = await readFile(join(data, split, "text", file));
  return (file.endsWith(".gz") ? gunzipSync(bytes) : bytes)
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as T);
}
