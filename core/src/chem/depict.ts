import { centroid } from "./geometry";
import { otherEnd, type Molecule } from "./molecule";
import { writeMolfile } from "./molfile";
import { withMol } from "./rdkit";

// A size of -1 lets the drawing take the room that it needs.
const STYLE = {
  width: -1,
  height: -1,
  scalingFactor: 19,
  clearBackground: false,
  atomColourPalette: "bw",
  bondLineWidth: 1.4,
  baseFontSize: 0.7,
  padding: 0.04,
};

/** Black becomes `currentColor`, so that a drawing follows the page's theme. */
const themed = (svg: string): string =>
  svg
    .slice(svg.indexOf("<svg"))
    .replaceAll("#000000", "currentColor")
    .replace(/ id='[^']*'/g, "");

const SIGN = { width: 34, stroke: 'stroke="currentColor" stroke-width="1.4" fill="none"' };
const SHORTEST_ARROW = 60;
const AGENT_SCALE = 0.7;

interface Picture {
  svg: string;
  width: number;
  height: number;
}

function pictureOf(smiles: string, scale = 1): Picture {
  const svg = withMol(smiles, (mol) => themed(mol.get_svg_with_highlights(JSON.stringify(STYLE)))) ?? "";
  const [width, height] = /viewBox='0 0 (\d+) (\d+)'/
    .exec(svg)
    ?.slice(1)
    .map((size) => Number(size) * scale) ?? [0, 0];
  return { svg, width, height };
}

/** Draws a valid SMILES. A reaction is laid out here, because RDKit's plus signs read as charges. */
export function depictSmiles(smiles: string): string {
  if (!smiles.split(" ")[0].includes(">")) return pictureOf(smiles).svg;
  const [reactants, agents, products] = smiles
    .split(" ")[0]
    .split(">")
    .map((side, rank) =>
      side
        .split(".")
        .filter(Boolean)
        .map((part) => pictureOf(part, rank === 1 ? AGENT_SCALE : 1)),
    );
  const middle = Math.max(
    ...[...reactants, ...products].map(({ height }) => height / 2),
    ...agents.map(({ height }) => height + 6),
  );
  const drawn: string[] = [];
  let x = 0;
  const place = ({ svg, width, height }: Picture, top: number): void => {
    drawn.push(
      svg.replace(/width='[^']*' height='[^']*'/, `x='${x}' y='${top}' width='${width}' height='${height}'`),
    );
    x += width;
  };
  const placeSide = (pictures: readonly Picture[]): void =>
    pictures.forEach((picture, index) => {
      if (index)
        drawn.push(
          `<path d="M${(x += SIGN.width) - SIGN.width / 2} ${middle - 6}v12m-6 -6h12" ${SIGN.stroke}/>`,
        );
      place(picture, middle - picture.height / 2);
    });
  placeSide(reactants);
  const tail = (x += 12);
  for (const agent of agents) place(agent, middle - 6 - agent.height);
  x = Math.max(x, tail + SHORTEST_ARROW) + 12;
  drawn.push(`<path d="M${tail} ${middle}H${x - 12}m-8 -4l8 4l-8 4" ${SIGN.stroke}/>`);
  placeSide(products);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${x}" height="${2 * middle}" viewBox="0 0 ${x} ${2 * middle}">${drawn.join("")}</svg>`;
}

/** Draws a molecule in its own pose, with its labels contracted and its doubtful parts highlighted. */
export function depict(
  { atoms, bonds, superatoms = [] }: Molecule,
  doubts: { atoms: readonly number[]; bonds: readonly number[] },
): string {
  const marked = [...doubts.atoms, ...doubts.bonds.flatMap((bond) => [bonds[bond].from, bonds[bond].to])];
  const groupOf = (atom: number) => superatoms.find((group) => group.atoms.includes(atom));
  const keeperOf = (atom: number): number => groupOf(atom)?.atoms[0] ?? atom;
  const kept = [...atoms.keys()].filter((atom) => keeperOf(atom) === atom);
  const shownAs = (atom: number): number => kept.indexOf(keeperOf(atom));
  const outer = bonds.filter(({ from, to }) => keeperOf(from) !== keeperOf(to));
  const atomLabels: Record<number, string> = {};
  const shown = kept.map((atom, index) => {
    const group = groupOf(atom);
    const { name, ...plain } = atoms[atom];
    if (name) atomLabels[index] = name.replace(/[<>]/g, "").replace(/(?<=^[A-Za-z]+)\d\w*$/, "<sup>$&</sup>");
    if (!group) return plain;
    const ends = outer.flatMap((bond) =>
      [bond.from, bond.to]
        .filter((end) => group.atoms.includes(end))
        .map((end) => ({ end, other: otherEnd(bond, end) })),
    );
    const at = centroid((ends.length ? ends.map(({ end }) => end) : group.atoms).map((end) => atoms[end]));
    atomLabels[index] = group.drawn
      .replace(/(?<=[A-Za-z)])\d+/g, "<sub>$&</sub>")
      .replace(/[+-]$/, "<sup>$&</sup>");
    return { element: "*", ...at };
  });
  const molfile = writeMolfile({
    atoms: shown,
    bonds: outer.map((bond) => ({ ...bond, from: shownAs(bond.from), to: shownAs(bond.to) })),
  });
  const details = JSON.stringify({
    ...STYLE,
    atomLabels,
    atoms: [...new Set(marked.map(shownAs))],
    highlightColour: [1, 0.6, 0, 0.45],
    useMolBlockWedging: true,
    addChiralHs: false,
    kekulize: false,
  });
  const draw = (sanitize: unknown): string | undefined =>
    withMol(molfile, (mol) => themed(mol.get_svg_with_highlights(details)), {
      sanitize,
      removeHs: false,
      kekulize: false,
      assignStereo: false,
      useMolBlockWedging: true,
    });
  // Without aromaticity, the double bonds stay where they were drawn.
  return draw({ SANITIZE_PROPERTIES: true, SANITIZE_SYMMRINGS: true }) ?? draw(false) ?? "";
}

/** Draws any molfile in its pose, also one that is not a possible molecule. */
export function depictMolfile(molfile: string): string {
  const draw = (options: object): string | undefined =>
    withMol(molfile, (mol) => themed(mol.get_svg_with_highlights(JSON.stringify(STYLE))), options);
  return draw({}) ?? draw({ sanitize: false, kekulize: false }) ?? "";
}
