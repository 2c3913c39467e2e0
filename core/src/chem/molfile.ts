import type { Bond, Molecule, Superatom } from "./molecule";

/** The V2000 format counts atoms and bonds in three digits. */
export const MOST_ATOMS = 999;

const BOND_LENGTH = 1.5;
const ENTRIES_PER_LINE = 8;

const column = (value: number | string, width = 3): string => String(value).padStart(width);

/** A V2000 molfile. R1 is an R group, any other variable an alias, and each label a superatom. */
export function writeMolfile({ atoms, bonds, superatoms = [], repeats = [] }: Molecule): string {
  const rGroups = atoms.map(({ name = "" }) => Number(/^R([1-9]\d?)$/.exec(name)?.[1] ?? 0));
  const coordinate = (value: number): string => column((value * BOND_LENGTH).toFixed(4), 10);
  const groups = [
    ...superatoms.map(({ label, atoms: members }) => ({ type: "SUP", label, members })),
    ...repeats.map(({ count, atoms: members }) => ({ type: "SRU", label: count, members })),
  ];
  const isChiral = bonds.some(({ stereo }) => stereo === "wedge" || stereo === "hash");
  return [
    "",
    "  Kekulens          2D",
    "",
    `${column(atoms.length)}${column(bonds.length)}  0  0${column(Number(isChiral))}  0  0  0  0  0999 V2000`,
    ...atoms.map(({ x, y, element }, index) => {
      const symbol = rGroups[index] ? "R#" : element;
      return `${coordinate(x)}${coordinate(-y)}${coordinate(0)} ${symbol.padEnd(3)} 0${"  0".repeat(11)}`;
    }),
    ...bonds.map((bond) =>
      [bond.from + 1, bond.to + 1, bond.order, stereoCode(bond)].map((value) => column(value)).join(""),
    ),
    ...atoms.flatMap(({ name }, index) => (name && !rGroups[index] ? [`A  ${column(index + 1)}`, name] : [])),
    ...atomProperty(
      "CHG",
      atoms.map((atom) => atom.charge),
    ),
    ...atomProperty(
      "ISO",
      atoms.map((atom) => atom.isotope),
    ),
    ...atomProperty("RGP", rGroups),
    ...groups.flatMap(({ type, label, members }, index) => {
      const group = column(index + 1, 4);
      const crossing = [...bonds.keys()].filter(
        (bond) => members.includes(bonds[bond].from) !== members.includes(bonds[bond].to),
      );
      return [
        `M  STY  1${group} ${type}`,
        ...(type === "SRU" ? [`M  SCN  1${group} HT `] : []),
        ...listLines(
          `M  SAL${group}`,
          members.map((atom) => [atom + 1]),
        ),
        ...listLines(
          `M  SBL${group}`,
          crossing.map((bond) => [bond + 1]),
        ),
        `M  SMT${group} ${label}`,
      ];
    }),
    "M  END",
    "",
  ].join("\n");
}

function stereoCode({ stereo, order }: Bond): number {
  return stereo ? { wedge: 1, hash: 6, either: order === 2 ? 3 : 4 }[stereo] : 0;
}

function atomProperty(name: string, values: readonly (number | undefined)[]): string[] {
  return listLines(
    `M  ${name}`,
    values.flatMap((value, index) => (value ? [[index + 1, value]] : [])),
  );
}

function listLines(start: string, entries: readonly number[][]): string[] {
  const lines = [];
  for (let first = 0; first < entries.length; first += ENTRIES_PER_LINE) {
    const some = entries.slice(first, first + ENTRIES_PER_LINE);
    lines.push(
      start +
        column(some.length) +
        some
          .flat()
          .map((value) => column(value, 4))
          .join(""),
    );
  }
  return lines;
}

/** Reads back what writeMolfile wrote. */
export function readOwnMolfile(molfile: string): Molecule {
  const lines = molfile.split("\n");
  const numbers = (line: string, from = 0, width = 3): number[] =>
    (line.slice(from).match(new RegExp(`.{${width}}`, "g")) ?? []).map(Number);
  const [atomCount, bondCount] = numbers(lines[3]);
  const atoms: Molecule["atoms"] = lines.slice(4, 4 + atomCount).map((line) => {
    const [x, y] = numbers(line, 0, 10);
    return { element: line.slice(31, 34).trim().replace("R#", "*"), x: x / BOND_LENGTH, y: -y / BOND_LENGTH };
  });
  const bonds = lines.slice(4 + atomCount, 4 + atomCount + bondCount).map((line): Bond => {
    const [from, to, order, code] = numbers(line);
    return {
      from: from - 1,
      to: to - 1,
      order,
      stereo: code ? (code === 1 ? "wedge" : code === 6 ? "hash" : "either") : undefined,
    };
  });
  const superatoms: Superatom[] = [];
  for (const [index, line] of lines.entries()) {
    const [kind, values] = [line.slice(0, 6), numbers(line, 9, 4)];
    if (line.startsWith("A  ")) atoms[numbers(line, 3)[0] - 1].name = lines[index + 1];
    for (let at = 0; /^M {2}(CHG|ISO|RGP)/.test(kind) && at < values.length; at += 2) {
      const value = values[at + 1];
      Object.assign(
        atoms[values[at] - 1],
        kind.endsWith("CHG")
          ? { charge: value }
          : kind.endsWith("ISO")
            ? { isotope: value }
            : { name: `R${value}` },
      );
    }
    if (kind === "M  STY" && line.endsWith("SUP")) superatoms.push({ label: "", drawn: "", atoms: [] });
    const group = superatoms.at(numbers(line, 6, 4)[0] - 1);
    if (group && kind === "M  SAL") group.atoms.push(...numbers(line, 13, 4).map((atom) => atom - 1));
    if (group && kind === "M  SMT") group.label = group.drawn = line.slice(11);
  }
  return { atoms, bonds, superatoms };
}
