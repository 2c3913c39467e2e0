import { identify } from "../../chem/identifiers";
import { writeMolfile } from "../../chem/molfile";
import { substitute, type Substituent } from "../../chem/substitute";
import { centreOf, common, gapBetween, heightOf, inReadingOrder, widthOf, type Rect } from "../../page/rect";
import type { Phrase } from "../../page/text-layer";
import type { Drawing, ListedCompound } from "../structure";
import { LABEL } from "./compound-labels";

interface Entry {
  label: string;
  values: Map<string, Substituent>;
}

/** In bond lengths. */
const LEGEND_REACH = 5;
const TABLE_REACH = 16;
const WHOLE_LABEL = new RegExp(`^(?:${LABEL})$`);

export const variablesOf = ({ molecule }: Drawing): string[] => [
  ...new Set(molecule.atoms.flatMap(({ name }) => name ?? [])),
];

/** The compounds that a legend or an R-group table spells out for a scaffold, and no others. */
export function listedCompounds(
  scaffold: Drawing,
  phrases: readonly Phrase[],
  drawings: readonly Drawing[],
  label: string | undefined,
): ListedCompound[] {
  const variables = variablesOf(scaffold);
  if (!variables.length) return [];
  const scaffolds = drawings.filter((drawing) =>
    variablesOf(drawing).some((name) => variables.includes(name)),
  );
  const legend = readLegend(legendText(scaffold, scaffolds, phrases), variables);
  // Over a table that two scaffolds share, 29 takes the rows 29a, 29b and so on.
  const isOwn = (entry: Entry): boolean =>
    scaffolds.length === 1 || !label || !/^\d+$/.test(label) || parseInt(entry.label) === Number(label);
  const entries = legend.length ? legend : readTable(scaffold, phrases, drawings).filter(isOwn);
  return entries.map(({ label, values }) => {
    const molecule = substitute(scaffold.molecule, values);
    const spelt = [...values].map(([name, value]): [string, string] => [
      name,
      typeof value === "string" ? value : (identify(value).smiles ?? ""),
    ]);
    const { smiles = null, inchiKey = null } = molecule && scaffold.smiles ? identify(molecule) : {};
    return {
      label,
      substituents: Object.fromEntries(spelt),
      smiles,
      inchiKey,
      molfile: molecule && smiles ? writeMolfile(molecule) : null,
    };
  });
}

/** The lines near the scaffold, and the lines near those, that are not nearer to another one. */
function legendText(scaffold: Drawing, scaffolds: readonly Drawing[], phrases: readonly Phrase[]): string {
  const distance = (drawing: Drawing, { rect }: Phrase): number =>
    gapBetween(drawing.rect, rect) + (rect.bottom < drawing.rect.top ? 2 * drawing.bondLength : 0);
  const parts = phrases.filter(
    ({ text }) => text.includes("=") || WHOLE_LABEL.test(text.replace(/[,:]$/, "")),
  );
  const seeds = parts.filter(
    (part) => part.text.includes("=") && distance(scaffold, part) < LEGEND_REACH * scaffold.bondLength,
  );
  const block = new Set(
    seeds
      .filter((seed) => scaffolds.every((other) => distance(other, seed) >= distance(scaffold, seed)))
      .sort((a, b) => distance(scaffold, a) - distance(scaffold, b))
      .slice(0, 1),
  );
  for (const { rect } of block) {
    for (const part of parts) {
      const shared = common(rect, part.rect);
      const isNext =
        heightOf(shared) > 0.3 * heightOf(rect)
          ? -widthOf(shared) < 2.5 * heightOf(rect)
          : widthOf(shared) > 0 && -heightOf(shared) < heightOf(rect);
      if (isNext) block.add(part);
    }
  }
  return inReadingOrder([...block])
    .map(({ text }) => text)
    .join("; ");
}

