import { useOf } from "../entities/substances";
import type { Action, ActionType, Material } from "../types";

const REACTING = new Set<ActionType>(["Stir", "Heat", "Synthesize", "Wait"]);
const SEPARATING = new Set<ActionType>([
  "Quench",
  "Extract",
  "Wash",
  "Dry",
  "Filter",
  "Concentrate",
  "Partition",
  "Purify",
  "Precipitate",
  "Recover",
  "Remove",
]);
const WORKUP_LIQUIDS =
  /^(water|H2O|brine|ethyl acetate|EtOAc|AcOEt|(diethyl )?ether|Et2O|hexanes?|heptane)$/i;
const STOPPING_VERBS = /^(dilut|neutrali|acidifi|basifi|adjust|made)/i;

/** The steps that come after a reaction, until another one is set up. */
export function findWorkup(text: string, steps: readonly Action[], startsInWorkup: boolean): Set<Action> {
  const workup = new Set<Action>();
  let [isWorkup, hasReacted] = [startsInWorkup, startsInWorkup];
  let hasCharged = false;
  for (const [index, step] of steps.entries()) {
    const verb = text.slice(step.trigger.start, step.trigger.end);
    const ahead = steps.slice(index + 1, index + 8);
    const next = ahead.find(({ type }) => REACTING.has(type) || SEPARATING.has(type));
    const reactsNext = !!next && REACTING.has(next.type) && !isBrief(next);
    if (SEPARATING.has(step.type)) {
      // A flask may be dried, or a hydride washed, before anything has happened.
      isWorkup ||= hasReacted || !reactsNext || (hasCharged && step.type === "Quench");
    } else if (step.type === "Synthesize") {
      isWorkup = false;
    } else if (step.type === "Add" || step.type === "Dissolve") {
      // An acid that is measured out just before a separation only neutralises.
      const bringsReactant = step.materials.some(
        (material) => isReactive(material) && (reactsNext || !hasReacted || useOf(material.text) !== "acid"),
      );
      const stirsThenSeparates =
        next?.type === "Stir" &&
        SEPARATING.has(ahead[ahead.indexOf(next) + 1]?.type) &&
        step.materials.some(({ text: name }) => WORKUP_LIQUIDS.test(name));
      const setsUp = ahead
        .slice(0, next ? ahead.indexOf(next) : undefined)
        .some(({ materials }) => materials.some(isReactive));
      const followsSolventRemoval = ["Concentrate", "Remove"].includes(steps[index - 1]?.type);
      if (isWorkup)
        isWorkup = !((reactsNext && (bringsReactant || setsUp)) || (followsSolventRemoval && setsUp));
      else if (hasCharged && !bringsReactant && step.materials.length) {
        isWorkup =
          (hasReacted && (!reactsNext || stirsThenSeparates) && !setsUp) ||
          (/^pour/i.test(verb) && (hasReacted || !reactsNext)) ||
          (STOPPING_VERBS.test(verb) && !reactsNext);
      } else
        isWorkup =
          !hasCharged && !reactsNext && !bringsReactant && (STOPPING_VERBS.test(verb) || /^pour/i.test(verb));
    }
    hasReacted ||= REACTING.has(step.type);
    hasCharged ||= step.materials.length > 0 || hasReacted;
    if (isWorkup) workup.add(step);
  }
  return workup;
}

/** A few minutes of stirring after a quench is no reaction. */
function isBrief({ conditions, type }: Action): boolean {
  const minutes = conditions.find((condition) => condition.type === "time")?.value?.at(-1);
  return type === "Stir" && minutes !== undefined && minutes <= 20;
}

function isReactive({ text, amounts }: Material): boolean {
  const use = useOf(text);
  if (use === "solvent" || use === "aid" || use === "gas") return false;
  const has = (...measures: string[]): boolean =>
    amounts.some(({ measure = "" }) => measures.includes(measure));
  return (
    has("amount", "equivalents") ||
    (use
      ? has("mass") || (use === "other" && !/ammonia|NH3/.test(text))
      : has("mass", "volume") && !has("concentration", "normality", "percent") && text.length > 8)
  );
}
