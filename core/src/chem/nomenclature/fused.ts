import type { Opsin } from "../names/opsin";
import { rowsOf } from "../table";
import ringsTable from "../vocabulary/rings.tsv?raw";
import { monocycle } from "./monocycles";
import { atomsOf, joinedRings, structureOf, Unnameable, type Skeleton, type Structure } from "./structure";
import { lowest, multiplier, rankOf } from "./words";

/** A named system, with the locant of each of its atoms. */
interface Template extends Structure {
  name: string;
  locants: string[];
}

type Component = Skeleton & { prefix: string };

const PREFIXES: Record<string, string | undefined> = {
  naphthalene: "naphtho",
  anthracene: "anthra",
  phenanthrene: "phenanthro",
  "1-benzofuran": "1-benzofuro",
  "1-benzothiophene": "1-benzothieno",
  benzimidazole: "benzimidazo",
};
const MOST_RINGS = 8;

let retained: Promise<(Template | undefined)[]> | undefined;

async function templateOf(name: string, opsin: Opsin): Promise<Template | undefined> {
  const [, smiles, locants] =
    /^(\S+) \|\$_AV:(.*)\$/.exec((await opsin.parse(name, true))?.smiles ?? "") ?? [];
  const structure = smiles ? structureOf(smiles) : undefined;
  return structure && { ...structure, name, locants: locants.split(";") };
}

/** Every way to lay the template on exactly these atoms, whatever the orders of their bonds. */
function numberingsBy(
  template: Template,
  { atoms }: Structure,
  members: readonly number[],
): Skeleton["numberings"] {
  const found: Skeleton["numberings"] = [];
  const around = (atom: number): number[] =>
    atoms[atom].links.map((link) => link.atom).filter((other) => members.includes(other));
  function extend(placed: readonly number[]): void {
    const next = template.atoms.at(placed.length);
    if (!next)
      return void found.push({
        name: template.name,
        locants: new Map(placed.map((atom, index) => [atom, template.locants[index]])),
      });
    const earlier = next.links.flatMap(({ atom }) => placed.at(atom) ?? []);
    for (const atom of earlier.length ? around(earlier[0]) : members) {
      const neighbours = around(atom);
      const fits = atoms[atom].element === next.element && neighbours.length === next.links.length;
      if (fits && !placed.includes(atom) && earlier.every((other) => neighbours.includes(other)))
        extend([...placed, atom]);
    }
  }
  if (template.atoms.length === members.length) extend([]);
  return found;
}

/** A system whose rings share single bonds. One without a name of its own gets a fusion name, which OPSIN numbers. */
export async function fusedSystem(structure: Structure, rings: number[][], opsin: Opsin): Promise<Skeleton> {
  if (rings.length > MOST_RINGS) throw new Unnameable();
  const names = rowsOf(ringsTable).flatMap(([kind, listed]) => (kind === "fused" ? listed.split(" ") : []));
  const templates = await (retained ??= Promise.all(names.map((name) => templateOf(name, opsin))));

  function componentOf(some: number[][]): Component | undefined {
    if (some.length === 1) return monocycle(structure, some[0], true);
    const atoms = atomsOf(some);
    const numberings = templates.flatMap((template) =>
      template ? numberingsBy(template, structure, atoms) : [],
    );
    const name = numberings.at(0)?.name;
    if (!name) return undefined;
    return {
      atoms,
      rings: some.length,
      unsaturation: "hydro",
      numberings,
      prefix: PREFIXES[name] ?? `${name.replace(/e$/, "")}o`,
    };
  }

  const whole = componentOf(rings);
  if (whole) return whole;
  const choices = [];
  for (let mask = 1; mask < 2 ** rings.length - 1; mask++) {
    const chosen = rings.filter((_, index) => mask & (1 << index));
    const base = joinedRings(chosen, 2).length === 1 ? componentOf(chosen) : undefined;
    if (!base || /benz|\[a\]/.test(base.numberings[0].name)) continue;
    const attached = joinedRings(
      rings.filter((ring) => !chosen.includes(ring)),
      2,
    ).map(componentOf);
    const sharesOneBond = (other?: Component): other is Component =>
      other?.atoms.filter((atom) => base.atoms.includes(atom)).length === 2;
    if (attached.every(sharesOneBond))
      choices.push({ base, attached, size: Math.max(...chosen.map(({ length }) => length)) });
  }
  const senior = lowest(choices, ({ base, size }) => {
    const elements = base.atoms
      .map((atom) => structure.atoms[atom].element)
      .filter((element) => element !== "C");
    return [
      -Number(elements.includes("N")),
      -Math.sign(elements.length),
      -base.rings,
      -size,
      -elements.length,
      -new Set(elements).size,
      -Number(elements.includes("O")),
    ];
  });
  const written = senior.flatMap(({ base, attached }) =>
    base.numberings.map((numbering) => fusionName(structure, numbering, attached)),
  );
  const name = lowest(written, ({ key }) => key).at(0)?.name;
  const template = name ? await templateOf(name, opsin) : undefined;
  const numberings = template ? numberingsBy(template, structure, atomsOf(rings)) : [];
  if (!numberings.length) throw new Unnameable();
  return { atoms: atomsOf(rings), rings: rings.length, unsaturation: "hydro", numberings };
}

