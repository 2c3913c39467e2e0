import { rowsOf } from "../table";
import suffixesTable from "../vocabulary/suffixes.tsv?raw";
import type { Branch, Group } from "./groups";
import { hydrogenOf } from "./hydrogen";
import type { Skeleton, Structure } from "./structure";
import {
  citedPrefixes,
  grouped,
  inOrder,
  joined,
  lowest,
  multiplied,
  multiplier,
  rankOf,
  withEnding,
  type Prefix,
} from "./words";

export const SUFFIXES = new Map(
  rowsOf(suffixesTable).map(([kind, suffix, onRing = "", benzene = "", ethane = "", methane = ""]) => [
    kind,
    { suffix, onRing, benzene, ethane, methane },
  ]),
);

/** A group as a suffix of one skeleton. `isOutside` says that its carbon is not one of the skeleton's. */
export interface Suffix extends Pick<Group, "kind" | "at" | "covers" | "branches" | "holdsCarbon"> {
  isOutside?: boolean;
}

export interface Named extends Prefix {
  /** Lowest for the numbering that the rules prefer. */
  key: number[];
  substituents: number;
}

export type PrefixOf = (branch: Branch) => Prefix;

/** The name of a skeleton with these suffixes, all of one kind, and with everything else on it as prefixes. */
export function nameParent(
  structure: Structure,
  skeleton: Skeleton,
  suffixes: readonly Suffix[],
  prefixOf: PrefixOf,
): Named {
  const covered = new Set([...skeleton.atoms, ...suffixes.flatMap(({ covers }) => covers)]);
  const substituents = skeleton.atoms.flatMap((from) =>
    structure.atoms[from].links.flatMap((link) =>
      covered.has(link.atom) ? [] : [{ from, prefix: prefixOf({ ...link, from }) }],
    ),
  );
  const versions = skeleton.numberings.map((numbering) => {
    const locantOf = (atom: number): string => numbering.locants.get(atom) ?? "";
    const locantsOf = (atoms: readonly number[]): string[] => inOrder(atoms.map(locantOf));
    const ordered = skeleton.atoms.toSorted((a, b) => rankOf(locantOf(a)) - rankOf(locantOf(b)));
    const replacing = suffixes
      .filter(
        ({ kind, at }) =>
          /^(ketone|thione|imine|ylidene)$/.test(kind) ||
          (kind === "yl" && structure.atoms[at].element === "N"),
      )
      .map(({ at }) => at);
    const { indicated, added, hydro } =
      skeleton.unsaturation === "hydro"
        ? hydrogenOf(structure, ordered, replacing)
        : { indicated: [], added: [], hydro: [] };
    const [doubles, triples] = [2, 3].map((order) =>
      skeleton.unsaturation === "ene" ? multipleBonds(structure, ordered, order, locantOf) : [],
    );
    const cations = locantsOf(skeleton.atoms.filter((atom) => structure.atoms[atom].charge > 0));
    const parts = {
      name: numbering.name,
      indicated: locantsOf(indicated),
      added: locantsOf(added),
      hydro: locantsOf(hydro),
      doubles,
      triples,
      cations,
      places: locantsOf(suffixes.map(({ at }) => at)),
      locantOf,
    };
    const key = [
      parts.indicated,
      cations,
      parts.places,
      parts.added,
      inOrder([...parts.hydro, ...doubles, ...triples]),
      doubles,
      locantsOf(substituents.map(({ from }) => from)),
      ...grouped(substituents).map((group) => locantsOf(group.map(({ from }) => from))),
    ];
    // A double bond that closes the numbering needs two locants, which is the last resort.
    return { ...parts, key: [doubles.join().split("(").length, ...key.flat().map(rankOf)] };
  });
  const [best] = lowest(versions, ({ key }) => key);

  const count = substituents.length + suffixes.length;
  const isUniform =
    skeleton.atoms.every((atom) => structure.atoms[atom].element === "C") && skeleton.rings === 1;
  const isPlain = !best.doubles.length && !best.triples.length;
  const needsNoLocants =
    skeleton.atoms.length === 1 || (count <= 1 && ((isUniform && isPlain) || skeleton.atoms.length === 2));
  const branches = suffixes.flatMap(({ at, branches: own }) =>
    own.map((branch) => ({ ...branch, place: best.locantOf(at), prefix: prefixOf(branch) })),
  );
  const prefixes = citedPrefixes([
    ...substituents.map(({ from, prefix }) => ({
      locant: needsNoLocants
        ? branches.some(({ locant }) => locant)
          ? "1"
          : undefined
        : best.locantOf(from),
      prefix,
    })),
    ...branches.flatMap(({ locant, place, prefix }) =>
      locant ? [{ locant: suffixes.length > 1 ? locant + place : locant, prefix }] : [],
    ),
  ]);
  const alcohols = grouped(branches.filter(({ locant }) => !locant)).map((group, _, groups) => {
    const word = group.length > 1 ? multiplied(group[0].prefix, group.length) : group[0].prefix.text;
    return groups.length > 1
      ? `${inOrder(group.map(({ place }) => place)).join()}-${multiplied(group[0].prefix, group.length)} `
      : `${word} `;
  });
  const hydro = best.hydro.length ? `${best.hydro.join()}-${multiplier(best.hydro.length)}hydro` : "";
  const indicated = best.indicated.length ? `${best.indicated.join("H,")}H-` : "";
  const core = [prefixes, hydro, indicated, withSuffixes(skeleton, suffixes, best, needsNoLocants)].reduce(
    joined,
  );
  const stereo = stereodescriptors(structure, skeleton, suffixes, best.locantOf);
  return {
    text: alcohols.join("") + stereo + core,
    isCompound: !!prefixes || /[\d(]/.test(stereo + core),
    key: best.key,
    substituents: substituents.length,
  };
}

function multipleBonds(
  { atoms }: Structure,
  ordered: readonly number[],
  order: number,
  locantOf: (atom: number) => string,
): string[] {
  return ordered.flatMap((atom, index) =>
    atoms[atom].links.flatMap((link) => {
      const step = ordered.indexOf(link.atom) - index;
      return link.order === order && step > 0
        ? [locantOf(atom) + (step > 1 ? `(${locantOf(link.atom)})` : "")]
        : [];
    }),
  );
}

type Parts = { name: string } & Record<"added" | "doubles" | "triples" | "cations" | "places", string[]>;

/** From "prop" to "prop-2-en-1-ol". */
function withSuffixes(
  skeleton: Skeleton,
  suffixes: readonly Suffix[],
  parts: Parts,
  needsNoLocants: boolean,
): string {
  const { name, added, doubles, triples, cations, places } = parts;
  const size = skeleton.atoms.length;
  const cited = (locants: readonly string[], word: string, isImplied = false): string => {
    const ending = multiplier(locants.length).replace(/a$/, /^[ao]/.test(word) ? "" : "a") + word;
    return !locants.length ? "" : isImplied ? ending : `-${locants.join()}-${ending}`;
  };
  const isBare = size === 2 || (!suffixes.length && skeleton.rings === 1 && needsNoLocants);
  const bonds = [cited(doubles, "ene", isBare), cited(triples, "yne", isBare)].filter(Boolean);
  const link = (doubles.length || triples.length) > 1 ? "a" : "";
  const hydride =
    skeleton.unsaturation === "ene" ? name + (bonds.length ? link + bonds.reduce(withEnding) : "ane") : name;
  const parent = withEnding(hydride, cited(cations, "ium"));
  const first = suffixes.at(0);
  const words = SUFFIXES.get(first?.kind ?? "");
  if (!first || !words) return parent;

  const isRetained = suffixes.length === 1 && (skeleton.rings > 0 || !first.isOutside);
  const retained =
    isRetained && { benzene: words.benzene, ethane: words.ethane, methane: words.methane }[hydride];
  if (retained) return retained;
  const isRadical = first.kind.startsWith("yl");
  if (
    isRadical &&
    places[0] === "1" &&
    !bonds.length &&
    /^(?:cyclo)?[a-z]+$/.test(name) &&
    skeleton.unsaturation === "ene" &&
    skeleton.rings < 2
  )
    return name + words.suffix;
  const isTerminal = !!first.holdsCarbon && !first.isOutside;
  const isImplied = isTerminal || needsNoLocants || (size === 2 && isRadical && bonds.length > 0);
  const ending = cited(places, first.isOutside ? words.onRing : words.suffix, isImplied);
  return withEnding(
    parent,
    added.length ? ending.replace(/-(?=[a-z]+$)/, `(${added.join("H,")}H)-`) : ending,
  );
}

/** "(2R,4E)-". A double bond to a substituent is cited with the skeleton that bears the substituent. */
function stereodescriptors(
  { atoms, geometries }: Structure,
  skeleton: Skeleton,
  suffixes: readonly Suffix[],
  locantOf: (atom: number) => string,
): string {
  const isOwn = (atom: number): boolean => skeleton.atoms.includes(atom);
  // A bond to a nitrogen has no other skeleton to be cited with.
  const above = suffixes.flatMap(({ kind, covers }) =>
    kind === "ylidene" ? covers.filter((atom) => atoms[atom].element === "C" || atoms[atom].isInRing) : [],
  );
  const found = [
    ...skeleton.atoms.flatMap((atom) =>
      atoms[atom].descriptor ? [locantOf(atom) + atoms[atom].descriptor] : [],
    ),
    ...geometries.flatMap(({ ends, descriptor }) =>
      ends.some(isOwn) && !ends.some((end) => above.includes(end))
        ? [inOrder(ends.filter(isOwn).map(locantOf))[0] + descriptor]
        : [],
    ),
  ].sort((a, b) => rankOf(a.slice(0, -1)) - rankOf(b.slice(0, -1)));
  const isOnly =
    found.length === 1 &&
    (skeleton.atoms.length === 1 || (skeleton.atoms.length === 2 && /[EZ]/.test(found[0])));
  return found.length ? `(${isOnly ? found[0].slice(-1) : found.join()})-` : "";
}
