import { verbOf } from "./grammar/verbs";
import type { Entity } from "./types";
import type { Word } from "./words";

const BENCH_VERBS = new Set(
  "stir quench reflux degas degass recrystallize chromatograph triturate lyophilize sparge evaporate chromatography recrystallization filtration distillation evaporation".split(
    " ",
  ),
);
const BENCH_PHRASES =
  /\b(reaction mixture|the mixture (was|is)|the residue|filtrate|(organic|aqueous) (layer|phase|extract)|(layers|phases) (were|are)|title compound|crude product|(solvent|flask|precipitate|crystal|solid|product|solution|suspension)s? (was|were|is|are)|in vacuo|under (reduced pressure|vacuum)|(described in|procedure of|general (procedure|method))( example| preparation)?)\b/i;
const SPECTRA = /\b(NMR|HRMS)\b[^]{0,60}(δ|\d\.\d\d? \(|calcd)|\bm\.?p\.?:? \d/i;
const BENCH_MEASURES = new Set(["mass", "volume", "amount", "equivalents"]);
const SHORT_STEP_WORDS = 90;

/** "Add", "remove" and "give" are everyday words, so they are actions only with the bench around them. */
export function readsAsProcedure(
  text: string,
  words: readonly Word[],
  names: readonly Entity[],
  quantities: readonly Entity[],
): boolean {
  const verbs = words.flatMap(({ text: word }) =>
    word.length > 2 ? (verbOf(word.toLowerCase()) ?? []) : [],
  );
  const measured = quantities.filter(
    ({ measure = "", end }) => BENCH_MEASURES.has(measure) && text[end] !== "/",
  ).length;
  const hasConditions =
    /room temp|overnight|\br\.?t\b/i.test(text) ||
    quantities.some(({ type }) => type === "temperature" || type === "time");
  const signs =
    2 * Math.min(2, verbs.filter(({ lemma }) => BENCH_VERBS.has(lemma)).length) +
    Math.min(4, 2 * measured) +
    2 * Number(SPECTRA.test(text)) +
    Number(BENCH_PHRASES.test(text)) *
      (names.length ||
      hasConditions ||
      /\b(mixture (was|is)|residue|filtrate|flask|solvent|precipitate)\b/i.test(text)
        ? 2
        : 1) +
    Number(hasConditions) +
    Number(names.length > 0);
  const isShortStep = words.length < SHORT_STEP_WORDS && verbs.length > 0;
  // An abstract mentions a few of these in passing; a procedure is dense with them.
  const length = text.split(" ").length;
  return signs >= Math.min(7, 2 + length / 35) || (isShortStep && (signs >= 2 || names.length > 0));
}
