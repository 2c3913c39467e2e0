import { Unnameable, type Structure } from "./structure";

/** Where a ring system has more hydrogen than its most unsaturated form. */
export interface Hydrogen {
  /** The 1H of 1H-indole. */
  indicated: number[];
  /** The 1H of pyridin-2(1H)-one, which makes room for a suffix. */
  added: number[];
  hydro: number[];
}

const MOST_PLACED = 3;

/** `members` are in the order of their locants; a suffix takes the place of hydrogen at each of `suffixed`. */
export function hydrogenOf(
  { atoms }: Structure,
  members: readonly number[],
  suffixed: readonly number[],
): Hydrogen {
  const ringLinks = (atom: number) => atoms[atom].links.filter((link) => members.includes(link.atom));
  const hasDouble = (atom: number): boolean => ringLinks(atom).some(({ order }) => order > 1);
  const capable = members.filter((atom) => {
    const { element } = atoms[atom];
    return (
      hasDouble(atom) ||
      element === "C" ||
      element === "Si" ||
      (["N", "P", "B"].includes(element) && ringLinks(atom).length === 2)
    );
  });
  const saturated = capable.filter((atom) => !hasDouble(atom));

  function alternates(open: readonly number[]): boolean {
    if (open.length % 2) return false;
    return (
      !open.length ||
      ringLinks(open[0]).some(
        ({ atom }) => open.includes(atom) && alternates(open.slice(1).filter((other) => other !== atom)),
      )
    );
  }
  /** The fewest and first of `choices` that leave the rest able to take double bonds. */
  function place(taken: readonly number[], choices: readonly number[]): number[] {
    for (let count = 0; count <= MOST_PLACED; count++)
      for (const chosen of subsets(choices, count))
        if (alternates(capable.filter((atom) => !taken.includes(atom) && !chosen.includes(atom))))
          return chosen;
    throw new Unnameable();
  }

  const wanting = saturated.filter((atom) => suffixed.includes(atom));
  // Fusion atoms take indicated hydrogen last.
  const preferred = saturated.toSorted((a, b) => ringLinks(a).length - ringLinks(b).length);
  const others = preferred.filter((atom) => !wanting.includes(atom));
  const indicated = place([], wanting.length === 1 ? [...wanting, ...others] : preferred);
  const taken = [...indicated, ...wanting];
  const added = place(
    taken,
    others.filter((atom) => !taken.includes(atom)),
  );
  return {
    indicated,
    added,
    hydro: saturated.filter((atom) => !taken.includes(atom) && !added.includes(atom)),
  };
}

function* subsets(items: readonly number[], count: number): Generator<number[]> {
  if (!count) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of subsets(items.slice(index + 1), count - 1)) yield [item, ...rest];
}
