import { withMol } from "../../chem/rdkit";
import type { SmilesCandidate } from "../../document/blocks";
import { LONGEST_SMILES } from "../../document/smiles";
import type { Rule, Scope } from "./rule";

// A candidate is the same object for as long as its paragraph is unchanged.
const verdicts = new WeakMap<SmilesCandidate, boolean>();

export async function* eachSmiles(
  scope: Scope,
  isWanted: (found: SmilesCandidate, part: Scope["parts"][number]) => boolean,
): AsyncGenerator<SmilesCandidate & { part: number; isValid: boolean }> {
  for (const [part, analysed] of scope.parts.entries()) {
    for (const { start, content } of analysed.blocks) {
      for (const found of content.smiles.filter(
        (one) => one.smiles.length <= LONGEST_SMILES && isWanted(one, analysed),
      )) {
        await scope.pause();
        const molecules = found.smiles.includes(">")
          ? found.smiles.split(" ")[0].split(">").filter(Boolean)
          : [found.smiles];
        const isValid = verdicts.get(found) ?? molecules.every((smiles) => withMol(smiles, () => true));
        verdicts.set(found, isValid);
        yield { ...found, start: start + found.start, end: start + found.end, part, isValid };
      }
    }
  }
}

function faultOf(smiles: string): string {
  const bare = smiles.split(" ")[0].replace(/\[[^\]]*\]/g, "*");
  const open = [...new Set(bare.match(/%\d\d|\d/g))].find(
    (ring) => (bare.match(/%\d\d|\d/g) ?? []).filter((other) => other === ring).length % 2,
  );
  if (bare.split("(").length !== bare.split(")").length || /[[\]]/.test(bare))
    return "its brackets do not pair up";
  if (open) return `ring ${open} is never closed`;
  return withMol(smiles, () => true, { sanitize: false })
    ? "an atom has too many bonds, or an aromatic ring lacks an [nH]"
    : "it cannot be parsed";
}

/** Text that its place declares to be a SMILES, and that is none. */
export const invalidSmiles: Rule = {
  name: "invalid-smiles",
  async *check(scope) {
    for await (const { part, start, end, smiles, isValid } of eachSmiles(
      scope,
      ({ isDeclared, smiles: text }) => isDeclared && !/^(?:[-–—?]+|n\/?a|none|null|nan|tbd)$/i.test(text),
    ))
      if (!isValid)
        yield { part, start, end, message: `This is not a valid SMILES: ${faultOf(smiles)}.`, fixes: [] };
  },
};
