import { rowsOf } from "../../chem/table";
import type { ActionType } from "../types";
import verbsTable from "../vocabulary/verbs.tsv?raw";

export type Form = "base" | "present" | "past" | "gerund" | "noun";

export interface Verb {
  lemma: string;
  action: ActionType;
  form: Form;
  /** Whether the same word is also the action's noun, as "reflux" is. */
  isAlsoNoun?: boolean;
}

const IRREGULAR_PASTS: Record<string, string[] | undefined> = {
  give: ["gave", "given"],
  take: ["took", "taken"],
  shake: ["shook", "shaken"],
  grow: ["grew", "grown"],
  freeze: ["froze", "frozen"],
  keep: ["kept"],
  stand: ["stood"],
  hold: ["held"],
  leave: ["left"],
  make: ["made"],
  get: ["got"],
  sit: ["sat"],
};

function* forms(lemma: string): Generator<[string, Form]> {
  // Both spellings of a doubled consonant are taken, which also forgives "stired".
  const stems = [lemma.replace(/e$/, ""), lemma, lemma + lemma.slice(-1)];
  yield [lemma, "base"];
  yield [lemma.replace(/(?<![aeiou])y$/, "ie").replace(/(?<=s|sh|ch|x)$/, "e") + "s", "present"];
  for (const stem of stems) yield [`${stem}ing`, "gerund"];
  for (const past of IRREGULAR_PASTS[lemma] ??
    [...stems, lemma.replace(/y$/, "i")].map((stem) => `${stem}ed`))
    yield [past, "past"];
}

const VERBS = new Map<string, Verb>();
for (const [type, verbs, nouns = ""] of rowsOf(verbsTable)) {
  const action = type as ActionType;
  for (const lemma of verbs.split(" "))
    for (const [word, form] of forms(lemma)) VERBS.set(word, { lemma, action, form });
  for (const lemma of nouns.toLowerCase().split(" ").filter(Boolean)) {
    const verb = VERBS.get(lemma);
    VERBS.set(lemma, verb ? { ...verb, isAlsoNoun: true } : { lemma, action, form: "noun" });
  }
}
for (const [word, verb] of [...VERBS])
  VERBS.set(word.replace(/([iy])z/, "$1s"), VERBS.get(word.replace(/([iy])z/, "$1s")) ?? verb);

/** The action that a lower-case word may name. Freeze-dried and back-extracted go by their last part. */
export function verbOf(word: string): Verb | undefined {
  return (
    VERBS.get(word) ?? (word.includes("-") ? VERBS.get(word.slice(word.lastIndexOf("-") + 1)) : undefined)
  );
}