/** "7a R1 = F, R2 = H; 7b: R1 = R2 = Cl". Each label takes the values up to the next, never a product of them. */
export function readLegend(text: string, variables: readonly string[]): Entry[] {
  const name = variables
    .map((variable) => variable.replace(/\W/g, "\\$&").replace(/(?<=^[A-Za-z]+)(?=\d)/, " ?"))
    .sort((a, b) => b.length - a.length)
    .join("|");
  const pieces = new RegExp(
    String.raw`(?<![\w(=-]|= )(${LABEL})[,:;]? ?\(?(?=(?:${name}) ?[=,])|((?:(?:${name}) ?[=,] ?)*(?:${name}) ?= ?)((?:[^\s,;]|,(?=\d+-))+)`,
    "g",
  );
  const entries: Entry[] = [];
  for (const match of text.matchAll(pieces)) {
    const [, label, names = "", written = ""] = match as (string | undefined)[];
    const value = written.replace(/[.:]$/, "").replace(/^([^(]*)\)$/, "$1");
    if (label && !variables.includes(label)) entries.push({ label, values: new Map() });
    else
      for (const variable of (label ?? names).replaceAll(" ", "").split(/[=,]/).filter(Boolean))
        entries.at(-1)?.values.set(variable, value);
  }
  return entries.filter(({ values }) => values.size > 0);
}

/** A header that names the variables, with a label at the left of each row below it. */
function readTable(scaffold: Drawing, phrases: readonly Phrase[], drawings: readonly Drawing[]): Entry[] {
  const below = phrases
    .filter(({ rect }) => rect.top > centreOf(scaffold.rect).y)
    .sort((a, b) => a.rect.top - b.rect.top);
  const headers = variablesOf(scaffold).flatMap((variable) =>
    below
      .filter(
        ({ text, rect }) =>
          text.replaceAll(" ", "") === variable &&
          rect.top - scaffold.rect.bottom < TABLE_REACH * scaffold.bondLength,
      )
      .slice(0, 1),
  );
  if (!headers.length) return [];
  const line = heightOf(headers[0].rect);
  const isLevel = (a: Rect, b: Rect, slack = 0): boolean => heightOf(common(a, b)) > -slack;
  const headerRow = below.filter(({ rect }) => isLevel(rect, headers[0].rect));
  const columnOf = (rect: Rect): Phrase =>
    headerRow.reduce((best, header) => (offset(header.rect, rect) < offset(best.rect, rect) ? header : best));
  const leftmost = Math.min(...headers.map(({ rect }) => rect.left));
  const candidates = below.filter(
    ({ text, rect }) =>
      rect.top > headers[0].rect.bottom &&
      rect.right < leftmost &&
      leftmost - rect.left < 25 * line &&
      WHOLE_LABEL.test(text),
  );
  // Beside a plain entry number, the column with letters holds the compounds' own labels.
  const lead =
    candidates.find(({ text, rect }) => /[a-z]/i.test(text) && isLevel(rect, candidates[0].rect)) ??
    candidates.at(0);
  const rows = candidates.filter(({ rect }) => lead && columnOf(rect) === columnOf(lead.rect));
  const groups = drawings.filter(
    ({ molecule }) => molecule.atoms.filter(({ element, name }) => element === "*" && !name).length === 1,
  );
  const rowOf = (rect: Rect): Phrase =>
    rows.reduce((best, row) =>
      Math.abs(centreOf(row.rect).y - centreOf(rect).y) < Math.abs(centreOf(best.rect).y - centreOf(rect).y)
        ? row
        : best,
    );

  const entries: Entry[] = [];
  for (const [index, row] of rows.entries()) {
    if (
      row.rect.top - (index ? rows[index - 1] : headers[0]).rect.bottom >
      8 * scaffold.bondLength + 2 * line
    )
      break;
    const values = headers.flatMap((header): [string, Substituent][] => {
      const drawn = groups.find(
        ({ rect }) => isLevel(rect, row.rect, line) && columnOf(rect) === header && rowOf(rect) === row,
      )?.molecule;
      const value =
        drawn ??
        below
          .find(({ rect }) => rect !== row.rect && isLevel(rect, row.rect) && columnOf(rect) === header)
          ?.text.replaceAll(" ", "")
          .replace(/^[-–—]|[-–—]$/g, "");
      return value ? [[header.text.replaceAll(" ", ""), value]] : [];
    });
    if (values.length) entries.push({ label: row.text, values: new Map(values) });
  }
  return entries;
}

/** Columns are set flush left or centred. */
const offset = (header: Rect, cell: Rect): number =>
  Math.min(Math.abs(header.left - cell.left), Math.abs(centreOf(header).x - centreOf(cell).x));
