// A hand drawing that shares neither strokes nor letters with the training renderer.
import sharp from "sharp";
import { withMol } from "../../core/src/chem/rdkit";

/** Debian's fonts-humor-sans, fonts-tomsontalks and fonts-bwht. */
const HANDS = ["Humor Sans", "Tomson Talks", "Because We Build", "Because We Create"];
const PIXELS = 44;

interface Described {
  molecules: { atoms: { impHs?: number; chg?: number }[]; bonds: { atoms: number[]; bo?: number }[] }[];
}

export function freehand(smiles: string, seed: number): Promise<Buffer> {
  let state = seed + 1;
  const shake = (size: number): number =>
    size * ((2 * (state = (state * 48_271) % 2_147_483_647)) / 2_147_483_647 - 1);
  const [molfile, json] = withMol(smiles, (mol) => [mol.get_new_coords(true), mol.get_json()]) ?? ["", ""];
  const [{ atoms: facts, bonds }] = (JSON.parse(json) as Described).molecules;
  const rows = molfile
    .split("\n")
    .slice(4, 4 + facts.length)
    .map((line) => line.trim().split(/\s+/));
  const [first, second] = bonds[0].atoms.map((atom) => rows[atom].map(Number));
  const zoom = (1.5 * PIXELS) / Math.hypot(first[0] - second[0], first[1] - second[1]);
  const atoms = rows.map(([x, y, , element]) => ({
    x: zoom * Number(x) + shake(5),
    y: zoom * Number(y) + shake(5),
    element,
  }));

  const strokes = bonds.flatMap(({ atoms: ends, bo = 1 }) => {
    const [from, to] = ends.map((end) => atoms[end]);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const isLettered = [from, to].map(({ element }) => element !== "C");
    return Array.from({ length: bo }, (_, line) => {
      const aside = [0, 0.17, -0.17][line];
      const [start, end] = isLettered.map((is) => (is ? 0.3 : line ? 0.15 : 0));
      const at = (along: number, size: number): string =>
        `${from.x + dx * along - dy * aside + shake(size)} ${from.y + dy * along + dx * aside + shake(size)}`;
      return `<path d="M${at(start, 1.5)}Q${at(0.5, 3)} ${at(1 - end, 1.5)}"/>`;
    });
  });
  const labels = atoms.flatMap(({ x, y, element }, index) => {
    const { impHs = 0, chg = 0 } = facts[index];
    if (element === "C") return [];
    const pull = bonds
      .filter((bond) => bond.atoms.includes(index))
      .flatMap((bond) => bond.atoms.map((end) => atoms[end].x - x))
      .reduce((a, b) => a + b, 0);
    const small = (text: string | number, shift: string): string =>
      `<tspan font-size="20" baseline-shift="${shift}">${text}</tspan>`;
    const hydrogens = impHs ? `H${impHs > 1 ? small(impHs, "sub") : ""}` : "";
    const charge = chg ? small(chg > 0 ? "+" : "-", "super") : "";
    const isLeftwards = impHs > 0 && pull > 5;
    return `<text x="${x + (isLeftwards ? 9 : -9)}" y="${y + 10}" text-anchor="${isLeftwards ? "end" : "start"}">${isLeftwards ? hydrogens + element : element + hydrogens}${charge}</text>`;
  });
  const [xs, ys] = [atoms.map(({ x }) => x), atoms.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 80, Math.min(...ys) - 60];
  const size = `width="${Math.round(Math.max(...xs) + 80 - left)}" height="${Math.round(Math.max(...ys) + 60 - top)}"`;
  const ink = `<g stroke="#223" stroke-width="2.4" stroke-linecap="round" fill="none">${strokes.join("")}</g><g fill="#223" font-size="28" font-family="${HANDS[seed % HANDS.length]}">${labels.join("")}</g>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect ${size} fill="#ece9e0"/><g transform="translate(${-left} ${-top})">${ink}</g></svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}
