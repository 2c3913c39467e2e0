import { inchiKeyOf } from "../chem/identifiers";
import { canonicalSmiles, molfileOfSmiles, smilesOfMolfile } from "../chem/sketch";
import { matchSubstructure } from "../chem/substructure";
import { nameOf, resolverFor } from "./names";
import type { Vocabulary } from "./vocabulary";

interface Batch<O = undefined> {
  items: string[];
  option: O;
}

/** Work on many small things, none of which needs a model. Each gives a result for each item. */
export const chemistryTasks = {
  resolve: ({ items, option }: Batch<Vocabulary>) => Promise.all(items.map(resolverFor(option))),
  name: ({ items }: Batch) => Promise.all(items.map(nameOf)),
  /** Each item is a SMILES or a molfile. */
  identify: ({ items }: Batch) =>
    items.map((text) => {
      const smiles = text.includes("\n") ? smilesOfMolfile(text) : canonicalSmiles(text);
      return { smiles, inchiKey: smiles && inchiKeyOf(smiles) };
    }),
  key: ({ items, option }: Batch<string>) => items.map((smiles) => inchiKeyOf(smiles, option)),
  layOut: ({ items }: Batch) => items.map(molfileOfSmiles),
  match: ({ items, option }: Batch<string>) => matchSubstructure(option, items),
};

export type ChemistryTasks = typeof chemistryTasks;
