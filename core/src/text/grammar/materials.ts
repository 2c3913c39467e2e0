import { isSubstance, type Entity, type Material } from "../types";
import type { Unit } from "./brackets";
import type { Token } from "./tokens";

/** A material, and the units from its leading amount to its last bracket. */
export interface Mention {
  material: Material;
  first: number;
  last: number;
  /** Absent when words stand for the compound. */
  entity?: Entity;
}

const STAND_INS =
  /^(compound|product|intermediate|material|residue|solid|oil|powder|crystals|foam|gum|syrup|liquid|needles|salt|isomer|catalyst)$/;
const FORMS = /^(solution|soln|suspension|dispersion|gas|powder|dust|turnings|salt|complex|catalyst|solid)$/;

const quantitiesIn = (tokens: readonly Token[]): Entity[] =>
  tokens.flatMap(({ entity }) => (entity?.type === "quantity" ? [entity] : []));

/** Each substance of a sentence's main line, with the amounts written before and after it. */
export function findMentions(text: string, units: readonly Unit[]): Mention[] {
  const mentions: Mention[] = [];
  for (let index = 0; index < units.length; index++) {
    const { entity, word } = units[index];
    const isNamed = !!entity && (isSubstance(entity) || entity.type === "label");
    const next = units.at(index + 1);
    if (!isNamed && (!STAND_INS.test(word) || next?.pos === "CM" || next?.entity?.type === "label")) continue;

    let [first, last] = [index, index];
    const floor = (mentions.at(-1)?.last ?? -1) + 1;
    while (first > floor && leadsUpTo(units, first - 1, index)) first--;
    while (last + 1 < units.length && trails(units[last + 1], units[last])) last++;
    // "from Example 12 (1.0 g)" and "as a white solid (1.2 g, 85%)" still tell of the same thing.
    const phraseEnd = quantitiesIn(units.slice(index, last + 1).flatMap(({ aside }) => aside)).length
      ? last
      : descriptionEnd(units, last);
    const amounts = units
      .slice(first, phraseEnd + 1)
      .flatMap((unit) => quantitiesIn([unit, ...ownAside(unit)]));
    if (isNamed || amounts.length || units[index - 1]?.word === "title") {
      const start =
        !isNamed &&
        index > first &&
        !units[index - 1].entity &&
        units[index - 1].pos !== "DT" &&
        units[index - 1].pos !== "IN"
          ? units[index - 1].start
          : units[index].start;
      const end =
        entity?.type !== "compound" && units[last].entity?.type === "label"
          ? units[last].end
          : units[index].end;
      mentions.push({
        material: { start, end, text: text.slice(start, end), amounts },
        first,
        last: phraseEnd,
        ...(entity && isSubstance(entity) && { entity }),
      });
      index = phraseEnd;
    }
  }
  return mentions;
}

/** Quantities after a compound within the bracket, "(60% in 5 mL oil)", are that compound's. */
function ownAside({ aside }: Unit): Token[] {
  return aside.filter(
    (token, index) => !(aside[index - 1]?.word === "in" && token.entity?.measure === "volume"),
  );
}

function leadsUpTo(units: readonly Unit[], index: number, head: number): boolean {
  const { pos, word, entity } = units[index];
  if (entity?.type === "quantity" || entity?.type === "state" || pos === "JJ" || pos === "DT") return true;
  if (/^(title|titled|target|compound|intermediate|expected|required)$/.test(word)) return true;
  const before = index > 0 ? units[index - 1] : undefined;
  if (word === "of")
    return (
      before?.entity?.type === "quantity" ||
      (!!before && FORMS.test(before.word) && leadsFromAmount(units, index - 1))
    );
  return FORMS.test(word) && index + 1 < head && leadsFromAmount(units, index);
}

/** "5 mL of a 2 M solution of" */
function leadsFromAmount(units: readonly Unit[], form: number): boolean {
  return units.slice(Math.max(0, form - 2), form).some(({ entity }) => entity?.type === "quantity");
}

function trails(unit: Unit, before: Unit): boolean {
  return (
    unit.entity?.type === "label" ||
    (FORMS.test(unit.word) && !before.aside.length) ||
    (unit.word === "aqueous" && !before.aside.length)
  );
}

function descriptionEnd(units: readonly Unit[], last: number): number {
  if (!/^(as|from|of|obtained|prepared)$/.test(units.at(last + 1)?.word ?? "")) return last;
  for (let index = last + 2; index < Math.min(units.length, last + 9); index++) {
    const { pos, aside, entity } = units[index];
    if (pos === "CM" || pos === "CC" || pos === "AUX" || pos === "TO" || entity?.type === "quantity") break;
    if (quantitiesIn(aside).length) return index;
  }
  return last;
}
