import { numberedInOrder, type Skeleton, type Structure } from "./structure";
import { chainStem } from "./words";

/** Every unbranched run of carbons that passes through `through` and cannot be made longer. */
export function chainsThrough(
  { atoms }: Structure,
  through: number,
  mayUse: (atom: number) => boolean,
): Skeleton[] {
  function arms(atom: number, from: number): number[][] {
    const onwards = atoms[atom].links
      .filter(
        (link) =>
          link.atom !== from &&
          atoms[link.atom].element === "C" &&
          !atoms[link.atom].isInRing &&
          mayUse(link.atom),
      )
      .flatMap((link) => arms(link.atom, atom));
    return onwards.length ? onwards.map((arm) => [atom, ...arm]) : [[atom]];
  }
  const all = arms(through, -1);
  const pairs = all.flatMap((first, index) =>
    all
      .slice(0, index)
      .flatMap((second) => (first[1] === second[1] ? [] : [[...first.slice(1).reverse(), ...second]])),
  );
  return (pairs.length ? pairs : all).map((chain) => ({
    atoms: chain,
    rings: 0,
    unsaturation: "ene",
    numberings: [chain, chain.toReversed()].map((order) => ({
      name: chainStem(chain.length),
      locants: numberedInOrder(order),
    })),
  }));
}
