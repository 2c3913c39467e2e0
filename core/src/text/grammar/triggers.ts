import { useOf } from "../entities/substances";
import type { ActionType } from "../types";
import type { Unit } from "./brackets";
import { senseOf } from "./senses";

/**
 * How the trigger sits in its sentence. A `finite` verb has its subject before it ("X was added",
 * "Y gave"); a `leading` one starts its phrase ("Add X", "and dried", "after filtration"); an
 * `embedded` one lies within another phrase ("X dissolved in Y", "with stirring").
 */
export type Construction = "finite" | "leading" | "embedded";

export interface Trigger {
  index: number;
  type: ActionType;
  construction: Construction;
}

const words = (list: string): Set<string> => new Set(list.split(" "));

const LIGHT_VERBS = words("allowed left kept let permitted continued set allow allowing leave");
const METHOD_PREPOSITIONS = words("by using via with under at to through on without for in");
const THINGS_NAMED_BY_GERUNDS = words(
  "bath bar agent funnel tube mantle block rate time period point chips conditions mixture solvent solution liquid",
);
const NOMINAL = new Set(["CM", "NN", "JJ"]);
const CLAUSE_OPENERS = new Set(["CC", "COMMA", "COLON", "DASH", "SYM", "STOP"]);

/** The nearest unit in one direction that is not an adverb. */
export function beside(units: readonly Unit[], index: number, step: 1 | -1): Unit | undefined {
  let at = index + step;
  while (at >= 0 && at < units.length && units[at].pos === "RB") at += step;
  return at < 0 ? undefined : units.at(at);
}

export function findTriggers(units: readonly Unit[]): Trigger[] {
  const triggers: Trigger[] = [];
  for (const [index, unit] of units.entries()) {
    if (unit.word === "in") {
      if (joinsSoluteAndSolvent(units, index, triggers.at(-1)))
        triggers.push({ index, type: "Dissolve", construction: "embedded" });
      continue;
    }
    const construction = constructionOf(units, index, triggers);
    const type = construction && senseOf(units, index, construction);
    if (type) triggers.push({ index, type, construction });
    else if (unit.verb && unit.pos !== "NN" && !construction)
      unit.pos = unit.verb.form === "past" || unit.entity ? "JJ" : "NN";
  }
  return triggers;
}

/** A verb with what stands around it. */
interface Setting {
  units: readonly Unit[];
  index: number;
  earlier: readonly Trigger[];
  verb: NonNullable<Unit["verb"]>;
  before: Unit | undefined;
  next: Unit | undefined;
  opensClause: boolean;
  describesNext: boolean;
}

function constructionOf(
  units: readonly Unit[],
  index: number,
  earlier: readonly Trigger[],
): Construction | undefined {
  const { verb, word } = units[index];
  if (!verb) return undefined;
  const [before, next] = [beside(units, index, -1), units.at(index + 1)];
  const opensClause =
    !before ||
    CLAUSE_OPENERS.has(before.pos) ||
    (index === 2 && units[0].pos === "CD") ||
    units[index - 1].word === "then";
  const describesNext =
    !!next &&
    NOMINAL.has(next.pos) &&
    !next.entity?.value &&
    next.entity?.type !== "temperature" &&
    next.entity?.type !== "time";
  // In "left to stir" and "kept stirring" the second verb is the action.
  const defers =
    LIGHT_VERBS.has(word) &&
    units
      .slice(index + 1, index + 3)
      .some(
        (unit, step) =>
          unit.verb && unit.verb.form === (step ? "base" : "gerund") && (!step || next?.pos === "TO"),
      );
  if (defers || before?.word === "without" || (index > 0 && units[index - 1].word === "not"))
    return undefined;

  const setting = { units, index, earlier, verb, before, next, opensClause, describesNext };
  switch (verb.form) {
    case "past":
      return pastConstruction(setting);
    case "gerund":
      return gerundConstruction(setting);
    case "present":
      return before &&
        ["NN", "CM", "WDT", "PRP"].includes(before.pos) &&
        next?.pos !== "AUX" &&
        isVerbAfterSubject(verb.action)
        ? "finite"
        : undefined;
    case "base":
      return baseConstruction(setting);
    case "noun":
      return nounConstruction(units, index, earlier);
  }
}

