import type { Opsin } from "../names/opsin";
import { bridgedSystem } from "./bridged";
import { chainsThrough } from "./chains";
import { fusedSystem } from "./fused";
import { findGroups } from "./groups";
import { functionalNames } from "./heteroacids";
import { monocycle } from "./monocycles";
import { nameParent, SUFFIXES, type Suffix } from "./parent";
import { joinedRings, Unnameable, type Skeleton, type Structure } from "./structure";
import { bestChain, substituentNamer, type Molecule } from "./substituents";
import { lowest } from "./words";

const SENIORITY = [...SUFFIXES.keys()];

function ringSystem(structure: Structure, rings: number[][], opsin: Opsin): Skeleton | Promise<Skeleton> {
  if (rings.length === 1) return monocycle(structure, rings[0]);
  const isBridged = rings.some((ring) =>
    rings.some((other) => other !== ring && other.filter((atom) => ring.includes(atom)).length > 2),
  );
  // Fusion names need two rings of five atoms or more.
  const isFused =
    !isBridged && joinedRings(rings, 2).length === 1 && rings.filter(({ length }) => length > 4).length > 1;
  return isFused ? fusedSystem(structure, rings, opsin) : bridgedSystem(structure, rings);
}

/** The substitutive name of one connected molecule, not yet checked. Throws Unnameable beyond the rules. */
export async function nameCompound(structure: Structure, opsin: Opsin): Promise<string> {
  const systems = await Promise.all(
    joinedRings(structure.rings).map(async (rings) => ringSystem(structure, rings, opsin)),
  );
  const molecule: Molecule = {
    ...structure,
    groups: findGroups(structure),
    ringSystems: new Map(systems.flatMap((system) => system.atoms.map((atom) => [atom, system]))),
  };
  const { atoms } = molecule;
  const prefixOf = substituentNamer(molecule);
  const principal = lowest(molecule.groups, ({ kind }) => [SENIORITY.indexOf(kind)]);
  const functional = lowest(functionalNames(structure, prefixOf), ({ rank }) => [SENIORITY.indexOf(rank)]).at(
    0,
  );
  if (
    functional &&
    (!principal.length || SENIORITY.indexOf(functional.rank) < SENIORITY.indexOf(principal[0].kind))
  )
    return functional.write();

  function suffixesOf(skeleton: Skeleton): Suffix[] {
    const found = principal.flatMap((group): Suffix[] => {
      if (skeleton.atoms.includes(group.at)) return [group];
      const anchor =
        group.holdsCarbon && skeleton.rings
          ? atoms[group.at].links.find(({ atom }) => skeleton.atoms.includes(atom))
          : undefined;
      return anchor ? [{ ...group, at: anchor.atom, covers: [group.at], isOutside: true }] : [];
    });
    // The two carbonyls of an imide share one nitrogen.
    return found.filter(
      (suffix, index) =>
        !found.slice(0, index).some(({ covers }) => covers.some((atom) => suffix.covers.includes(atom))),
    );
  }

  const mayUse = (atom: number): boolean =>
    !molecule.groups.some(
      (group) => group.at === atom && /^(nitrile|acid)$/.test(group.kind) && !principal.includes(group),
    );
  const starts = principal.length ? principal.map(({ at }) => at) : systems.length ? [] : [...atoms.keys()];
  const chains = starts
    .filter((atom) => atoms[atom].element === "C" && !atoms[atom].isInRing)
    .flatMap((atom) => chainsThrough(molecule, atom, mayUse));
  const senior = lowest([...systems, ...chains], (skeleton) => {
    const elements = skeleton.atoms.map((atom) => atoms[atom].element).filter((element) => element !== "C");
    const unsaturated = skeleton.atoms.filter(
      (atom) => skeleton.rings && atoms[atom].links.some(({ order }) => order > 1),
    );
    return [
      -suffixesOf(skeleton).length,
      -Number(elements.includes("N")),
      -Math.sign(elements.length),
      -skeleton.rings,
      -skeleton.atoms.length,
      -elements.length,
      -unsaturated.length,
    ];
  });
  if (!senior.length) throw new Unnameable();
  if (!senior[0].rings) return bestChain(molecule, senior, suffixesOf, prefixOf).text;
  const names = senior.map((system) => nameParent(molecule, system, suffixesOf(system), prefixOf));
  return lowest(names, ({ substituents, key }) => [-substituents, ...key])[0].text;
}
