import { overlaps, type Correction } from "../corrections";
import type { Prose } from "../prose";
import { within, type Action, type Entity, type Span } from "../types";
import { foldBrackets, type Unit } from "./brackets";
import { findMentions, type Mention } from "./materials";
import { findPhrases } from "./phrases";
import { splitSentences } from "./sentences";
import { tokenise } from "./tokens";
import { findTriggers, type Trigger } from "./triggers";

export interface Sentence extends Span {
  units: Unit[];
  mentions: Mention[];
  actions: Action[];
  /** Where analytical data begins, as an offset; Infinity when the sentence has none. */
  analysisFrom: number;
}

const CONDITIONS = new Set(["temperature", "time", "pressure", "atmosphere", "apparatus"]);
const ANALYSIS =
  /^(h?nmr|h-nmr|c-nmr|δh?c?|[hl]rms|lc-?ms|gc-?ms|ms|esi-?ms|es-?ms|ei-?ms|apci-?ms|ir|ft-?ir|uv|anal|analysis|calcd?|calculated|rf|mp|tlc)$/;

/** `flat` are the entities that do not overlap; `all` also has those that hold others. */
export function parseSentences(
  prose: Prose,
  flat: readonly Entity[],
  all: readonly Entity[],
  corrections: readonly Correction[],
): Sentence[] {
  const { text } = prose;
  const conditions = all.filter(({ type }) => CONDITIONS.has(type));
  let nextCondition = 0;
  return splitSentences(prose, tokenise(text, flat)).map((tokens) => {
    const [start, end] = [tokens[0].start, tokens[tokens.length - 1].end];
    const firstCondition = nextCondition;
    while (nextCondition < conditions.length && conditions[nextCondition].start < end) nextCondition++;
    const units = foldBrackets(tokens);
    const analysis = analysisStart(units);
    const steps = units.slice(0, analysis);
    const triggers = corrections.reduce(
      (found, correction) => corrected(found, steps, correction),
      findTriggers(steps),
    );
    const mentions = findMentions(text, steps);
    const actions = findPhrases(steps, triggers, mentions).map(({ trigger, first, last, nested }): Action => {
      const { start: from, end: to } = units[trigger.index];
      // More than the verb alone was selected, so the person has given the phrase.
      const given = corrections.find(
        (one) =>
          one.kind === "action" && within({ start: from, end: to }, one) && one.end - one.start > to - from,
      );
      const span = given
        ? { start: given.start, end: given.end }
        : { start: units[first].start, end: units[last].reach };
      return {
        type: trigger.type,
        ...span,
        trigger: { start: from, end: to },
        nested,
        materials: mentions.map(({ material }) => material).filter((material) => within(material, span)),
        conditions: conditions
          .slice(firstCondition, nextCondition)
          .filter((condition) => within(condition, span)),
        ...(trigger.type === "Yield" && percentIn(steps.slice(first, last + 1))),
      };
    });
    return { start, end, units, mentions, actions, analysisFrom: units.at(analysis)?.start ?? Infinity };
  });
}

function corrected(triggers: Trigger[], units: readonly Unit[], correction: Correction): Trigger[] {
  if (correction.kind !== "action") return triggers;
  const covered = [...units.keys()].filter((index) => overlaps(units[index], correction));
  const inside = triggers.filter(({ index }) => covered.includes(index));
  const old =
    inside.find(({ type }) => type === correction.type) ??
    inside.find(({ construction }) => construction !== "embedded") ??
    inside.at(0);
  const index =
    old?.index ??
    covered.find((at) => units[at].verb) ??
    covered.find((at) => units[at].pos === "VBN") ??
    covered.at(0);
  const others = triggers.filter(
    (trigger) => trigger !== old && (trigger.construction === "embedded" || !inside.includes(trigger)),
  );
  if (!correction.type || index === undefined) return others;
  const construction = old?.construction ?? (isMainVerb(units, index) ? "finite" : "leading");
  return [...others, { index, type: correction.type, construction }].sort((a, b) => a.index - b.index);
}

/** Spectra and the like run to the end of their sentence, unless a verb shows that the steps go on. */
function analysisStart(units: readonly Unit[]): number {
  const lastVerb = units.findLastIndex(
    (unit, index) => unit.verb?.form === "past" && isMainVerb(units, index),
  );
  const start = units.findIndex(
    ({ word }, index) => index > lastVerb && ANALYSIS.test(word) && !isMethod(units, index),
  );
  return start < 0 ? units.length : start;
}

const isMainVerb = (units: readonly Unit[], index: number): boolean =>
  units.slice(Math.max(0, index - 2), index).some(({ pos }) => pos === "AUX") ||
  units[index].verb?.action === "Yield";

/** "purified by preparative TLC to give" */
function isMethod(units: readonly Unit[], index: number): boolean {
  return units
    .slice(Math.max(0, index - 4), index)
    .some(({ word }) => word === "by" || word.startsWith("prep"));
}

function percentIn(units: readonly Unit[]): { yield: number } | undefined {
  const tokens = units.flatMap((unit) => [unit, ...unit.aside]);
  const found = tokens.find(
    ({ entity }, index) =>
      entity?.measure === "percent" &&
      !/^(ee|de|pure|purity|e)$/.test(tokens.at(index + 1)?.word ?? "") &&
      tokens.at(index + 1)?.pos !== "CM",
  );
  return found?.entity?.value && { yield: found.entity.value[0] };
}
