import type { Passage } from "../../document/document";
import { statedMillimoles, valueOf, weighedMillimoles } from "../../document/procedures";
import { findQuantities } from "../../text/entities/quantities";
import type { Mention } from "../../text/grammar/materials";
import { overlaps } from "../../text/corrections";
import { within } from "../../text/types";
import type { Subject } from "../subjects";
import { amountOf, mentionsIn, rounded, structureOfMention } from "./amounts";

import { slipAt, type Rule, type Scope, type Slip } from "./rule";

/** After any of these, the yield is not simply the product over what went in. */
const INDIRECT =
  /\b(?:steps|based on|brsm|recovered|aliquot|a portion|half of|batch(?:es)?|crops?|combined with|previous|conversion|overall|purity|pure by|contain(?:ing|ed|s)|mixture of (?:iso|dia|reg)|repeated|in total|total|second|salt|per cent|correct)/i;
/** In percentage points. */
const TOLERANCE = 3;
/** A product that has met these may be their salt without the name saying so. */
const SALTS = [
  [/HCl|hydrochlor|hydrogen chloride|SOCl2|thionyl/, [36.46, 72.92]],
  [/TFA|trifluoroacet/, [114.02]],
  [/HBr|hydrobrom/, [80.91]],
  [/formic|HCOOH/, [46.03]],
] as const;
/** Two, three or four of one reactant may go into the product. */
const STOICHIOMETRIES = [1, 2, 3, 4];

