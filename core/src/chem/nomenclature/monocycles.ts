import { rowsOf } from "../table";
import ringsTable from "../vocabulary/rings.tsv?raw";
import { numberedInOrder, Unnameable, type Skeleton, type Structure } from "./structure";
import { chainStem, joined, lowest, multiplier } from "./words";

/** In order of seniority. */
const REPLACEMENTS = new Map(
  Object.entries({
    O: "oxa",
    S: "thia",
    Se: "selena",
    Te: "tellura",
    N: "aza",
    P: "phospha",
    Si: "sila",
    B: "bora",
  }),
);
const SENIORITY = [...REPLACEMENTS.keys(), "C"];
const RETAINED = new Map(rowsOf(ringsTable).map(([atoms, ...names]) => [atoms, names]));
/** For rings of three to ten atoms: unsaturated, saturated with nitrogen, and saturated without. */
const ENDINGS = [
  ["irene", "iridine", "irane"],
  ["ete", "etidine", "etane"],
  ["ole", "olidine", "olane"],
  ["ine", "inane", "ane"],
  ["epine", "epane", "epane"],
  ["ocine", "ocane", "ocane"],
  ["onine", "onane", "onane"],
  ["ecine", "ecane", "ecane"],
];

/** Keeps the orders that give the heteroatoms the lowest numbers: all together, then by seniority. */
export function withLowHeteroatoms({ atoms }: Structure, orders: readonly number[][]): number[][] {
  return lowest(orders, (order) => [
    ...order.map((atom) => Number(atoms[atom].element === "C")),
    ...order.map((atom) => SENIORITY.indexOf(atoms[atom].element)),
  ]);
}

function heteroatomsOf(
  { atoms }: Structure,
  order: readonly number[],
): { locants: number[]; prefix: string }[] {
  if (order.some((atom) => !SENIORITY.includes(atoms[atom].element))) throw new Unnameable();
  return [...REPLACEMENTS].flatMap(([element, prefix]) => {
    const locants = order.flatMap((atom, index) => (atoms[atom].element === element ? [index + 1] : []));
    return locants.length ? [{ locants, prefix: multiplier(locants.length) + prefix }] : [];
  });
}

/** A skeleton named as a hydrocarbon, with its heteroatoms in front: "2-oxa-5-azabicyclo[2.2.1]hept". */
export function byReplacement(
  structure: Structure,
  orders: readonly number[][],
  rings: number,
  kind: string,
): Skeleton {
  const numberings = withLowHeteroatoms(structure, orders).map((order) => ({
    name:
      heteroatomsOf(structure, order).reduce(
        (text, { locants, prefix }) => joined(text, `${locants.join()}-${prefix}`),
        "",
      ) +
      kind +
      chainStem(order.length),
    locants: numberedInOrder(order),
  }));
  return { atoms: orders[0], rings, unsaturation: "ene", numberings };
}

/** `asComponent` asks for the most unsaturated form, from which fusion names are made. */
export function monocycle(
  structure: Structure,
  ring: number[],
  asComponent = false,
): Skeleton & { prefix: string } {
  const { atoms } = structure;
  const turns = [ring, ring.toReversed()].flatMap((way) =>
    way.map((_, at) => [...way.slice(at), ...way.slice(0, at)]),
  );
  const senior = lowest(turns, ([first]) => [SENIORITY.indexOf(atoms[first].element)]);
  const orders = withLowHeteroatoms(structure, senior);
  const doubles = ring.filter((atom) =>
    atoms[atom].links.some((link) => link.order > 1 && ring.includes(link.atom)),
  );
  const heteroatoms = heteroatomsOf(structure, orders[0]);
  const isBenzene = ring.length === 6 && (asComponent || doubles.length === 6);
  if (heteroatoms.length ? ring.length > 10 : !isBenzene) {
    const carbocycle = {
      ...byReplacement(structure, orders, 1, "cyclo"),
      prefix: `cyclo${chainStem(ring.length)}a`,
    };
    const annulene = carbocycle.numberings.map(({ locants }) => ({
      name: `[${ring.length}]annulene`,
      locants,
    }));
    return asComponent ? { ...carbocycle, numberings: annulene } : carbocycle;
  }

  const [unsaturated, saturated, prefix] =
    RETAINED.get(orders[0].map((atom) => atoms[atom].element).join("")) ?? [];
  const isSaturated = !asComponent && !doubles.length;
  const hasNitrogen = ring.some((atom) => atoms[atom].element === "N");
  const isLate = ring.length === 6 && ring.some((atom) => ["P", "Si", "B"].includes(atoms[atom].element));
  const ending = ENDINGS[ring.length - 3][isSaturated ? (hasNitrogen || isLate ? 1 : 2) : 0];
  const locants = heteroatoms.flatMap((kind) => kind.locants);
  const systematic =
    (locants.length > 1 ? `${locants.join()}-` : "") +
    [...heteroatoms.map((kind) => kind.prefix), ending].reduce(
      (text, next) => (/^[aeio]/.test(next) ? text.replace(/a$/, "") : text) + next,
    );
  const name = (isSaturated ? saturated : unsaturated) || systematic.replace("azirene", "azirine");
  return {
    atoms: ring,
    rings: 1,
    unsaturation: isSaturated ? "none" : "hydro",
    numberings: orders.map((order) => ({ name, locants: numberedInOrder(order) })),
    prefix: prefix || `${name.replace(/e$/, "")}o`,
  };
}
