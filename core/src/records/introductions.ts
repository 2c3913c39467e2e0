import type { Analysis } from "../text/analyse";
import { overlaps } from "../text/corrections";
import { useOf } from "../text/entities/substances";
import type { Entity, Span } from "../text/types";

/** Words that point at one compound. */
export interface Reference extends Span {
  name?: string;
  /** A structure that a person gave it. */
  smiles?: string;
  /** The number first, then any code. */
  labels: string[];
}

/** Where a paragraph turns to a compound: a run-in title, "X was prepared", or "to give X". */
export interface Introduction extends Reference {
  kind: "title" | "product";
}

const NUMBER = String.raw`(?:(?:\([RSEZ±+,\d-]{1,9}\)|rac|ent|epi|cis|trans|syn|anti)-)?(?:\d{1,3} ?[a-z]{1,2}(?![a-z])\d?|\d{1,3}|[IVX]{1,5}[a-z]?(?:-[\da-z]{1,3}){0,3})'*`;
const CODE = String.raw`[A-Z][A-Za-z]{0,9}(?:-[A-Z]{1,6})?[ -]?\d{1,6}[A-Za-z]{0,6}\d?|[A-Z][A-Za-z\d]{0,8}[A-Z](?:-[A-Z]{1,8})?|[A-Z]`;
export const LABEL = new RegExp(String.raw`^(?:${NUMBER}|${CODE})$`);
const IS_NUMBER = new RegExp(`^${NUMBER}$`);
const WORD = String.raw`(?:[Cc]ompounds?|[Cc]ompd\.?|[Cc]pd\.?|[Pp]roduct|[Ii]ntermediate|[Ee]xample|EXAMPLE|[Ll]igand|[Cc]omplex|[Dd]erivative)(?: [Nn]o\.)?`;
const LEAD = new RegExp(
  String.raw`(?:\[\d{4}\] ?|\(?(?:\d{1,2}\.)+\d{0,2}\.? (?=\D|\d+[-,])|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)] |(?:Step|STEP|Part|Stage) \w{1,3}[.:)-]* |(?:(?:General|Typical) [Pp]rocedure for (?:the )?)?(?:Synthes[ie]s|Preparation|[Ss]ynthesis|[Pp]reparation|PREPARATION|SYNTHESIS|Data|Isolation|Characteri[sz]ation)(?: and \w+)?(?: of| for| OF)?:? (?:the )?|The (?=\S*\d))*`,
  "y",
);
const WORDED_LABEL = new RegExp(String.raw`(${WORD}) ?\(?(${NUMBER}|${CODE})\)?(?![\w-]|[.,]\d)`, "y");
const BRACKETED_LABELS = /^,? ?(?:\(((?:[^()]|\([^()]{1,9}\)){1,45})\)|\[((?:[^[\]]){1,25})\])/;
const BARE_LABEL = new RegExp(
  String.raw`^,? (${NUMBER}|${CODE})(?= \(|[,.;:](?!\d)|$| (?:was|is|as|in|and|with|[A-Z][a-z]))`,
);
const IS_MADE =
  /^,?(?: \([^()]{1,60}\))* (?:was|were|is|has been) (?:then |also )?(?:prepared|synthesi[sz]ed|obtained|isolated|made|produced|afforded|discovered|purified|formed|collected|recrystalli[sz]ed)\b/;
