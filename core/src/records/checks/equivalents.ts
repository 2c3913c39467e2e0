import type { Passage } from "../../document/document";
import { findProcedures } from "../../document/procedures";
import type { Material } from "../../text/types";
import { agree, amountOf, mentionsIn, rounded } from "./amounts";
import { slipAt, type Rule } from "./rule";

/** Equivalents may be counted for each of a substrate's groups. */
const GROUPS = [1, 2, 3, 4];
/** Equivalents are nominal: 1.05 is written 1.1, and 2.8 is written 3. */
const NOMINAL = 0.06;

/** "(0.5 mmol, 1 equiv)" sets the scale even after a code that was not taken for a compound. */
function unclaimedIn(passage: Passage): { material: Pick<Material, "amounts" | "role"> }[] {
  const claimed = new Set(
    mentionsIn(passage).flatMap(({ material }) => material.amounts.map(({ start }) => start)),
  );
  const quantities = passage.analysis.entities.filter(({ measure, start }) => measure && !claimed.has(start));
  return quantities.slice(1).flatMap((ratio, index) => {
    const moles = quantities[index];
    const isPair =
      moles.measure === "amount" && ratio.measure === "equivalents" && ratio.start - moles.end < 3;
    return isPair ? [{ material: { amounts: [moles, ratio], role: "other" as const } }] : [];
  });
}

/** Equivalents against moles, where the procedure shows what one equivalent is. */
export const equivalents: Rule = {
  name: "equivalents",
  async *check(scope) {
    for (const procedure of scope.parts.flatMap(({ passages }) => findProcedures(passages))) {
      await scope.pause();
      const items = procedure.passages.flatMap((passage) =>
        [...mentionsIn(passage), ...unclaimedIn(passage)].flatMap((mention) => {
          const moles = amountOf(mention, "amount");
          return moles && mention.material.role !== "product"
            ? [{ passage, mention, moles, ratio: amountOf(mention, "equivalents") }]
            : [];
        }),
      );
      for (const item of items) {
        const { passage, moles, ratio } = item;
        if (!ratio) continue;
        const others = items
          .filter((other) => other !== item)
          .map((other) => ({ ...other, basis: other.moles.value / (other.ratio?.value ?? 1) }));
        const counted = others.filter((other) => other.ratio);
        const hasSupport = (one: (typeof others)[number]): boolean =>
          others.some((other) => other !== one && agree(one.basis, other.basis, NOMINAL));
        const reference =
          ratio.value === 1
            ? counted.find((one) =>
                counted.some((other) => other !== one && agree(one.basis, other.basis, 0)),
              )
            : (counted.find((one) => one.ratio?.value === 1) ??
              counted.find(hasSupport) ??
              (!counted.length && others[0]?.mention.material.role === "reactant" && items[0] !== item
                ? others[0]
                : undefined));
        // A round number of millimoles is the scale that was chosen, and not a rounding.
        const slack = Math.min(0.1, moles.slack) + Math.min(0.1, ratio.slack);
        const fits = others.some(
          (other) =>
            (other.ratio ?? other.mention.material.role === "reactant") &&
            (other === reference ? GROUPS : [1]).some((groups) =>
              agree(
                moles.value / ratio.value,
                other.basis * groups,
                (groups > 1 ? -0.04 : slack) + Math.min(0.05, other.moles.slack),
              ),
            ),
        );
        const hasUnknown = procedure.passages
          .flatMap(mentionsIn)
          .some(
            (mention) =>
              mention.material.role === "reactant" &&
              !amountOf(mention, "amount") &&
              mention.material.amounts.length > 0,
          );
        // One equivalent of something that was made on the way starts a step with a scale of its own.
        const isNewStep =
          ratio.value === 1 &&
          mentionsIn(passage).some(
            ({ material }) => material.role === "product" && material.start < moles.entity.start,
          );
        if (!reference || fits || isNewStep || (hasUnknown && reference.ratio?.value !== 1)) continue;
        const expected = moles.value / reference.basis;
        const message = `${moles.entity.text} ÷ ${rounded(reference.basis)} mmol = ${rounded(expected)} equivalents, not ${Number(ratio.value.toPrecision(4))}.`;
        yield slipAt(passage, ratio.entity, message, ratio.rewritten(expected));
      }
    }
  },
};
