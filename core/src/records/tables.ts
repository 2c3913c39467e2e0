import { conditionsIn } from "../text/values/conditions";
import { findSpectra, findValues } from "../text/values/find";
import { isActivity, takeValue, unitIn, type PropertyKind } from "../text/values/kinds";
import { Scanner, stated } from "../text/values/scanner";
import type { PropertyValue } from "../text/values/types";
import { factsOf } from "./facts";
import { whole, type Cell, type Table } from "./grid";
import { shiftsByPosition } from "./shift-tables";
import { LABEL } from "./labels";
import type { Subject } from "./subjects";

const IDENTIFYING =
  /^(?:(?:test )?comp(?:oun)?ds?|cm?pds?|products?|ex(?:amples?)?|names?|samples?|ligands?|inhibitors?|substances?|dyes?|polymers?|molecules?|id|code|label|no|#)\b|\b(?:name|no\.?)$/i;
const NO_NUMBER = /^(?:n\.? ?[dat]\.?|n\/a|not \w+|inactive|oil|[A-E]|\+{1,5}|\*{1,5}|traces?|quant\.?)$/i;
const NOT_THE_PROPERTY =
  /\b(?:ratio|fold|index|SI|selectivity|shift|lit|reported|SD|SEM|CI)\b|\b[pΔ](?:IC|EC|K)|50 ?\/ ?[A-Z]*[IE]C|[a-z] ?\/ ?K ?[iIdD]\b/;

const matches = ({ cue }: PropertyKind, text: string): boolean => text.search(cue) >= 0;

interface Column {
  index: number;
  heading: string;
  kinds: PropertyKind[];
  /** The heading from where it names a spectrum. */
  spectrum?: string;
  target?: string;
}

function columnsOf({ headings, caption }: Table, kinds: readonly PropertyKind[]): Column[] {
  const inCaption = kinds.filter((kind) => isActivity(kind.type) && matches(kind, caption));
  const columns = headings.map(({ lines }, index): Column => {
    const heading = lines.join(" ");
    const named = kinds
      .filter((kind) => matches(kind, heading))
      .sort((a, b) => heading.search(a.cue) - heading.search(b.cue));
    const isExcluded = named.length > 0 && NOT_THE_PROPERTY.test(heading.replace(/\([^()]*\)|± ?S\w+/g, ""));
    return {
      index,
      heading,
      kinds: isExcluded ? [] : named,
      spectrum:
        /(?:\d{1,3}[A-Z][a-z]?[ -]?)?NMR.*|\bIR\b.*|λ ?(?:max|abs)(?![ ,(]*em).*|\bUV\b.*|\b(?:HR|LC|ESI)?[ /-]?MS\b.*|\bm\/z.*|\bMass Spec.*|\bM ?\+ ?[H1].*/.exec(
          heading,
        )?.[0],
    };
  });
  // Under "IC50 values (μM) against four cell lines", each plain heading is a target.
  const isImplied =
    inCaption.length === 1 &&
    !!unitIn(caption, inCaption[0]) &&
    !columns.some((column) => column.kinds.length);
  return columns.map((column) => {
    const isPlain =
      column.index > 0 &&
      !IDENTIFYING.test(column.heading) &&
      !/[(%]|^(?:R|X|Y|Ar|n)\d?'?$|log/.test(column.heading) &&
      !NOT_THE_PROPERTY.test(column.heading);
    const own = isImplied && isPlain ? inCaption : column.kinds;
    const target =
      own.length === 1 && isActivity(own[0].type)
        ? column.heading
            .replace(own[0].cue, "")
            .replace(/[([][^()[\]]*(?:M|L|L-1)[)\]]|[/,] ?[μnm]M|± ?S\w+|\bvalues?\b/g, "")
            .replace(/^[\s,:(-]+(?![^(]*\))|[\s,:-]+$/g, "")
            .replace(/\s+/g, " ")
            .trim()
        : "";
    return { ...column, kinds: own, target: target.replace(/^\((.*)\)$/, "$1") || undefined };
  });
}

function valuesIn(cell: Cell, column: Column, table: Table): PropertyValue[] {
  const notes = [...new Set([...cell.marks, ...table.headings[column.index].marks])]
    .flatMap((mark) => table.footnotes.get(mark) ?? [])
    .join(" ");
  const context = (kind: PropertyKind): Partial<PropertyValue> => {
    const { solvent, temperature } = {
      ...conditionsIn(notes, kind.type),
      ...conditionsIn(column.heading, kind.type),
    };
    const isMeasuredIn = kind.type !== "yield" && !isActivity(kind.type);
    return stated({
      target: column.target,
      ...(isMeasuredIn && { solvent, temperature }),
      heading: column.heading,
      note: notes,
    });
  };
  const unitOf = (kind: PropertyKind): string | undefined =>
    unitIn(column.heading, kind) ??
    unitIn(table.caption, kind) ??
    unitIn(notes, kind) ??
    kind.bareUnit ??
    (kind.type === "yield" ? "%" : "");
  const [first] = column.kinds;
  if (NO_NUMBER.test(cell.text))
    return [{ type: first.type, value: [], unit: unitOf(first) ?? "", text: cell.text, ...context(first) }];
  // Journals set a thin space between the thousands.
  const scanner = new Scanner(
    isActivity(first.type)
      ? cell.text.replace(/(?<![\d.]|\d )(\d{1,3}) (?=\d{3}(?![\d.]))/g, "$1")
      : cell.text,
    0,
  );
  const values: PropertyValue[] = [];
  do {
    // With two properties in one heading, the cell gives them in the same order.
    const kind = column.kinds.at(values.length) ?? first;
    const value = takeValue(scanner, kind, unitOf(kind));
    scanner.take(/[a-h](?:,[a-h])*\b/y);
    const aside = column.kinds.length > 1 && scanner.sees(/ ?\(\d/y) ? undefined : scanner.bracket();
    if (!value) break;
    values.push({
      ...value,
      ...(aside && { text: `${value.text} (${aside})` }),
      ...context(kind),
      ...(aside && kind.type !== "yield" && stated({ solvent: conditionsIn(aside, kind.type).solvent })),
    });
  } while (scanner.take(/ ?[;/(] ?|, | and | (?=[<>\d])/y));
  return values;
}

function identify(
  row: readonly (Cell | undefined)[],
  columns: readonly Column[],
  isEntry: (column: Column) => boolean,
): Subject | undefined {
  const anyCell = row.find(Boolean);
  if (!anyCell) return undefined;
  const subject: Subject = {
    names: [],
    labels: [],
    introduced: whole(anyCell),
    stretches: [],
    properties: [],
    spectra: [],
  };
  const headed = columns.filter(({ heading, kinds }) => IDENTIFYING.test(heading) && !kinds.length);
  const products = headed.filter(({ heading }) => /^product/i.test(heading));
  const first = columns.filter((column) => !column.index && !isEntry(column) && !column.kinds.length);
  for (const { index, heading } of products.length ? products : headed.length ? headed : first) {
    const cell = row.at(index);
    if (!cell || cell.passage.block.content.smiles.length) continue;
    const { references, introductions } = factsOf(cell.passage.analysis);
    const reference = [...introductions, ...references].find(({ start }) => !start);
    const prefix = /^ex/i.test(heading) && /^\d+$/.test(cell.text) ? "Example " : "";
    if (LABEL.test(cell.text) || /^[A-Z\d]{1,4}(?:-\w{1,4}){1,3}$/.test(cell.text))
      subject.labels.push(prefix + cell.text);
    else if (reference?.labels.length)
      [subject.names, subject.labels] = [
        [...subject.names, ...(reference.name ? [reference.name] : [])],
        [...subject.labels, ...reference.labels],
      ];
    else if (
      /[a-z]{3}|\d/.test(cell.text) &&
      cell.text.length < 400 &&
      (headed.length || reference || /^[\d,]*-?[a-z]+$/i.test(cell.text))
    )
      subject.names.push(cell.text);
    subject.introduced = whole(cell);
  }
  return {
    ...subject,
    smiles: row.flatMap((cell) => cell?.passage.block.content.smiles ?? []).at(0)?.smiles,
  };
}

/** A subject for each row, with the values of the columns whose headings name a property or a spectrum. */
export function subjectsInTable(table: Table, kinds: readonly PropertyKind[]): Subject[] {
  if (table.keyed) return subjectsOfKeys(table.keyed, kinds);
  const columns = columnsOf(table, kinds);
  if (
    /^(?:position|pos\.?|(?:carbon |atom |C )?no\.?|C|H|atom|#)$/i.test(columns.at(0)?.heading ?? "") &&
    columns.some(({ heading }) => /δ ?[HC]/.test(heading))
  )
    return shiftsByPosition(table, columns);
  // A solvent is a condition of most values, but a boiling point is its own.
  const isOfSolvents = columns.some((column) => column.kinds.some(({ type }) => type === "boilingPoint"));
  const isEntry = ({ heading }: Column): boolean =>
    !(isOfSolvents && /^solvent/i.test(heading)) &&
    /^(?:entry|run|exp|solvent|catalyst|condition|base|time|temp|parameter|property|substrate)/i.test(
      heading,
    );
  const subjects: Subject[] = [];
  const spectra = new Map<Subject, Map<Column, Cell[]>>();
  for (const row of table.rows) {
    if (row.length > 1 && row.every((cell) => cell === row[0])) continue;
    const found = identify(row, columns, isEntry);
    const isKnown = found && (found.names.length > 0 || found.labels.length > 0 || !!found.smiles);
    const last = subjects.at(-1);
    // A long cell runs on in rows of its own; rows without a compound share one subject that has none.
    const runsOn =
      last && !isKnown && (!row[0] || (!last.names.length && !last.labels.length && !last.smiles));
    const subject = runsOn ? last : found;
    if (!subject) continue;
    if (!runsOn) subjects.push(subject);
    for (const column of columns) {
      const cell = row.at(column.index);
      if (!cell || (column.index > 0 && row[column.index - 1] === cell)) continue;
      const begun = spectra.get(subject)?.get(column);
      const isSpectrum =
        !!column.spectrum &&
        (!!begun || !column.kinds.length || /\(.*\d ?H|δ|^\d{1,2}\.\d\d\b/.test(cell.text));
      if (isSpectrum)
        spectra.set(
          subject,
          (spectra.get(subject) ?? new Map<Column, Cell[]>()).set(column, [...(begun ?? []), cell]),
        );
      else if (column.kinds.length)
        subject.properties.push(
          ...valuesIn(cell, column, table).map((value) => ({ ...value, ...whole(cell) })),
        );
    }
  }
  for (const [subject, byColumn] of spectra) {
    for (const [{ spectrum = "" }, cells] of byColumn) {
      const text = cells.map((cell) => cell.text).join(" ");
      const found =
        findSpectra(text).at(0) ?? findSpectra(`${spectrum.replace(/^M ?\+/, "MS $&")} ${text}`).at(0);
      if (found) subject.spectra.push({ ...found, text, ...whole(cells[0]) });
    }
  }
  return subjects.filter(
    (subject) =>
      subject.properties.length + subject.spectra.length > 0 ||
      subject.smiles ||
      (subject.names.length > 0 && subject.labels.length > 0),
  );
}

/** A table that is only a layout: a row with a compound, then rows such as "Yield:" and "90%". */
function subjectsOfKeys(rows: readonly Cell[][], kinds: readonly PropertyKind[]): Subject[] {
  const subjects: Subject[] = [];
  for (const row of rows) {
    const last = row[row.length - 1];
    const title = row.length === 1 ? factsOf(last.passage.analysis).introductions.at(0) : undefined;
    if (title)
      subjects.push({
        names: title.name ? [title.name] : [],
        labels: title.labels,
        introduced: whole(last),
        stretches: [],
        properties: [],
        spectra: [],
      });
    const { properties, spectra } = findValues(row.map(({ text }) => text).join(" "), kinds);
    subjects.at(-1)?.properties.push(...properties.map((value) => ({ ...value, ...whole(last) })));
    subjects.at(-1)?.spectra.push(...spectra.map((value) => ({ ...value, ...whole(last) })));
  }
  return subjects;
}
