import { numberOf } from "./scanner";
import type { FoundProperty } from "./types";

const PERCENT =
  /(?<![\w.]|\d[,/:])([<>~] ?)?(\d{1,3}(?:[.,]\d{1,2})?)(?: ?- ?(\d{1,3}(?:\.\d)?))? ?(?:%|percent\b)/g;
const AMOUNT = String.raw`\d ?(?:[mkμ]?g|grams?|[mμ]?mol(?:es?)?)\b\.?`;
const NAMED_BEFORE = new RegExp(
  String.raw`(?<![Qq]uantum )\b(?:[Yy]ields?|YIELD|Y(?= ?[=:]))(?:[ :;=,()[\]%]|\b(?:of|was|is|about|being)\b|[\d.,]+${AMOUNT}|\d${AMOUNT}|${AMOUNT})*$`,
);
const NAMED_AFTER =
  /^\)?,? ?(?:(?:isolated|overall|total|crude|combined|chemical|molar|in) )?(?:[Yy]ield(?![:=]| \d| of \d)|of (?:the )?theor|of th\.|over (?:two|three|four|\d) steps)/;
const AFTER_AMOUNT = new RegExp(String.raw`${AMOUNT}(?: of [^()]{1,60})?(?:[,;:] ?| ?[([] ?| )$`);
const OTHER_MEASURE =
  /^ ?(?:[ed]\.?e\b|pur[ei]|w\/[wv]|v\/v|wt|by (?:weight|HPLC|LC|GC)|aq|in\b|on\b|solution|dispersion|strength|conv|area|HPLC|w\.|D\b|[A-Z][A-Za-z]*[A-Z\d/])/;
const OUTCOME =
  /\b(?:giv(?:e|es|ing|en)|gave|afford\w*|yield\w*|obtain\w*|furnish\w*|provid\w*|produc\w*|isolat\w*|deliver\w*|get|leav\w+|solid|oil|powder|crystals?|needles|foam|liquid|syrup|gum|title|result\w*)\b/i;
const CHARGING =
  /^[^.]{0,120}?\b(?:w(?:as|ere)|is|are) (?:then )?(?:added|dissolved|suspended|treated|stirred|charged|heated|reacted)/;

/** A percentage that is called a yield, or that stands with the amount of what was made. */
export function findYields(text: string): FoundProperty[] {
  return [...text.matchAll(PERCENT)].flatMap((match): FoundProperty[] => {
    const [written = "", sign, first = "", second] = match as (string | undefined)[];
    const [start, end] = [match.index, match.index + written.length];
    const [before, after] = [text.slice(Math.max(0, start - 400), start), text.slice(end, end + 130)];
    const near = before.slice(-70);
    const sentence =
      before.replace(/.*(?<!\b[a-zA-Z]|\bmol|\bmg)\. (?=[A-Z])/, "") +
      after.slice(0, 40).replace(/\. .*/, "");
    const isBracketed =
      /\b(?:solid|oil|powder|crystals|needles|foam|liquid|syrup|compound|product|\d[a-z]?\)?) ?\($/.test(
        near,
      ) && /^[);]|^, [\d.]+ ?m?g\b/.test(after);
    const isImplied =
      (AFTER_AMOUNT.test(near) ||
        (isBracketed && OUTCOME.test(before.slice(-160)) && !/m\/[ze]|MS\b/.test(sentence))) &&
      OUTCOME.test(sentence) &&
      !CHARGING.test(after);
    const isYield =
      NAMED_AFTER.test(after) ||
      (!OTHER_MEASURE.test(after.replace(/^ (?:in (?:two|\d) steps|[A-Z]\w* ?NMR|M[Pp]\b|IR\b).*/, "")) &&
        (NAMED_BEFORE.test(near) || isImplied));
    const value = [first, ...(second ? [second] : [])].map(numberOf);
    const relation = sign?.trim() as FoundProperty["relation"];
    const isRecovery =
      /^ recover/.test(after) ||
      /\b(?:recover(?:y|ed)|unreacted)\b[^().]{0,60}\([^()]*$/.test(before.slice(-120));
    return isYield && !isRecovery && value[0] <= 130
      ? [{ type: "yield", value, unit: "%", ...(relation && { relation }), text: written, start, end }]
      : [];
  });
}
