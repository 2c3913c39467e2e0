import type { Entity } from "../text/types";
import { depthOf, IS_WEIGHED, labelsAfter } from "./labels";

/** A name, where it ends with any labels after it, and those labels. */
export interface Phrase extends ReturnType<typeof labelsAfter> {
  name: string;
}

const LONGEST_NAME = 500;
export const DESCRIPTION = String.raw`(?:(?:off-|pale-|light-|dark-)?(?:white|yellow|colou?rless|brown|red|orange|green|blue|purple|beige|black|gr[ae]y|pink)(?:ish)?|pale|light|dark|clear|crystalline|amorphous|solid|oil|powder|crystals|liquid)`;
const PROSE = new RegExp(
  String.raw`^(?:${DESCRIPTION}|an?|the|this|these|to|of|in|on|at|as|by|for|from|with|and|or|was|were|is|are|has|had|using|into|under|after|then|which|all|both|its|we|yield|m\.?p|mixture|solution|general|typical|procedure|method|compounds?|following|according|figure|fig|table|scheme|data|spectr\w+|results|gave|gives?|column|chromatography|[a-z]+ed|[a-z]+ing|[a-z]+tion|[a-z]+ly)[.,:;]?$`,
  "i",
);
const ENDING = "(?:ate|ide|one|ole?|ine|ane|ene|acid|ile|yde|ium|an|in|ester)";
const PLAIN_WORD =
  /^(?:[A-Z]?[a-z]{2,}(?:ate|ide|one|ole?|ine|ane|ene|ium|ic|in|al|ile)|[Aa]cid|[Ee]ster|[Ss]alt|[Ee]ther|[Oo]xime)[.,:;]?$/;
const NO_NAME =
  /^(?:White|Crystalline|General|Typical|Fine|Racemic|Analytical|Chemical|Experimental|Obtain|Separate|Intermediate|Done)/;
/** Print, or the loss of its styles, may leave a label or the next word hard against a name. */
const GLUED_LABEL = new RegExp(
  String.raw`^(.*?${ENDING}(?:·\w+)?)(?:[([]([A-Z]{0,2}\d{1,3}[a-z]{0,2}'*)[)\]](?![-a-z])|,?((?:\([±+-]\)-)?\d{1,3}[a-z]{0,2})(?=[.,:;]?$))`,
);
const GLUED_WORD = new RegExp(
  String.raw`^.*?${ENDING}(?=Yield|White|Yellow|Colou?rless|The$|To$|A$|This$|M\.?[Pp])`,
);

const isChemical = (entities: readonly Entity[], from: number, to: number): boolean =>
  entities.some(({ start, end, type }) => start < to && end > from && /^(compound|class)$/.test(type));

const wordsFrom = (text: string, start: number): { word: string; at: number }[] =>
  [...text.slice(start, start + LONGEST_NAME).matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    word,
    at: start + index,
  }));

/** With a label to end it, any run of words that are not prose is a name, whatever the tagger made of it. */
function upToLabel(text: string, start: number): Phrase | undefined {
  for (const { word, at } of wordsFrom(text, start).slice(0, 14)) {
    const isInside = depthOf(text.slice(start, at)) > 0;
    if (
      (!isInside &&
        PROSE.test(word) &&
        !/^[B-Z]|^A[.,:]?$/.test(at > start ? word.replace(/\w{2}.*/, "") : "")) ||
      /NMR|[=%°;]|^(?:FT-?)?IR$|\d:\d|^Eluent|^(?:19|20)\d\d\b/.test(word)
    )
      return undefined;
    const glued = GLUED_LABEL.exec(word);
    if (glued && !isInside)
      return {
        name: text.slice(start, at + glued[1].length),
        labels: [glued.slice(2).join("")],
        end: at + glued[0].length,
      };
    const end = at + word.replace(/,$/, "").length;
    // A name may lack a bracket, so a label that ends a sentence counts at any depth.
    const isClosed = /^ \(\d{1,3}[a-z]{0,2}\)(?:[.:]| ?[A-Z%]| ?$)/.test(text.slice(end, end + 12));
    if ((depthOf(text.slice(start, end)) > 0 && !isClosed) || word.endsWith("-")) continue;
    const after = labelsAfter(text, end);
    // "Palmarumycin C16 (3)" has two in a row, of which the first is part of the name.
    const isLast = after.labels.length && !(after.isBare && labelsAfter(text, after.end).labels.length);
    if (isLast)
      return {
        ...after,
        name: text
          .slice(start, end)
          .replace(/ (?:C\d+H\w+|Synthesis)$/, "")
          .replace(/ [([][^()[\]]*(?:\([^()]*\)[^()[\]]*)?[)\]]$/, ""),
      };
    if (/[.:;]$/.test(word) || IS_WEIGHED.test(text.slice(end, end + 45))) return undefined;
  }
  return undefined;
}

