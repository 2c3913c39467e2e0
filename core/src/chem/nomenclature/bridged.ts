import { byReplacement } from "./monocycles";
import { atomsOf, numberedInOrder, Unnameable, type Skeleton, type Structure } from "./structure";

/** Two rings with two bridgeheads or one spiro atom, and adamantane. */
export function bridgedSystem(structure: Structure, rings: readonly number[][]): Skeleton {
  const members = atomsOf(rings);
  const around = (atom: number): number[] =>
    structure.atoms[atom].links.flatMap((link) => (members.includes(link.atom) ? [link.atom] : []));
  const heads = members.filter((atom) => around(atom).length > 2);
  /** The atoms of each way out of a bridgehead, as far as the next. */
  const bridgesFrom = (head: number): number[][] =>
    around(head).map((first) => {
      const path = [head, first];
      while (!heads.includes(path[path.length - 1]))
        path.push(around(path[path.length - 1]).find((atom) => atom !== path[path.length - 2]) ?? head);
      return path.slice(1, -1);
    });
  const pairsOf = (bridges: number[][]): number[][][] =>
    bridges.flatMap((first) => bridges.filter((second) => second !== first).map((second) => [first, second]));

  if (heads.length === 1) {
    const ways = pairsOf(bridgesFrom(heads[0])).filter(
      ([small, large]) => small.length <= large.length && !large.includes(small[0]),
    );
    const orders = ways.map(([small, large]) => [...small, heads[0], ...large]);
    return byReplacement(structure, orders, 2, `spiro[${ways[0][0].length}.${ways[0][1].length}]`);
  }
  if (heads.length === 2 && heads.every((head) => around(head).length === 3)) {
    const lengths = bridgesFrom(heads[0])
      .map(({ length }) => length)
      .sort((a, b) => b - a);
    const orders = heads.flatMap((head, index) => {
      const bridges = bridgesFrom(head);
      return pairsOf(bridges)
        .filter(([first, second]) => first.length === lengths[0] && second.length === lengths[1])
        .map((pair) => [
          head,
          ...pair[0],
          heads[1 - index],
          ...pair[1].toReversed(),
          ...bridges.filter((bridge) => !pair.includes(bridge))[0],
        ]);
    });
    return byReplacement(structure, orders, 2, `bicyclo[${lengths.join(".")}]`);
  }
  const isAdamantane =
    members.length === 10 &&
    heads.length === 4 &&
    members.every((atom) => structure.atoms[atom].element === "C") &&
    heads.every((head) => bridgesFrom(head).every(({ length }) => length === 1));
  if (!isAdamantane) throw new Unnameable();
  const between = (a: number, b: number): number => around(a).filter((atom) => around(b).includes(atom))[0];
  const numberings = heads.flatMap((a) =>
    pairsOf(heads.filter((head) => head !== a).map((head) => [head])).map(([[b], [c]]) => {
      const [d] = heads.filter((head) => ![a, b, c].includes(head));
      const order = [
        a,
        between(a, b),
        b,
        between(b, c),
        c,
        between(c, d),
        d,
        between(d, a),
        between(a, c),
        between(b, d),
      ];
      return { name: "adamant", locants: numberedInOrder(order) };
    }),
  );
  return { atoms: members, rings: 3, unsaturation: "ene", numberings };
}