const IS_WEIGHED = /^ ?[([][^()]{0,30}\d ?(?:[mμk]?g|[mμ][lL]|[mμ]?mol|eq\w*)\b/;
const IS_PART =
  /^[ -](?:analog|derivativ|moiet|ring|group|core|scaffold|series|substitu|fragment|side|unit|linker|contain|based|like)/;
const LONGEST_NAME = 500;

const labelsIn = (bracket: string): string[] =>
  bracket
    .split(/[,;] /)
    .map((part) => part.trim().replace(new RegExp(`^${WORD} `), ""))
    .filter(
      (part) =>
        LABEL.test(part) &&
        !/^C\d+H\d|^[RSEZ]$/.test(part) &&
        !useOf(part) &&
        !/^\d+ ?(?:m?g|ml|h)$/.test(part.replace(/^(\d+)([gh])$/, "$1$2'")),
    )
    .map((part) => (IS_NUMBER.test(part) ? part.replace(" ", "") : part))
    .sort((a, b) => Number(IS_NUMBER.test(b)) - Number(IS_NUMBER.test(a)));

/** The labels straight after a name, and where they end. */
function labelsAfter(text: string, end: number): { labels: string[]; end: number } {
  const ahead = text.slice(end, end + 60);
  const bracket = BRACKETED_LABELS.exec(ahead);
  // In "(12, 1.0 g, 5 mmol)" only the first is a label.
  const labels = bracket
    ? labelsIn(
        bracket
          .slice(1)
          .join("")
          .replace(/[,;] [\d.]+ ?(?:m?g|m[lL]|mmol|%).*/, ""),
      )
    : [];
  if (bracket && labels.length)
    return { labels, end: end + (IS_WEIGHED.test(bracket[0]) ? 0 : bracket[0].length) };
  const bare = BARE_LABEL.exec(ahead);
  const isLabel =
    bare &&
    !/^[A-Z]$|^\d+ [a-z]/.test(bare[1]) &&
    !(bare[0].startsWith(",") && !/^[.:]/.test(ahead.slice(bare[0].length))) &&
    labelsIn(bare[1]).length;
  return isLabel ? { labels: [bare[1]], end: end + bare[0].length } : { labels: [], end };
}

/** Every compound that the tagger found, with the labels after it, and every label that stands alone. */
export function findReferences({ prose: { text }, entities }: Analysis): Reference[] {
  const references: Reference[] = [];
  for (const { type, start, end, text: written, standsFor, smiles } of entities) {
    if (start < (references.at(-1)?.end ?? 0) || !["compound", "class", "label"].includes(type)) continue;
    const after = type === "label" ? { labels: [written], end } : labelsAfter(text, end);
    const name =
      type === "compound" && !IS_PART.test(text.slice(end, end + 12)) ? (standsFor ?? written) : undefined;
    if (name ?? after.labels.length)
      references.push({
        start,
        end: after.end,
        name,
        smiles,
        labels: [...after.labels, ...(name && standsFor ? [written] : [])],
      });
  }
  return references;
}

/** A name in a title runs on through whatever print and the tagger have split it at. */
function nameEnd(text: string, start: number, entities: readonly Entity[]): number | undefined {
  const isChemical = (from: number, to: number): boolean =>
    entities.some(
      (entity) => entity.start < to && entity.end > from && /^(compound|class)$/.test(entity.type),
    );
  let end = start;
  for (const { 0: word, index } of text.slice(start, start + LONGEST_NAME).matchAll(/\S+/g)) {
    const at = start + index;
    const depth = text.slice(start, at).split(/[([{]/).length - text.slice(start, at).split(/[)\]}]/).length;
    const isLabelled =
      end > start &&
      !/[-,]$/.test(text.slice(0, end)) &&
      labelsAfter(text, end).labels.length > 0 &&
      !/^[([][^ ]*[)\]][-a-z[(]/.test(word);
    const hasLocants = /[\d)\]]-|-[\d([]|[a-z]{3}[)\]}]|yl$/.test(word) && !/^(?:1H|13C|FT)/.test(word);
    const isPlain =
      /^(?:[A-Z]?[a-z]{2,}(?:ate|ide|one|ole?|ine|ane|ene|ium|ic|in|al|ile)|[Aa]cid|[Ee]ster|[Ss]alt|[Ee]ther|[Oo]xime)[.,:;]?$/.test(
        word,
      ) &&
      !/^(?:White|Crystalline|General|Typical|Fine|Racemic|Analytical|Chemical|Experimental|Obtain|Separate|Intermediate|Done)/.test(
        word,
      );
    const joins =
      end === start
        ? hasLocants || isChemical(at, at + word.length)
        : hasLocants ||
          isPlain ||
          (depth > 0 && /[a-z]{2}|\d/.test(word) && !/^[A-Z][a-z]+$/.test(word)) ||
          entities.some((entity) => entity.type === "compound" && entity.start < end && entity.end > at);
    // A capital after a finished name starts the procedure, whose first reactant may have locants too.
    const isFinished =
      end > start &&
      depth <= 0 &&
      /(?:[^y]l|[^-,]e|acid|in)$/i.test(text.slice(start, end)) &&
      /^[A-Z\d(]/.test(word) &&
      !isPlain &&
      end - start > 25;
    if (isLabelled || isFinished || !joins || IS_WEIGHED.test(text.slice(end, end + 45))) break;
    // The label may be printed hard against the name.
    const glued = /^(.*?[a-z]{2})(?=[([](?:\d{1,3}[a-z]{0,2}|[IVX]+[a-z]?)[)\]](?:[^-a-z]|$))/.exec(
      word,
    )?.[1];
    const kept =
      glued &&
      /(?:ate|ide|one|ole?|ine|ane|ene|acid)$/.test(glued) &&
      !/\dH?\)-/.test(word.slice(glued.length))
        ? glued
        : word.replace(/[.:;]$|(?<=[a-z]{2}),$/, "");
    end = at + kept.length;
    if (kept !== word && depth <= 0) break;
  }
  return end > start &&
    (isChemical(start, end) || (end - start > 20 && /yl|ox[oy]|hydro/i.test(text.slice(start, end))))
    ? end
    : undefined;
}

/** The compound that a heading, a paragraph or a sentence opens with, when that is what it is about. */
function titleAt({ prose: { text }, entities }: Analysis, from: number): Introduction | undefined {
  LEAD.lastIndex = from;
  const lead = LEAD.exec(text)?.[0] ?? "";
  const start = from + lead.length;
  WORDED_LABEL.lastIndex = start;
  const worded = WORDED_LABEL.exec(text);
  const labels = worded
    ? labelsIn(worded[2]).map((label) =>
        /^(?:Ex|EX|Int)/.test(worded[1])
          ? `${worded[1][0]}${worded[1].slice(1).toLowerCase()} ${label}`
          : label,
      )
    : [];
  let [end, name]: [number, string?] = [start + (worded?.[0].length ?? 0)];
  LEAD.lastIndex = end + (worded ? (/^[.:,-]* ?/.exec(text.slice(end, end + 4))?.[0].length ?? 0) : 0);
  const nameStart = worded ? LEAD.lastIndex + (LEAD.exec(text)?.[0].length ?? 0) : start;
  const stop = nameEnd(text, nameStart, entities);
  const after = stop === undefined ? undefined : labelsAfter(text, stop);
  const closes = (at: number): boolean => {
    const rest = text.slice(at, at + 140);
    return (
      IS_MADE.test(rest) ||
      (!IS_WEIGHED.test(rest) &&
        /^\)?(?: ?[.:;]|\W*$| ?[A-Z[]| ?\d|,? ?\(?(?:m\.?p|yield|white|yellow|colou?rless|pale|light|off|brown|red|orange|as an?|obtained|\[α)| \(\d+(?:\.\d)?%)/.test(
          rest,
        ))
    );
  };
  if (
    after &&
    (closes(after.end) ||
      (/[Ss]ynth|[Pp]rep/.test(lead) && !IS_WEIGHED.test(text.slice(after.end, after.end + 45))))
  ) {
    [name, end] = [text.slice(nameStart, stop), after.end];
    labels.unshift(...after.labels);
  } else if (!worded || !closes(end)) {
    const code =
      /[Ss]ynth|[Pp]rep|[Dd]ata/.test(lead) || !from
        ? /^\(?([^\s():]+?)\)?(?=[.:]? |[.:]?$)/.exec(text.slice(start, start + 30))
        : null;
    const isCode =
      code && /\d|[A-Z].*[A-Z]/.test(code[1]) && labelsIn(code[1]).length && !/NMR|MS|IR|UV/.test(code[1]);
    const isClosed =
      isCode &&
      (lead.length > 8 ||
        /^:/.test(text.slice(start + code[0].length)) ||
        IS_MADE.test(text.slice(start + code[0].length, start + 160)));
    return isClosed ? { kind: "title", start, end: start + code[0].length, labels: [code[1]] } : undefined;
  }
  // In the middle of a paragraph, a bare name and a full stop are too little.
  const isSure =
    !from ||
    labels.length > 0 ||
    /[Ss]ynth|[Pp]rep/.test(lead) ||
    IS_MADE.test(text.slice(end, end + 140)) ||
    text[end] === ":";
  const isCommon = !!name && !labels.length && !!useOf(name) && text[end] !== ":";
  return isSure && !isCommon && (name ?? labels.length)
    ? { kind: "title", start, end, name, labels }
    : undefined;
}

export function findIntroductions(analysis: Analysis, references: readonly Reference[]): Introduction[] {
  const { text } = analysis.prose;
  const found: Introduction[] = [];
  const starts = [
    ...text.matchAll(
      /^|(?<=[.:;] |\d[a-z]-[a-z] )(?=[A-Z\d([]|tert-|[a-z]{1,5}-\S)|(?<= )(?=(?:Synthesis|Preparation) of )/g,
    ),
  ];
  for (const { index } of starts) {
    const title =
      index < (found.at(-1)?.end ?? 0) ||
      /^(?:\d+[HCFP][ {-]|\d+\.\d+ ?[(,])/.test(text.slice(index, index + 9))
        ? undefined
        : titleAt(analysis, index);
    if (title)
      found.push({
        ...title,
        smiles: references.find((reference) => reference.smiles && overlaps(reference, title))?.smiles,
      });
  }
  for (const { material } of analysis.sentences.flatMap(({ mentions }) => mentions)) {
    const reference = references.find(({ start, end }) => start < material.end && end > material.start);
    const isTitle = found.some(({ start, end }) => start < material.end && end > material.start);
    if (material.role !== "product" || isTitle || (reference?.name && useOf(reference.name))) continue;
    found.push({
      ...(reference ?? { start: material.start, end: material.end, labels: [] }),
      kind: "product",
    });
  }
  return found.sort((a, b) => a.start - b.start);
}
