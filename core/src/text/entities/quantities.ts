import { rowsOf } from "../../chem/table";
import type { Entity, Measure } from "../types";
import unitsTable from "../vocabulary/units.tsv?raw";

interface Unit {
  measured: string;
  unit: string;
  factor: number;
}

const key = (spelling: string): string => (spelling.length > 3 ? spelling.toLowerCase() : spelling);
const UNITS = new Map(
  rowsOf(unitsTable).flatMap(([measured, unit, factor, spellings]) =>
    spellings
      .split(" | ")
      .map((spelling): [string, Unit] => [key(spelling), { measured, unit, factor: Number(factor) }]),
  ),
);
const LONGEST_UNIT = Math.max(...[...UNITS.keys()].map((spelling) => spelling.length));
const COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER_WORDS = new Map<string, number>([
  ...COUNTS.map((word, value) => [word, value] as const),
  ...Object.entries({
    an: 1,
    "half an": 0.5,
    fifteen: 15,
    twenty: 20,
    thirty: 30,
    forty: 40,
    fifty: 50,
    sixty: 60,
  }),
]);
const NUMBER = String.raw`\d{1,9}(?:[.,·]\d{1,9}){0,3}|\.\d{1,9}`;
const NUMBERS = new RegExp(
  String.raw`(?<![\w.]|\d,)(?:(\d{1,2}) ?[×x*] ?)?((?<![\w)%°])[-+] ?)?(${NUMBER}|(?:${[...NUMBER_WORDS.keys()].join("|")})\b)` +
    String.raw`(?:(?: ?°(?: ?C\.?)?)?(?:-| - | to |~| ~ )([-+])?(${NUMBER}))?[ -]?`,
  "gi",
);

/** Numbers with units, in the units of units.tsv: grams, millilitres, millimoles, °C, minutes, kPa. */
export function findQuantities(text: string): Entity[] {
  const found: Entity[] = [];
  for (const match of text.matchAll(NUMBERS)) {
    const [numbers = "", times, sign, first = "", secondSign, second] = match as (string | undefined)[];
    const after = match.index + numbers.length;
    const spelling = unitAt(text, after);
    const unit = UNITS.get(key(spelling));
    // 3d, 1s and 5l are compound labels, and "one M" is not a concentration.
    if (
      !unit ||
      (spelling.length === 1 &&
        (/[a-z]/i.test(first) || ("dsl".includes(spelling) && !numbers.endsWith(" "))))
    )
      continue;
    const isTemperature = unit.unit === "°C";
    const signed = (digits: string, mark = ""): number =>
      numberOf(digits.replace("·", ".")) * (isTemperature && mark.startsWith("-") ? -1 : 1);
    const value = [signed(first, sign), ...(second ? [signed(second, secondSign)] : [])].map((number) =>
      converted(number, unit),
    );
    if (value.some(Number.isNaN)) continue;
    const [start, end] = [
      match.index + (sign && !times && !isTemperature ? sign.length : 0),
      after + spelling.length,
    ];
    const type = isTemperature
      ? "temperature"
      : unit.measured === "time" || unit.measured === "pressure"
        ? unit.measured
        : "quantity";
    const entity: Entity = { type, start, end, text: text.slice(start, end), value, unit: unit.unit };
    if (type === "quantity") entity.measure = unit.measured as Measure;
    if (times) entity.times = Number(times);
    found.push(entity);
  }
  return found;
}

function unitAt(text: string, start: number): string {
  if (!/[A-Za-zμ%°]/.test(text.charAt(start))) return "";
  for (let end = Math.min(text.length, start + LONGEST_UNIT); end > start; end--) {
    const runsOn = /\w/.test(text.charAt(end)) && /\w/.test(text[end - 1]);
    // The N of 2-N-methyl and the L of 1-L-alanine are parts of names.
    const isLocant =
      end === start + 1 &&
      /^[A-Z][-,']/.test(text.slice(start, end + 1)) &&
      !/^.[-,] ?(HCl|NaOH|\d| )/.test(text.slice(start, end + 6));
    if (!runsOn && !isLocant && UNITS.has(key(text.slice(start, end)))) return text.slice(start, end);
  }
  return "";
}

/** 1,250 is over a thousand; 0,250 and 1,25 have a decimal comma. */
function numberOf(written: string): number {
  const digits = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(written)
    ? written.replaceAll(",", "")
    : written.replace(",", ".");
  return NUMBER_WORDS.get(written.toLowerCase()) ?? Number(digits);
}

function converted(value: number, { measured, factor }: Unit): number {
  const exact =
    measured === "kelvin" ? value - 273.15 : measured === "fahrenheit" ? (value - 32) / 1.8 : value * factor;
  return Number(exact.toPrecision(9));
}