function pastConstruction(setting: Setting): Construction | undefined {
  const { units, index, earlier, verb, before, next, opensClause, describesNext } = setting;
  if (before?.word === "being" && units[index - 2]?.word === "without") return undefined;
  if (before?.pos === "AUX" || (before && LIGHT_VERBS.has(before.word))) return "finite";
  if (before?.word === "this" && verb.action === "Yield" && next?.word !== "product") return "finite";
  if (before && ["DT", "IN", "TO", "JJ"].includes(before.pos) && before.word !== "after") return undefined;
  if (verb.action === "Yield" && verb.lemma !== "obtain" && verb.lemma !== "form")
    return opensClause ? "leading" : "finite";
  if (
    describesNext ||
    (next?.pos === "VBN" && next.verb === undefined) ||
    (before?.entity?.type === "quantity" && opensBefore(units, index))
  )
    return undefined;
  // "X, prepared as in Example 2, was heated" tells where X came from.
  const isProvenance = before?.pos === "COMMA" && /^(prepare|synthesize|obtain)$/.test(verb.lemma);
  if (opensClause) return isProvenance || isAttributive(units, index) ? undefined : "leading";
  const hasVerbAfter =
    units.slice(index + 1).find((unit) => unit.pos === "AUX" || unit.pos === "CC" || unit.pos === "STOP")
      ?.pos === "AUX";
  if (verb.action === "Yield" || verb.action === "Synthesize")
    return verb.lemma === "form" && !hasVerbAfter ? "finite" : undefined;
  if (verb.action === "Dissolve" || verb.action === "ApparatusAction")
    return hasVerbAfter || !earlier.length ? "embedded" : "finite";
  return next?.pos === "AUX" ? undefined : hasVerbAfter && !earlier.length ? "embedded" : "finite";
}

function gerundConstruction({ units, index, verb, before, next }: Setting): Construction | undefined {
  if (before?.pos === "DT" && next?.pos !== "AUX" && next?.word !== "of") return undefined;
  if (
    next &&
    (THINGS_NAMED_BY_GERUNDS.has(next.word) || next.entity?.type === "apparatus" || next.word === "=")
  )
    return undefined;
  if (isFinished(units, index) || (verb.lemma === "result" && next?.word !== "in")) return undefined;
  if (before?.pos === "AUX" || (before && LIGHT_VERBS.has(before.word))) return "finite";
  return isManner(units, index) ? "embedded" : "leading";
}

function baseConstruction(setting: Setting): Construction | undefined {
  const { units, index, earlier, verb, before, opensClause, describesNext } = setting;
  if (before?.pos === "MD") return "finite";
  if (
    before?.pos === "TO" &&
    !(verb.isAlsoNoun && earlier.at(-1)?.type === "Heat" && index - (earlier.at(-1)?.index ?? 0) < 6)
  ) {
    if (describesNext && units[index].entity) return undefined;
    const helper = beside(units, units.indexOf(before), -1);
    return helper && (LIGHT_VERBS.has(helper.word) || helper.word === "brought")
      ? "finite"
      : verb.action === "Yield" ||
          verb.action === "Precipitate" ||
          verb.action === "Heat" ||
          verb.action === "Cool" ||
          units.some(({ word }) => LIGHT_VERBS.has(word))
        ? "leading"
        : undefined;
  }
  if (verb.isAlsoNoun && !opensClause) return nounConstruction(units, index, earlier);
  if (before?.word === "let") return "leading";
  return opensClause && isImperative(units, index, earlier) ? "leading" : undefined;
}

const isVerbAfterSubject = (action: ActionType): boolean =>
  action === "Yield" || action === "Precipitate" || action === "Partition";

/** "10 mL concentrated aqueous ammonia" */
function opensBefore(units: readonly Unit[], index: number): boolean {
  return units.at(index + 1)?.pos !== "IN" && units.at(index + 1)?.pos !== "TO";
}

/** The first of several adjectives: "to a cooled, stirred solution". */
function isAttributive(units: readonly Unit[], index: number): boolean {
  const [next, after] = [units.at(index + 1), units.at(index + 2)];
  return (
    index > 1 &&
    units[index - 2].pos === "JJ" &&
    !!next &&
    (next.pos === "COMMA" || next.pos === "CC") &&
    !!after &&
    NOMINAL.has(after.pos)
  );
}

function isImperative(units: readonly Unit[], index: number, earlier: readonly Trigger[]): boolean {
  const { verb, entity } = units[index];
  const next = units.at(index + 1);
  if (
    next &&
    (next.pos === "AUX" ||
      next.pos === "COLON" ||
      next.word === "of" ||
      next.word === "=" ||
      next.word === "cake")
  )
    return false;
  if (
    verb?.action === "Yield" ||
    ["filtrate", "layer", "microwave", "slurry", "drop"].includes(verb?.lemma ?? "")
  )
    return false;
  if (entity && next && NOMINAL.has(next.pos)) return false;
  const isPassiveSentence = units.some(
    (unit, at) => unit.pos === "AUX" && beside(units, at, 1)?.verb?.form === "past",
  );
  return (
    !isPassiveSentence ||
    (!earlier.length && next?.pos === "DT") ||
    earlier.some((trigger) => units[trigger.index].verb?.form === "base")
  );
}

/** "with stirring", "under ice cooling" */
function isManner(units: readonly Unit[], index: number): boolean {
  const opener = units
    .slice(Math.max(0, index - 3), index)
    .findLast((unit) => !NOMINAL.has(unit.pos) && unit.pos !== "RB" && unit.pos !== "DASH");
  return !!opener && ["with", "under"].includes(opener.word);
}

