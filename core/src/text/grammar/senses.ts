import type { ActionType } from "../types";
import type { Unit } from "./brackets";
import type { Construction } from "./triggers";

/** The words around a verb, for the few verbs whose meaning depends on them. */
interface Surroundings {
  /** The clause's words before the verb, and after it, each joined by spaces. */
  subject: string;
  rest: string;
  hasTemperature: boolean;
  hasCompound: boolean;
  unit: Unit;
}

const LAYERS = /\b(layers?|phases?|extracts?|fractions?|organics|filtrates?|washings)\b/;
const SOLIDS = /\b(solids?|precipitates?|crystals?|needles)\b/;
const CHROMATOGRAPHY = /chromatograph|hplc|column|\btlc|\bsfc|silica|isomer|stereomer|enantiomer/;

const SENSES: Record<string, ((around: Surroundings) => ActionType | undefined) | undefined> = {
  separate: ({ subject, rest }) => {
    if (/filtration|filter/.test(rest)) return "Filter";
    if (CHROMATOGRAPHY.test(subject + rest)) return "Purify";
    return LAYERS.test(subject + rest) || !SOLIDS.test(subject) ? "Partition" : "Precipitate";
  },
  separation: ({ subject, rest }) => (CHROMATOGRAPHY.test(subject + rest) ? "Purify" : "Partition"),
  isolate: ({ subject }) => (LAYERS.test(subject) ? "Partition" : "Recover"),
  distil: ({ subject, rest }) =>
    /^(\S+ ){0,3}(off|away)\b/.test(rest) || /solvent|excess/.test(subject) ? "Remove" : "Purify",
  form: ({ subject, unit }) =>
    SOLIDS.test(subject) && unit.verb?.form !== "base"
      ? "Precipitate"
      : unit.verb?.form === "base" || /\bwas\b/.test(subject)
        ? "Yield"
        : undefined,
  grow: ({ subject, rest }) => (SOLIDS.test(subject + rest) ? "Precipitate" : undefined),
  treat: ({ rest }) =>
    /^(as|in (the same|a similar|an analogous|a manner|analogy)|according|analogously|similarly|following)\b/.test(
      rest,
    )
      ? "Synthesize"
      : "Add",
  prepare: ({ subject }) =>
    /^(a|an|the) (\S+ )?(solution|mixture|suspension|slurry)\b/.test(subject) ||
    /\bsolutions?\b/.test(subject.split(" ").slice(-4).join(" "))
      ? undefined
      : "Synthesize",
  make: ({ rest }) =>
    /^(basic|acidic|alkaline|neutral)/.test(rest)
      ? "Add"
      : /^(by|from|using|according|in|as|following)\b/.test(rest)
        ? "Synthesize"
        : undefined,
  mix: ({ unit, rest }) => (unit.verb?.form === "gerund" && !/^(with|of)\b/.test(rest) ? "Stir" : "Add"),
  combine: ({ subject, hasCompound }) => (hasCompound && !LAYERS.test(subject) ? "Add" : undefined),
  place: ({ hasCompound, rest }) => (hasCompound && !/^under\b/.test(rest) ? "Add" : undefined),
  transfer: ({ hasCompound }) => (hasCompound ? "Add" : undefined),
  load: ({ hasCompound, rest }) => (hasCompound && !CHROMATOGRAPHY.test(rest) ? "Add" : undefined),
  adjust: ({ hasCompound }) => (hasCompound ? "Add" : undefined),
  drop: ({ hasCompound, hasTemperature }) => (hasCompound || !hasTemperature ? "Add" : undefined),
  take: ({ rest }) => (/^(\S+ ){0,2}up\b|^(in|into) (?!the next)/.test(rest) ? "Dissolve" : undefined),
  reach: ({ hasTemperature }) => (hasTemperature ? "Heat" : undefined),
  raise: ({ hasTemperature }) => (hasTemperature ? "Heat" : undefined),
  reduce: ({ subject, rest }) =>
    /volume|vacuo|vacuum|dryness|pressure/.test(subject + rest) ? "Concentrate" : "Synthesize",
  result: ({ rest, unit }) => (rest.startsWith("in ") && unit.verb?.form !== "base" ? "Yield" : undefined),
  leave: ({ unit }) => (unit.verb?.form === "past" ? "Wait" : "Yield"),
  give: ({ unit }) => (unit.word === "given" ? undefined : "Yield"),
};
SENSES.distill = SENSES.distil;
SENSES.treatment = SENSES.treat;

const CLAUSE_REACH = 14;

/** The action that a verb names where it stands; undefined when it names none there. */
export function senseOf(
  units: readonly Unit[],
  index: number,
  construction: Construction,
): ActionType | undefined {
  const unit = units[index];
  const sense = unit.verb && SENSES[unit.verb.lemma];
  if (!sense) return unit.verb?.action;
  const isBreak = (other: Unit): boolean =>
    other.pos === "COLON" || (other.verb?.form === "past" && other.pos !== "JJ");
  const before = units.slice(Math.max(0, index - CLAUSE_REACH), index);
  const after = units.slice(index + 1, index + CLAUSE_REACH);
  const subject =
    construction !== "leading" || unit.verb?.form === "noun"
      ? before.slice(before.findLastIndex(isBreak) + 1)
      : [];
  const end = after.findIndex((other) => isBreak(other) || other.pos === "COMMA" || other.pos === "CC");
  const rest = end < 0 ? after : after.slice(0, end);
  const spell = (some: readonly Unit[]): string => some.map(({ word }) => word).join(" ");
  return sense({
    subject: spell(subject),
    rest: spell(rest),
    hasTemperature: rest.some(({ entity }) => entity?.type === "temperature"),
    hasCompound: [...subject, ...rest].some(({ pos, entity }) => pos === "CM" || entity?.type === "label"),
    unit,
  });
}
