import { rowsOf } from "../../chem/table";
import propertiesTable from "../vocabulary/properties.tsv?raw";
import { numberOf, stated, type Scanner } from "./scanner";
import type { PropertyValue } from "./types";

export interface PropertyKind {
  type: string;
  cue: RegExp;
  /** Sticky. It matches any spelling of the kind's units. */
  unit: RegExp;
  units: string[];
  /** What a bare number is in; undefined when it must have a unit. */
  bareUnit?: string;
  range: number[];
}

/** What a workspace's file says of a property of its own. */
export interface OwnProperty {
  type: string;
  cues: string[];
  units?: string[];
}

const SPELLINGS: Record<string, string | undefined> = {
  "°C": String.raw`(?:[°o] ?C|°|C\b|deg(?:rees|\.)? ?C?\b)`,
  "°": String.raw`(?:°|deg\b)`,
};
const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+(?![\d,]*\d)(?<!\b0,\d+)|\d{1,9}(?:[.,]\d{1,6})?|\.\d{1,6})`;
const VALUE = new RegExp(
  String.raw`(?:([<>≤≥~≈]=?|above|over|below|under|about|ca\.?|approx(?:imately|\.)?) ?)?((?:[-+] ?)?${NUMBER})` +
    String.raw`(?:(?: ?[°o] ?C?\.?)? ?(?:-{1,2}(?=[ \d])|~|to) ?(-?${NUMBER}))?(?: ?(?:±|\+\/-) ?(${NUMBER}))?(?: ?[×x] ?10\^?(-?\d{1,2}))?(?!\.?\d)`,
  "y",
);
const RELATIONS: [RegExp, PropertyValue["relation"]][] = [
  [/^[>≥]|above|over/, ">"],
  [/^[<≤]|below|under/, "<"],
  [/./, "~"],
];

const escaped = (text: string): string => text.normalize("NFKC").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const patternOf = (unit: string): string =>
  SPELLINGS[unit] ??
  escaped(unit)
    .replace("μ", "[μu]")
    .replace(/\/(m?)L/, "(?:/| )$1[Ll](?:-1)?") + "(?![A-Za-z])";

function kindOf(
  type: string,
  cue: string,
  listed: string[],
  range = [-Infinity, Infinity],
  flags = "g",
): PropertyKind {
  const units = listed.filter((unit) => unit !== "-");
  const bareUnit = units.length < listed.length ? (units[0]?.startsWith("°") ? units[0] : "") : undefined;
  const unit = new RegExp(` ?(?:${units.map((name) => `(${patternOf(name)})`).join("|") || "(?!)"})`, "y");
  return { type, cue: new RegExp(`(?<![A-Za-z])(?:${cue})`, flags), unit, units, bareUnit, range };
}

export const BUILT_IN_KINDS = rowsOf(propertiesTable).map(([type, units, range, cue]) =>
  kindOf(type, cue, units.split(" | "), range.split(" ").map(Number)),
);

export const ownKind = ({ type, cues, units = [] }: OwnProperty): PropertyKind =>
  kindOf(
    type,
    `(?:${cues
      .map(escaped)
      .sort((a, b) => b.length - a.length)
      .join("|")})(?![A-Za-z])`,
    units.length ? units : ["-"],
    undefined,
    "gi",
  );

export function takeUnit(scanner: Scanner, { unit, units }: PropertyKind): string | undefined {
  const found = scanner.take(unit);
  return found ? units[found.slice(1).findIndex(Boolean)] : undefined;
}

/** A number, a range or a limit, with its unit. `implied` is the unit that a heading gives. */
export function takeValue(
  scanner: Scanner,
  kind: PropertyKind,
  implied = kind.bareUnit,
): PropertyValue | undefined {
  const start = scanner.at;
  const [, sign, first, second, error, power = "0"] = (scanner.take(VALUE) ?? []) as (string | undefined)[];
  const written = first && takeUnit(scanner, kind);
  // A number that runs into a word, such as the 1 of 1H NMR, is not a value.
  const unit =
    written ?? (scanner.sees(/[A-Za-z%]| (?:%|[mμ]?[gL]\b|mmol|h\b|min\b)/y) ? undefined : implied);
  if (!first || unit === undefined) return void (scanner.at = start);
  const read = (text: string): number =>
    numberOf(text.replace(/(?<=[1-9]\d*),(?=\d{3}(?!\d))/g, "")) * 10 ** Number(power);
  const value = [read(first)];
  if (second) {
    // "127-9 °C" ends at 129.
    const whole = (text: string): string => text.replace(/[.,].*/, "");
    const lacking =
      unit.startsWith("°") && read(second) < value[0] && value[0] > 0
        ? whole(first).length - whole(second).length
        : 0;
    value.push(read(first.slice(0, Math.max(0, lacking)) + second));
  }
  const inCelsius = value.map((number) =>
    unit === "K" ? number - 273.15 : unit === "°F" ? (number - 32) / 1.8 : number,
  );
  const isTemperature = kind.units.includes("°C");
  const numbers = (isTemperature ? inCelsius : value).map((number) => Number(number.toPrecision(9)));
  if (numbers.some((number) => number < kind.range[0] || number > kind.range[1]))
    return void (scanner.at = start);
  return {
    type: kind.type,
    value: numbers,
    unit: isTemperature ? "°C" : unit,
    ...stated({
      relation: sign && RELATIONS.find(([pattern]) => pattern.test(sign))?.[1],
      uncertainty: error ? read(error) : undefined,
    }),
    text: scanner.text.slice(start, scanner.at),
  } as PropertyValue;
}

/** The first of the kind's units that a heading names. */
export function unitIn(heading: string, kind: PropertyKind): string | undefined {
  const found = new RegExp(
    String.raw`(?<![A-Za-z\d])(?<=[(\[/,]|\bin|°|\d) ?${kind.unit.source}|(?<=[ (\[/])(?=[°%μ]|nM)${kind.unit.source}`,
  ).exec(heading);
  return found ? kind.units[found.slice(1).findIndex(Boolean) % kind.units.length] : undefined;
}

export const isActivity = (type: string): boolean => /^(?:[IE]C50|K[id]|MIC)$/.test(type);
