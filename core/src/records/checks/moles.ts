import type { Passage } from "../../document/document";
import type { Mention } from "../../text/grammar/materials";
import { agree, amountOf, mentionsIn, rounded, structureOfMention, type Amount } from "./amounts";
import { unstatedForms } from "./forms";
import { slipAt, type Rule, type Scope, type Slip } from "./rule";

/** Words that say that what was weighed is not the compound alone. */
const DILUTED =
  /%|\(\d:\d\)|liberated|, of the|solution of|soln|dispers|suspension in|in (?:mineral )?oil|\baq|conc|crude|resin|polymer|support|\bwet\b|pur(?:e|ity)|salt|hydra|complex|adduct|\bfree ?base|contain|mixture|theor|corrected|assum|max|approx|about|\bca\b|~|\bHCl\b|\bTFA\b|\d ?[MN]\b/i;
/** These are sold at a strength that often goes unsaid. */
const SOLD_DILUTE =
  /^(?:HNa|HK|C7H5ClO3|H2O2|CH2O|ClH|BrH|HI|H3N|H5NO|H4N2|HNO3|H3O4P|HKO|CH5N|C2H7N|C4H10O2|C14H10O4|C2H2O2|MnO2|C4H6O3|Na2O4S2|ClNaO2?|Pd|Ni|Pt|C9H21O6P3|H3NO|ClHO4|C16H36FN|Na2S|HNaS)$/;

async function byMass(
  scope: Scope,
  passage: Passage,
  mention: Mention,
  moles: Amount,
): Promise<Slip | undefined> {
  const mass = amountOf(mention, "mass");
  const { text } = passage.analysis.prose;
  // Two amounts tell of one thing only when they stand side by side.
  const between =
    mass &&
    text.slice(Math.min(mass.entity.end, moles.entity.end), Math.max(mass.entity.start, moles.entity.start));
  if (!mass || (between ?? "").replace(/[\d.]+ ?(?:[mμ][lL]|%|eq\w*\.?)/g, "").length > 6) return undefined;
  // In "from X as an oil (2.9 g, 18 mmol, 99%)" the amounts are the product's.
  if (
    /\bas an? /.test(text.slice(mention.material.end, mass.entity.start)) &&
    /\b(?:from|and|with) $/.test(text.slice(0, mention.material.start))
  )
    return undefined;
  // In "X. Obtained from intermediate 2 (116 mg)" they are another compound's.
  if (/[A-Z]\w+ed from /.test(text.slice(mention.material.end, mass.entity.start))) return undefined;
  const structure = await structureOfMention(scope, passage, mention);
  if (!structure) return undefined;
  const { material } = mention;
  const [from, to] = [
    Math.min(material.start, mass.entity.start),
    Math.max(material.end, moles.entity.end, mass.entity.end),
  ];
  const around =
    text
      .slice(Math.max(0, from - 14), material.start)
      .replace(/.*(?:\), | and |(?:solution|mixture) of )/, "") +
    " " +
    text.slice(material.end, to) +
    (/^[^()]{0,40}\)(?: \([^()]{0,40}\))?|^ [^,.]{0,14}/.exec(text.slice(to))?.[0] ?? "");
  const percent = material.role === "product" ? undefined : amountOf(mention, "percent");
  const rest = material.role === "product" ? around.replace(/[\d.]+ ?%/, "") : around;
  if (
    (!percent && (DILUTED.test(rest) || SOLD_DILUTE.test(structure.formula))) ||
    /^(?:Pd|Pt|Ni|Rh|Ru)$/.test(structure.formula)
  )
    return undefined;
  const shares = percent ? [percent.value / 100, 1] : [1];
  const millimoles = (share: number, added = 0): number =>
    (1000 * mass.value * share) / (structure.mass + added);
  const slack = mass.slack + moles.slack;
  if (
    shares.some((share) =>
      unstatedForms(structure).some((added) =>
        agree(millimoles(share, added), moles.value, added ? slack - 0.045 : slack),
      ),
    )
  )
    return undefined;
  // A percentage that is not clearly a strength leaves the sum unknown.
  if (
    percent &&
    !/oil|dispers|pur|w\/w|wt|aq|%[,;] ?\d|\d ?% [A-Za-z]{3}/.test(
      around + text.slice(percent.entity.start, percent.entity.end + 5),
    )
  )
    return undefined;
  const expected = millimoles(shares[0]);
  const sum = `${mass.entity.text}${percent ? ` × ${percent.value}%` : ""} ÷ ${structure.mass.toFixed(2)} g/mol = ${rounded(expected)} mmol`;
  return slipAt(passage, moles.entity, `${sum}, not ${moles.entity.text}.`, moles.rewritten(expected));
}

function byVolume(passage: Passage, mention: Mention, moles: Amount): Slip | undefined {
  const volume = amountOf(mention, "volume");
  const isMonoprotic = /^(?:HCl|NaOH|KOH|LiOH|hydrochloric acid|\w+ium hydroxide)$/i.test(
    mention.material.text,
  );
  const strength =
    amountOf(mention, "concentration") ?? (isMonoprotic ? amountOf(mention, "normality") : undefined);
  // With a mass beside it, or after a solvent, the volume and the molarity are the reaction's.
  if (!volume || !strength || amountOf(mention, "mass") || strength.value < 0.05) return undefined;
  const expected = volume.value * strength.value;
  if (agree(expected, moles.value, volume.slack + moles.slack + Math.min(0.03, strength.slack)))
    return undefined;
  return slipAt(
    passage,
    moles.entity,
    `${volume.entity.text} × ${strength.entity.text} = ${rounded(expected)} mmol, not ${moles.entity.text}.`,
    moles.rewritten(expected),
  );
}

/** A mass, or a volume and a concentration, against the moles beside it. */
export const moles: Rule = {
  name: "moles",
  async *check(scope) {
    for (const passage of scope.passages) {
      await scope.pause();
      for (const mention of mentionsIn(passage)) {
        const stated = amountOf(mention, "amount");
        const slip =
          stated &&
          !stated.entity.isCorrected &&
          (byVolume(passage, mention, stated) ?? (await byMass(scope, passage, mention, stated)));
        if (slip) yield slip;
      }
    }
  },
};