/** Without one, a name runs on only through words that look like parts of a name. */
function whileChemical(text: string, start: number, entities: readonly Entity[]): Phrase | undefined {
  let end = start;
  for (const { word, at } of wordsFrom(text, start)) {
    const depth = depthOf(text.slice(start, at));
    const hasLocants =
      /[\d)\]]-|-[\d([]|[a-z]{3}[)\]}]|yl$/.test(word) &&
      !/^(?:1H|13C|FT)[^-]*(?:-NMR|-IR|$)|^\([^()]*\)[.:,]?$/.test(word);
    const isPlain = PLAIN_WORD.test(word) && !NO_NAME.test(word);
    const joins =
      end === start
        ? hasLocants || isChemical(entities, at, at + word.length)
        : hasLocants ||
          isPlain ||
          (depth > 0 && /[a-z]{2}|\d/.test(word) && !/^[A-Z][a-z]+$/.test(word)) ||
          entities.some((entity) => entity.type === "compound" && entity.start < end && entity.end > at);
    // A capital after a finished name starts the procedure, whose first reactant may have locants too.
    const isFinished =
      end - start > 25 &&
      depth <= 0 &&
      /(?:[^y]l|[^-,]e|acid|in)$/i.test(text.slice(start, end)) &&
      /^[A-Z\d(]/.test(word) &&
      !isPlain &&
      !/^[\dN,]+-(?:di)?oxide/i.test(word) &&
      !/^\S+(?:amide| (?:ester|amide))\b/.test(text.endsWith("acid", end) ? text.slice(at, at + 150) : "");
    if (isFinished || !joins || IS_WEIGHED.test(text.slice(end, end + 45))) break;
    const kept = GLUED_WORD.exec(word)?.[0] ?? word.replace(/[.:;]$|(?<=[a-z]{2}),$/, "");
    end = at + kept.length;
    if (kept !== word && depth <= 0) break;
  }
  const name = text.slice(start, end);
  const isName =
    /[a-z]{3}/.test(name) &&
    (isChemical(entities, start, end) || (name.length > 20 && /yl|ox[oy]|hydro/i.test(name)));
  return isName ? { name, ...labelsAfter(text, end) } : undefined;
}

/** The readings of a name that starts here, the likelier first. */
export function phrasesAt(text: string, start: number, entities: readonly Entity[]): Phrase[] {
  const capitals = /^[^a-z]{15,}?(?=[.:]? ?$)/.exec(text.slice(start, start + LONGEST_NAME))?.[0];
  if (capitals && /[\d)]-[A-Z(]|YL |ACID/.test(capitals) && /YL|OXY|ACID|AMIN/.test(capitals))
    return [{ name: capitals, labels: [], end: start + capitals.length }];
  const labelled = upToLabel(text, start);
  const isName =
    labelled &&
    /[a-z]{3}|^[A-Z]\S+$/.test(labelled.name) &&
    (isChemical(entities, start, start + labelled.name.length) ||
      (!labelled.isBare && labelled.name.length > 4) ||
      /yl|ox[oy]|ide$/.test(labelled.name));
  return [isName ? labelled : undefined, whileChemical(text, start, entities)].filter((phrase) => !!phrase);
}
