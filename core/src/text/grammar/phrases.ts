import type { Unit } from "./brackets";
import type { Mention } from "./materials";
import { beside, type Trigger } from "./triggers";

/** An action's phrase, as indices of units. */
export interface Phrase {
  trigger: Trigger;
  first: number;
  last: number;
  nested: boolean;
}

const SUBORDINATORS =
  /^(after|before|until|when|once|while|whereupon|whereby|upon|followed|which|then|prior)$/;
const OPENERS =
  /^(after|before|upon|on|by|while|followed|prior|to|subjected|with|under|allowed|allow|allowing|let|left)$/;
const JOINERS = new Set(["CC", "COMMA", "COLON", "DASH", "STOP", "SYM"]);
const BLENDS = /^(solution|mixture|suspension|slurry|soln|dispersion)$/;

/** Shares a sentence out among its actions. Words that belong to none stay with the nearest. */
export function findPhrases(
  units: readonly Unit[],
  triggers: readonly Trigger[],
  mentions: readonly Mention[],
): Phrase[] {
  const outer = triggers.filter((trigger) => trigger.construction !== "embedded");
  const starts = outer.map((trigger, rank) => (rank ? startOf(units, trigger, outer[rank - 1]) : 0));
  const phrases: Phrase[] = outer.map((trigger, rank) => ({
    trigger,
    ...trimmed(units, trigger.index, starts[rank], (starts.at(rank + 1) ?? units.length) - 1),
    nested: false,
  }));
  const inner = triggers
    .filter((trigger) => trigger.construction === "embedded")
    .map((trigger): Phrase => {
      const host = phrases.find(({ first, last }) => first <= trigger.index && trigger.index <= last);
      const [first, last] = embeddedExtent(units, trigger, mentions, triggers);
      return {
        trigger,
        first: Math.max(first, host?.first ?? 0),
        last: Math.min(last, host?.last ?? last),
        nested: !!host,
      };
    });
  return [...phrases, ...inner].sort((a, b) => a.trigger.index - b.trigger.index);
}

function trimmed(
  units: readonly Unit[],
  trigger: number,
  first: number,
  last: number,
): { first: number; last: number } {
  const isLink = ({ pos, word }: Unit): boolean => JOINERS.has(pos) || word === "then";
  while (
    first < trigger &&
    (isLink(units[first]) || (first === 0 && units[0].pos === "CD" && units[1].pos !== "NN"))
  )
    first++;
  while (last > trigger && !units[last].aside.length && isLink(units[last])) last--;
  return { first, last };
}

function startOf(units: readonly Unit[], trigger: Trigger, previous: Trigger): number {
  let start = trigger.index;
  const takes = ({ pos, word, entity }: Unit): boolean =>
    trigger.construction === "finite"
      ? (pos === "RB" && !entity) ||
        pos === "AUX" ||
        pos === "MD" ||
        pos === "TO" ||
        /^(allowed|left|kept|let)$/.test(word)
      : (pos === "RB" && !entity && !/^(off|out|up|down|dropwise)$/.test(word)) || OPENERS.test(word);
  if (units[start].verb?.form === "noun") {
    while (
      start - 1 > previous.index &&
      ["DT", "JJ", "NN", "CM"].includes(units[start - 1].pos) &&
      !units[start - 1].entity?.value
    )
      start--;
  }
  while (start - 1 > previous.index && takes(units[start - 1])) start--;
  return trigger.construction === "finite" ? subjectStart(units, previous, start) : start;
}

/** Where, between one verb and the next, the next one's subject begins. */
function subjectStart(units: readonly Unit[], previous: Trigger, verb: number): number {
  const breaks: number[] = [];
  for (let index = previous.index + 1; index < verb; index++) {
    const [{ pos, word }, next] = [units[index], units[index + 1]];
    const isJoin = pos === "CC" || pos === "COMMA";
    const opensNewSubject =
      next.pos === "DT" ||
      next.pos === "PRP" ||
      next.pos === "TO" ||
      next.pos === "CC" ||
      SUBORDINATORS.test(next.word);
    if (pos === "COLON" || (isJoin && opensNewSubject)) return index + 1;
    if (SUBORDINATORS.test(word)) return index;
    if (isJoin) breaks.push(index + 1);
  }
  // "Filtration and evaporation gave X" leaves its subject to the actions that make it up.
  if (
    !breaks.length ||
    (previous.construction === "leading" && !units.slice(verb).some(({ pos }) => pos === "AUX"))
  )
    return verb;
  const isPlural =
    /^(were|are)$/.test(units[verb].word) || /^(were|are)$/.test(beside(units, verb, 1)?.word ?? "");
  return (isPlural ? breaks.at(0) : breaks.at(-1)) ?? verb;
}

function embeddedExtent(
  units: readonly Unit[],
  { index, type }: Trigger,
  mentions: readonly Mention[],
  triggers: readonly Trigger[],
): [number, number] {
  const floor = (triggers.findLast((other) => other.index < index)?.index ?? -1) + 1;
  const ceiling = (triggers.find((other) => other.index > index)?.index ?? units.length) - 1;
  if (units[index].verb && units[index].verb.form !== "past") {
    const opener = units.findLastIndex(({ pos }, at) => at < index && (pos === "IN" || pos === "TO"));
    return [Math.max(floor, opener), index];
  }
  const following = mentions.filter((mention) => mention.first > index && mention.last <= ceiling);
  let last = following.at(0)?.last ?? index;
  if (type !== "Dissolve") {
    last = index;
    while (last < ceiling && units[last + 1].pos !== "AUX") last++;
  }
  // The solvent may be a mixture: THF/water, or THF (5 mL) and water (1 mL).
  for (const mention of type === "Dissolve" ? following.slice(1) : []) {
    const joiner = units[last + 1];
    const isVolume =
      mention.material.amounts.length > 0 &&
      mention.material.amounts.every(({ measure }) => measure === "volume");
    if (
      mention.first !== last + 2 ||
      !(["SYM", "DASH", "COLON"].includes(joiner.pos) || (joiner.pos === "CC" && isVolume))
    )
      break;
    last = mention.last;
  }

  const solute = mentions.findLast((mention) => mention.last < index && mention.first >= floor);
  const blend = units.findLastIndex(({ word }, at) => at >= floor && at < index && BLENDS.test(word));
  const reachesBlend =
    blend >= 0 && !units.slice(blend + 1, index).some(({ pos }) => pos === "AUX" || pos === "TO");
  let first = reachesBlend
    ? Math.min(blend, solute?.first ?? blend)
    : (solute?.first ?? Math.max(floor, index - 1));
  while (first > floor && ["DT", "JJ"].includes(units[first - 1].pos)) first--;
  return [first, last];
}
