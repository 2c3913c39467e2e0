import { atomicNumberOf } from "../../chem/elements";
import type { Prose } from "../prose";
import type { Tagged } from "../spans";
import { byPosition, type Entity, type Span } from "../types";
import type { Word } from "../words";
import type { Definition } from "./abbreviations";
import { findSubstances, useOf } from "./substances";

/** For names that a list or a pattern finds; the tagger gives its own. */
const RULE_CONFIDENCE = 0.95;
const REGISTRY_NUMBER = /(?<![\w-])(\d{2,7})-(\d\d)-(\d)(?![\w-])/g;
const FORMULA = /(?<![\w(-])(?:[A-Z][a-z]?\d{0,3}|\((?:[A-Z][a-z]?\d{0,3}){1,6}\)\d?){2,12}(?![\w(])/g;
const SALT =
  /^(?:[ ·.]\d?(?:HCl|HBr|TFA)| ?[·.] ?\d{0,2} ?H2O| (?:\d[/.]\d+ )?(?:mono|di|tri|tetra|penta|hexa|hemi)?(?:hydrochloride|hydrobromide|hydrate))\b/;
/** The order of an index: "phthalic acid, dimethyl ester" is one compound. */
const OF_AN_ACID = /^, (?:\S{1,30}yl ester|(?:mono|di|tri)?(?:sodium|potassium|lithium|ammonium) salt)\b/;
const CLASS_NOUN =
  /^(?:di|tri)?(?:alcohol|aldehyde|ketone|ester|amide|amine|alkene|alkyne|olefin|nitrile|epoxide|lactone|lactam|ol|imine|oxime|acetal|enone|acid|carboxylic acid|acid chloride|boronic acid|bromide|chloride|iodide|azide|mesylate|tosylate|triflate|sulfonamide|carbamate)s?(?: \d+[a-z]?)?$/i;
const SUPPORTED_METAL =
  /\b(?:palladium|platinum|rhodium|ruthenium|Pd|Pt|Rh|Ru)(?: hydroxide)?(?: \(?\d+ ?%\)?)?[ -]on[ -](?:activated )?(?:carbon|charcoal|alumina|C)\b/gi;
/** Whatever is measured out is a substance, even when nobody else uses its abbreviation. */
const WEIGHED_ABBREVIATION =
  /(?<=\d ?(?:m?g|m[lL]) (?:of )?)[A-Z][a-z]?[A-Z][A-Za-z]{0,5}(?![\w-])|(?<![\w-])[A-Z][a-z]?[A-Z][A-Za-z]{0,5}(?= \([\d.]+ ?(?:m?g|[mμ][lL]|mmol)\b)(?<!\b[IVXL]+)/g;
/** Proton counts, locants, Roman numerals, and the words for groups that chemists use as adjectives. */
const NOT_A_SUBSTANCE = /^(?:\d*H|[NOSC]|[IVXL]{2,}|[A-Za-z]+(?:oxy|[^n]yl)|hydrate|here[a-z]+)$/;

const entity = (text: string, { start, end }: Span, type: Entity["type"], confidence: number): Entity => ({
  type,
  start,
  end,
  text: text.slice(start, end),
  confidence: Number(confidence.toFixed(3)),
});

/** NO, CO and C are chemicals in a paper, and something else in a README. */
export const isAmbiguous = ({ text }: Entity): boolean => text.length <= 2;

/** The tagger's names, with their brackets balanced. */
export function tidyNames(prose: Prose, tagged: readonly Tagged[]): Entity[] {
  const { text } = prose;
  const names: Entity[] = [];
  for (const name of tagged.flatMap((whole) => splitAtTitle(prose, whole))) {
    const span = balanced(text, {
      start: name.start,
      end: name.end - Number(".,;:".includes(text[name.end - 1])),
    });
    if (!span || !/[A-Za-z]/.test(text.slice(span.start, span.end))) continue;
    while ((names.at(-1)?.end ?? 0) > span.start) span.start = Math.min(span.start, names.pop()?.start ?? 0);
    names.push(entity(text, span, name.type, name.confidence));
  }
  return names;
}

/** A title line that ends in a name may be followed by a sentence that begins with one. */
function splitAtTitle({ text, startsLine }: Prose, name: Tagged): Tagged[] {
  for (let at = text.indexOf(" ", name.start) + 1; at > 0 && at < name.end; at = text.indexOf(" ", at) + 1) {
    if (
      startsLine(at) &&
      /^[A-Z\d([]/.test(text[at]) &&
      /(?:[^y]l|[ednm]) $/.test(text.slice(at - 3, at)) &&
      at - name.start > 20 &&
      name.end - at > 12
    ) {
      return [
        { ...name, end: at - 1 },
        { ...name, start: at },
      ];
    }
  }
  return [name];
}

/** Grows a name, within its run of unspaced characters, until its brackets pair up. */
function balanced(text: string, { start, end }: Span): Span | undefined {
  const step = (character: string): number =>
    "([{".includes(character) ? 1 : ")]}".includes(character) ? -1 : 0;
  let [depth, lowest] = [0, 0];
  for (let at = start; at < end; at++) lowest = Math.min(lowest, (depth += step(text[at])));
  let [unopened, unclosed, from, to] = [-lowest, depth - lowest, start, end];
  while (unopened > 0 && from > 0 && text[from - 1] !== " ") unopened -= step(text[--from]);
  while (unclosed > 0 && to < text.length && text[to] !== " ") unclosed += step(text[to++]);
  if (!unopened && !unclosed) return { start: from, end: to };
  // A long name with a mistyped bracket is still a name.
  return end - start > 25 ? { start, end } : undefined;
}

/** Marks every use of an abbreviation as the document defines it, as a chemical or as something else. */
export function applyDefinitions(
  text: string,
  names: readonly Entity[],
  definitions: readonly Definition[],
): Entity[] {
  const meanings = new Map(definitions.map((definition) => [definition.short, definition]));
  const kept = names.filter((name) => !meanings.has(name.text));
  const uses = definitions.flatMap(({ short, name }) => {
    const found: Entity[] = [];
    for (let start = text.indexOf(short); name && start >= 0; start = text.indexOf(short, start + 1)) {
      const span = { start, end: start + short.length };
      if (standsAlone(text, span))
        found.push({ ...entity(text, span, name.type, name.confidence ?? 1), standsFor: name.text });
    }
    return found;
  });
  return withoutOverlaps(text, kept, uses);
}

/** Adds what lists and patterns find. Most of it needs a procedure around it: TEA may be tea. */
export function addListedNames(
  text: string,
  words: readonly Word[],
  names: readonly Entity[],
  isProcedure: boolean,
): Entity[] {
  const listed = (span: Span): Entity => entity(text, span, "compound", RULE_CONFIDENCE);
  const spanOf = (match: RegExpExecArray): Span => ({
    start: match.index,
    end: match.index + match[0].length,
  });
  const registered = [...text.matchAll(REGISTRY_NUMBER)]
    .filter(hasCheckDigit)
    .map((match) => listed(spanOf(match)));
  const everyday = findSubstances(words)
    .filter((span) => standsAlone(text, span))
    .map(listed);
  if (!isProcedure)
    return withoutOverlaps(
      text,
      names,
      registered,
      names.length ? everyday.filter((name) => /^(water|brine)$/i.test(name.text)) : [],
    );

  const formulae = [...text.matchAll(FORMULA)]
    .filter(([formula]) => isFormula(formula))
    .map((match) => listed(spanOf(match)));
  const weighed = [...text.matchAll(WEIGHED_ABBREVIATION)].map((match) => listed(spanOf(match)));
  const catalysts = [...text.matchAll(SUPPORTED_METAL)].map((match) => listed(spanOf(match)));
  const parts = names
    .filter((name) => !NOT_A_SUBSTANCE.test(name.text) && !isMadeOf(name, everyday, text))
    .map((name) => wholeWords(text, name));
  const all = withoutOverlaps(
    text,
    longestFirst([...parts, ...everyday, ...formulae, ...catalysts]),
    registered,
    weighed,
  );
  const withSalts = all.map((name) => {
    const after = text.slice(name.end, name.end + 40);
    const salt = (SALT.exec(after) ?? (name.text.endsWith(" acid") ? OF_AN_ACID.exec(after) : null))?.[0];
    const isSaltable = salt && (salt[0] !== " " || salt.length > 5 || !useOf(name.text));
    // A procedure handles particular substances, unless it says "the ketone".
    const type =
      !useOf(name.text) && CLASS_NOUN.test(name.text)
        ? "class"
        : useOf(name.text) || /\d-/.test(name.text)
          ? "compound"
          : name.type;
    return isSaltable
      ? entity(text, { start: name.start, end: name.end + salt.length }, type, name.confidence ?? 1)
      : { ...name, type };
  });
  return withoutOverlaps(text, withSalts);
}

/** In a procedure a name never stops within a run of letters and digits. */
function wholeWords(text: string, name: Entity): Entity {
  let { start, end } = name;
  if (/^(acid|anhydride)\b/.test(name.text))
    start -=
      /\b(?!organic|inorganic|basic)[a-z]+ic $/.exec(text.slice(Math.max(0, start - 30), start))?.[0]
        .length ?? 0;
  while (
    /\w/.test(text[start]) &&
    /[A-Za-z]/.test(text.charAt(start - 1)) &&
    !/\d[MN]$/.test(text.slice(start - 2, start))
  )
    start--;
  while (/\w/.test(text[end - 1]) && /[A-Za-z\d]/.test(text.charAt(end))) end++;
  return { ...name, start, end, text: text.slice(start, end) };
}

/** Whether the name is just listed ones in a row, as a mixture is: DCM/MeOH. */
function isMadeOf(name: Entity, everyday: readonly Entity[], text: string): boolean {
  if (name.text.length > 50 || !/[-/:]/.test(name.text)) return false;
  const inside = everyday.filter(({ start, end }) => start >= name.start && end <= name.end);
  const isJoined = inside.every(
    (part, index) => !index || /^ ?[-/:] ?$/.test(text.slice(inside[index - 1].end, part.start)),
  );
  return inside.length > 1 && isJoined && inside[0].start === name.start && inside.at(-1)?.end === name.end;
}

function standsAlone(text: string, { start, end }: Span): boolean {
  return !/\w/.test(text.charAt(start - 1)) && !/\w/.test(text.charAt(end));
}

function isFormula(formula: string): boolean {
  const symbols = formula.match(/[A-Z][a-z]?/g) ?? [];
  // Short ones are mostly assignments in a spectrum (CH3, NH2), which are not compounds.
  return (
    /\d/.test(formula) &&
    !/^[CNOH\d]{1,6}$/.test(formula) &&
    symbols.length > 1 &&
    symbols.every((symbol) => atomicNumberOf(symbol) > 0)
  );
}

function hasCheckDigit([, first, second, check]: RegExpExecArray): boolean {
  const digits = Array.from(first + second, Number).reverse();
  return digits.reduce((sum, digit, index) => sum + digit * (index + 1), 0) % 10 === Number(check);
}

const longestFirst = (names: Entity[]): Entity[] => names.sort((a, b) => b.text.length - a.text.length);

/** Keeps each entity that overlaps none given before it, and puts them in order. */
export function withoutOverlaps(text: string, ...lists: (readonly Entity[])[]): Entity[] {
  const taken = new Uint8Array(text.length);
  const kept = lists
    .flat()
    .filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end));
  return kept.sort(byPosition);
}
