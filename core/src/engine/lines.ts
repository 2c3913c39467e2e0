import type { Page } from "./types";

/** There is a line for each structure and no other, so a reaction goes with its products. */
export function structureLines(source: string, { page, structures, reactions }: Page) {
  const madeBy = (index: number) =>
    reactions
      .filter(({ products }) => products.includes(index))
      .map(({ smiles, conditions, arrow }) => ({ smiles, conditions, arrow }));
  return structures.map((structure, index) => ({ source, page, ...structure, reactions: madeBy(index) }));
}
