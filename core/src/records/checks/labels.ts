import { inchiKeyOf } from "../../chem/identifiers";
import { withMol } from "../../chem/rdkit";
import type { Rule } from "./rule";

const largestPart = (smiles: string): string =>
  smiles
    .split(" ")[0]
    .split(".")
    .reduce((a, b) => (b.length > a.length ? b : a));

function stereoOf(smiles: string): { defined: number; open: number } {
  const tags = withMol(smiles, (mol) => mol.get_stereo_tags()) ?? "";
  return { defined: tags.match(/\([RSEZ]\)/g)?.length ?? 0, open: tags.match(/\(\?\)/g)?.length ?? 0 };
}

/** A name against the SMILES or the drawing that has the same label. A salt form or less stereo is no slip. */
export const labels: Rule = {
  name: "name-and-structure",
  async *check(scope) {
    for (const [label, definitions] of scope.definitions) {
      const [named, drawn] = [
        definitions.filter(({ name }) => name),
        definitions.filter(({ name, smiles, image }) => !name && (smiles ?? image)),
      ];
      if (!drawn.length) continue;
      await scope.pause();
      const structures = await Promise.all(
        drawn.map(async ({ smiles, image, part }) => smiles ?? scope.readImage(part, image ?? "")),
      );
      const written = structures
        .flatMap((smiles) => (smiles ? [{ smiles, key: inchiKeyOf(largestPart(smiles)) }] : []))
        .filter(({ key }) => key);
      for (const { name = "", smiles: own, part, start, end } of named) {
        const meant = await scope.structureOf({ smiles: own, names: [name], labels: [] });
        const key = meant?.smiles && inchiKeyOf(largestPart(meant.smiles));
        if (!key || !meant.smiles || !written.length) continue;
        const stereo = stereoOf(meant.smiles);
        const isComparable = (smiles: string): boolean =>
          !smiles.includes("|") &&
          !stereo.open &&
          stereo.defined > 0 &&
          stereoOf(smiles).defined === stereo.defined;
        const twins = written.filter((other) => other.key?.startsWith(key.slice(0, 14)));
        if (twins.some((other) => other.key?.startsWith(key.slice(0, 23)) || !isComparable(other.smiles)))
          continue;
        const message = `"${name}" is ${meant.smiles}, but ${label} is given as ${twins.length ? "its stereoisomer " : ""}${(twins.at(0) ?? written[0]).smiles}.`;
        yield { part, start, end, message, fixes: [] };
      }
    }
  },
};
