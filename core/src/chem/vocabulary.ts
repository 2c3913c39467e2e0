import { graphOf } from "./graph";
import { otherEnd, type Fragment } from "./molecule";
import { withMol } from "./rdkit";
import { rowsOf } from "./table";
import companionsTable from "./vocabulary/companions.tsv?raw";
import groupsTable from "./vocabulary/groups.tsv?raw";

function smilesBySpelling(table: string): ReadonlyMap<string, string> {
  return new Map(
    rowsOf(table).flatMap(([spellings, smiles]) =>
      spellings.split(" ").map((spelling) => [spelling, smiles]),
    ),
  );
}

export const GROUPS = smilesBySpelling(groupsTable);
export const COMPANIONS = smilesBySpelling(companionsTable);

const fragments = new Map<string, Fragment>();

/** The fragment that a SMILES describes; each `*` marks a socket. */
export function fragmentOf(smiles: string): Fragment {
  const fragment = fragments.get(smiles) ?? parseFragment(smiles);
  fragments.set(smiles, fragment);
  return fragment;
}

function parseFragment(smiles: string): Fragment {
  const parsed = withMol(smiles, graphOf);
  if (!parsed) throw new Error(`The vocabulary holds a SMILES that is not valid: ${smiles}`);
  const { bonds } = parsed;
  const atoms = parsed.atoms.map(({ element, charge }) => ({ element, charge }));
  const stars = [...atoms.keys()].filter((index) => atoms[index].element === "*");
  const renumbered = (index: number): number => index - stars.filter((star) => star < index).length;
  return {
    atoms: atoms.filter((atom) => atom.element !== "*"),
    bonds: bonds
      .filter(({ from, to }) => !stars.includes(from) && !stars.includes(to))
      .map(({ from, to, order }) => ({ from: renumbered(from), to: renumbered(to), order })),
    sockets: stars.flatMap((star) =>
      bonds
        .filter(({ from, to }) => from === star || to === star)
        .map((bond) => renumbered(otherEnd(bond, star))),
    ),
  };
}