/** "After the addition was complete" tells of an action already given. */
function isFinished(units: readonly Unit[], index: number): boolean {
  const [first, second] = [units.at(index + 1), beside(units, index + 1, 1)];
  return (
    (first?.pos === "AUX" && /^(complet|finish|over|ended|stopped)/.test(second?.word ?? "")) ||
    units.slice(Math.max(0, index - 3), index).some(({ word }) => /^(completion|end|during)$/.test(word))
  );
}

function nounConstruction(
  units: readonly Unit[],
  index: number,
  earlier: readonly Trigger[],
): Construction | undefined {
  const { verb, word } = units[index];
  const next = units.at(index + 1);
  if (
    isFinished(units, index) ||
    next?.entity?.type === "apparatus" ||
    (next?.pos === "NN" && !next.entity && !next.verb) ||
    next?.pos === "COLON"
  )
    return undefined;
  if (word === "reaction") {
    const isConducted =
      next?.pos === "AUX" &&
      /^(conducted|carried|performed|run|effected)$/.test(beside(units, index + 1, 1)?.word ?? "");
    return isConducted || (index === 0 && (next?.word === "of" || next?.word === "with"))
      ? "leading"
      : undefined;
  }
  let opener = index - 1;
  while (
    opener >= 0 &&
    (NOMINAL.has(units[opener].pos) || ["DT", "DASH", "RB", "CD"].includes(units[opener].pos)) &&
    earlier.at(-1)?.index !== opener
  )
    opener--;
  const preposition = opener >= 0 ? units[opener].word : "";
  const governor = opener > 0 ? beside(units, opener, -1)?.word : undefined;
  const previous = earlier.at(-1);
  if (previous && previous.index === opener) return undefined;
  if (
    /^(subjected|submitted|followed|prior)$/.test(governor ?? "") ||
    (previous && units[previous.index].verb?.action === "Yield" && /^(by|via|through)$/.test(preposition))
  )
    return "leading";
  if (
    preposition === "without" ||
    /^(monitored|checked|analy[sz]ed|determined|shown|judged|indicated|confirmed)$/.test(governor ?? "")
  )
    return undefined;
  if (word === "hplc" && !/^(after|by)$/.test(preposition)) return undefined;
  if (word === "concentration" && /^(at|to|with|in|of)$/.test(preposition)) return undefined;
  if (word === "addition" && preposition === "in") return undefined;
  if (!METHOD_PREPOSITIONS.has(preposition) && preposition !== "of") return "leading";
  if (verb?.action === "Heat")
    return previous && ["Heat", "Wait"].includes(previous.type)
      ? undefined
      : previous
        ? "embedded"
        : "leading";
  // A method noun belongs to its verb: "collected by filtration".
  return previous || preposition === "of" ? undefined : "leading";
}

/** The "in" of "a solution of X (2 g) in THF". */
function joinsSoluteAndSolvent(
  units: readonly Unit[],
  index: number,
  previous: Trigger | undefined,
): boolean {
  const before = index ? units[index - 1] : undefined;
  if (
    !before ||
    previous?.index === index - 1 ||
    (!["CM", "NN", "CD", "COMMA"].includes(before.pos) && !before.aside.length)
  )
    return false;
  if (before.entity && ["temperature", "time", "apparatus"].includes(before.entity.type)) return false;
  let at = index + 1;
  while (at < units.length && at < index + 9 && units[at].pos !== "CM" && isSolventModifier(units[at])) at++;
  const solvent = units.at(at);
  if (solvent?.pos !== "CM") return false;
  const isEluent =
    /%$/.test(beside(units, index - 1, -1)?.word ?? "") && useOf(before.entity?.text ?? "") === "solvent";
  if (isEluent || (previous?.type === "Purify" && units[previous.index].verb?.action === "Purify"))
    return false;
  // "Dissolve X in Y" and "pour the mixture in water" already have their verb.
  const hasOwnVerb =
    previous &&
    previous.construction === "leading" &&
    units[previous.index].word !== "in" &&
    units[previous.index].verb?.action === "Dissolve";
  const nextVerb = units
    .slice(at)
    .find((unit, step) => unit.verb && beside(units, at + step, -1)?.pos === "AUX");
  return (
    !hasOwnVerb &&
    !(nextVerb?.verb?.lemma === "dissolve" && !previous) &&
    !/^(mixture|residue|reaction|presence)$/.test(before.word)
  );
}

function isSolventModifier({ pos, word, entity, verb }: Unit): boolean {
  return (
    ["DT", "JJ", "CD", "RB", "COLON", "SYM", "VBN"].includes(pos) ||
    entity?.type === "quantity" ||
    entity?.type === "state" ||
    (!verb && /^(of|mixture|mixed|solvent|minimum|amount|parts?)$/.test(word))
  );
}