/** "thieno[2,3-d]pyrimidine", with a key that is lowest for the preferred letters and locants. */
function fusionName(
  { atoms, rings }: Structure,
  base: Skeleton["numberings"][number],
  attached: readonly Component[],
): { name: string; key: number[] } {
  const own = rings.filter((ring) => ring.every((atom) => base.locants.has(atom)));
  const isOuter = (a: number, b: number): boolean =>
    own.filter((ring) => ring.includes(a) && ring.includes(b)).length === 1;
  const rim = ["1", "2"].flatMap((wanted) =>
    [...base.locants].flatMap(([atom, locant]) => (locant === wanted ? [atom] : [])),
  );
  for (const last of rim) {
    const next = atoms[last].links.find(
      ({ atom }) => base.locants.has(atom) && !rim.includes(atom) && isOuter(last, atom),
    );
    if (next && last !== rim[0]) rim.push(next.atom);
  }
  const fusions = attached.map(({ atoms: members, numberings, prefix }) => {
    const side = rim.findIndex(
      (atom, index) => members.includes(atom) && members.includes(rim[(index + 1) % rim.length]),
    );
    const pairs = numberings.map(({ locants }) =>
      [side, side + 1].map((at) => locants.get(rim[at % rim.length]) ?? ""),
    );
    const [pair] = lowest(pairs, (locants) => [
      ...locants.map(rankOf).sort((a, b) => a - b),
      rankOf(locants[0]),
    ]);
    const letter = String.fromCharCode(97 + side);
    return {
      side,
      pair,
      prefix,
      descriptor: /^(benzo|cyclo[a-z]+)$/.test(prefix) ? letter : `${pair.join()}-${letter}`,
    };
  });
  const bare = (prefix: string): string => prefix.replace(/^[\d,]+-/, "");
  fusions.sort((a, b) => bare(a.prefix).localeCompare(bare(b.prefix)) || a.side - b.side);
  const bracketLocants = (text: string): string => text.replace(/^([\d,]+)-/, "[$1]");
  const prefixes = [...new Set(fusions.map(({ prefix }) => prefix))].map((prefix) => {
    const descriptors = fusions
      .filter((fusion) => fusion.prefix === prefix)
      .map(({ descriptor }) => descriptor);
    const primed = descriptors.map((text, index) =>
      text.replace(/\d+[a-z]?(?=[,-])/g, `$&${"'".repeat(index)}`),
    );
    return `${multiplier(descriptors.length)}${bracketLocants(prefix)}[${primed.join(primed[0].length > 1 ? ":" : ",")}]`;
  });
  return {
    name: prefixes.join("") + bracketLocants(base.name),
    key: [
      ...fusions.map(({ side }) => side).sort((a, b) => a - b),
      ...fusions.flatMap(({ side, pair }) => [side, ...pair.map(rankOf)]),
    ],
  };
}