async function checkSubject(scope: Scope, subject: Subject): Promise<Slip | undefined> {
  const yields = subject.properties.filter(({ type }) => type === "yield");
  const stated = yields.at(0);
  const prose = subject.stretches
    .map(({ passage, start, end }) => passage.analysis.prose.text.slice(start, end))
    .join(" ");
  if (!stated || yields.length > 1 || stated.value.length > 1 || stated.relation || INDIRECT.test(prose))
    return undefined;

  const { text } = stated.passage.analysis.prose;
  const from = Math.max(0, stated.start - 160);
  const near = findQuantities(text.slice(from, stated.end + 24)).map((found) => ({
    ...found,
    start: found.start + from,
    end: found.end + from,
  }));
  const used: { passage: Passage; mention: Mention }[] = subject.stretches.flatMap((stretch) =>
    mentionsIn(stretch.passage).flatMap((mention) =>
      within(mention.material, stretch) &&
      mention.material.role !== "product" &&
      !(stretch.passage === subject.introduced.passage && overlaps(mention.material, subject.introduced))
        ? [{ passage: stretch.passage, mention }]
        : [],
    ),
  );
  const beside = (measure: string) =>
    near.findLast(
      ({ measure: own, start, end, value }) =>
        own === measure &&
        value?.length === 1 &&
        !(measure === "amount" ? /\bof\b/ : / to (?:give|yield|afford|obtain)/).test(
          text.slice(end, stated.start),
        ) &&
        /^(?:[ ,;:()=[\]]|yield|of [^,;.]{1,120}?(?= ?\(|,)|[\d.]+ ?(?:m?g|[mμ]?mol)\b|in)*$/i.test(
          text.slice(Math.min(end, stated.end), Math.max(start, stated.start)),
        ),
    );
  const [mass, amount] = [beside("mass"), beside("amount")];
  // In "X (2.2 mmol), 500 mg (83%)" the moles are the last reactant's.
  const moles = amount && mass && text.slice(amount.end, mass.start).startsWith("),") ? undefined : amount;
  const structure = mass && (await scope.structureOf(subject));
  const made =
    moles?.value ??
    (mass?.value && structure
      ? [0, ...SALTS.flatMap(([words, added]) => (words.test(prose) ? added : []))].map(
          (added) => (1000 * (mass.value?.[0] ?? 0)) / (structure.mass + added),
        )
      : []);
  if (!made.length) return undefined;

  const inputs: { millimoles: number; slack: number; name: string; isReactant: boolean; mass?: number }[] =
    [];
  for (const { passage, mention } of used) {
    const { material } = mention;
    if (
      material.amounts.some(
        (amount) =>
          passage === stated.passage && (amount.start === mass?.start || amount.start === moles?.start),
      )
    )
      continue;
    const own = await structureOfMention(scope, passage, mention);
    const amounts = [statedMillimoles(material), weighedMillimoles(material, own?.mass)].filter(
      (value) => value !== undefined,
    );
    const isReactant = material.role === "reactant";
    // A reactant of unknown amount may be the limiting one, unless it is given as an excess.
    if (
      !amounts.length &&
      isReactant &&
      !((valueOf(material, "equivalents") ?? 0) > 1) &&
      (!inputs.length ||
        valueOf(material, "mass") ||
        !used.some((other) => other.mention.material.text === material.text && other.mention !== mention)) &&
      material.amounts.length + Number(!inputs.length) > 0
    )
      return undefined;
    const slack = Math.min(
      amountOf(mention, "amount")?.slack ?? 1,
      amountOf(mention, "mass")?.slack ?? 1,
      0.2,
    );
    inputs.push(
      ...amounts.map((millimoles) => ({
        millimoles,
        slack,
        name: material.text,
        isReactant,
        mass: own?.mass,
      })),
    );
  }
  const limiting = inputs
    .filter(({ isReactant }) => isReactant)
    .sort((a, b) => a.millimoles - b.millimoles)
    .at(0);
  if (!limiting) return undefined;
  const written = (moles ?? mass)?.text.match(/[\d.]+/)?.[0].replace(/^[0.]+|\./g, "") ?? "1";
  // An amount that the grammar gave to no compound, or to a reagent, may still be the substrate's.
  const loose = subject.stretches.flatMap(({ passage, start, end }) =>
    passage.analysis.entities.flatMap((entity) =>
      entity.measure === "amount" &&
      within(entity, { start, end }) &&
      entity.start !== moles?.start &&
      entity.value &&
      entity.value[0] <= limiting.millimoles
        ? [{ millimoles: entity.value[0], slack: limiting.slack, mass: undefined }]
        : [],
    ),
  );
  const bases = [
    ...inputs.filter(({ isReactant, millimoles }) => isReactant || millimoles <= limiting.millimoles),
    ...loose.filter(({ millimoles }) => !inputs.some((input) => input.millimoles === millimoles)),
  ];
  const fits = bases.some(({ millimoles, slack, mass: own }) =>
    STOICHIOMETRIES.filter(
      (count) => count === 1 || (structure && own ? structure.mass > 0.6 * count * own : count === 2),
    ).some((count) =>
      made.some(
        (product) =>
          Math.abs((100 * product * count) / millimoles - stated.value[0]) <=
          TOLERANCE + stated.value[0] * (slack + 1 / Number(written)),
      ),
    ),
  );
  const expected = (100 * made[0]) / limiting.millimoles;
  // So far off, the name that was found is only part of the product's, or the limiting reactant was not seen.
  const isUnlikely = !moles && (expected > 125 || expected < stated.value[0] / 3);
  if (fits || isUnlikely || (expected > 100 && stated.value[0] >= 98 && expected < 150)) return undefined;
  const product = moles
    ? moles.text
    : `${mass?.text} ÷ ${structure?.mass.toFixed(2)} g/mol = ${rounded(made[0])} mmol`;
  const message = `${product}, which from ${rounded(limiting.millimoles)} mmol of ${limiting.name} is ${expected.toFixed(0)}%, not ${stated.text}.`;
  return slipAt(stated.passage, stated, message, expected <= 100 ? expected.toFixed(0) : undefined);
}

/** A yield against the limiting reactant and the amount of product. */
export const percentYield: Rule = {
  name: "yield",
  async *check(scope) {
    for (const subject of scope.subjects) {
      await scope.pause();
      const slip = await checkSubject(scope, subject);
      if (slip) yield slip;
    }
  },
};
