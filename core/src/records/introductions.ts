import type { Analysis } from "../text/analyse";
import { overlaps } from "../text/corrections";
import { useOf } from "../text/entities/substances";
import { IS_NUMBER, IS_WEIGHED, LABEL, LABEL_WORD, mayBeLabel } from "./labels";
import { DESCRIPTION, phrasesAt } from "./name-phrases";
import { isFamily, type Reference } from "./references";

/** Where a paragraph turns to a compound: a run-in title, "X was prepared", or "to give X". */
export interface Introduction extends Reference {
  kind: "title" | "product";
  /** Where the text turns to it, when that is before its name: at the verb of "gave 4 g (83%) of X". */
  from?: number;
}

const LEAD = new RegExp(
  String.raw`(?:[*∗•§-] |\[\d{4}\] ?|\(?(?:\d{1,2}\.)+\d{0,2}\.? (?=\D|\d+[-,])|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)] |(?:Step|STEP|Part|Stage) \w{1,3}[.:)-]* |(?:[Cc]ompound|For) (?=\S{14})|(?:(?:General |Typical )?[Pp]rocedure for (?:the )?|For the |The )?(?:Synthes[ie]s|Preparation|[Ss]ynthesis|[Pp]reparation|PREPARATION|SYNTHESIS|(?:\w+ )?[Dd]ata|Isolation|Characteri[sz]ation)(?: and \w+)?(?: of| for| OF)?:? (?:the )?|The (?:title |target )?(?:compound,? (?=\S*-))?(?=\S*\d|compound|product))*`,
  "y",
);
const LEADING_LABEL = new RegExp(
  String.raw`(?:(${LABEL_WORD}) ?)?(?:\(([^\s()]{1,12})\)(?![\w-])|([^\s:,;]{1,20}?)(?=[:,;] |:|\.(?: |$|[A-Z][a-z]{2})| |$))`,
  "y",
);
const MADE = String.raw`(?:was|were|is|has been) (?:then |also |finally |thus )?(?:prepared|synthesi[sz]ed|obtained|isolated|purified|made|produced|afforded|acquired|discovered|formed|collected)\b`;
const IS_MADE = new RegExp(String.raw`^,?(?: [([][^()]{1,70}?[)\]])*(?:, [^.]{1,50},)? ${MADE}`);
const DESCRIBES = new RegExp(
  String.raw`^[,.:;]? ?\(?(?:${DESCRIPTION}|m\.? ?p\b|yield|as an?|obtained|prepared|synthesi|isolated|\[α)`,
  "i",
);
const IS_CLASS =
  /(?:derivative|isomer|(?:acid|ide|ate|ine|one|ol|ole|ester)s)$|^(?:\w+ )?(?:amide|ester|alcohol|salt)$(?<!yl alcohol)/i;
const OUTCOME = new RegExp(
  String.raw`\b(?:(?:giv(?:e|es|ing)|gave|afford(?:s|ed|ing)?|(?:to |which )yield|yield(?:s|ed|ing)|to (?:obtain|get|isolate|make|leave|produce|generate)|furnish(?:es|ed|ing)?|provid(?:e|ed|ing)|deliver(?:ed|ing)?|produc(?:ed|ing)(?! [ab]y)|identified as|result(?:ed|ing) in|named)|w(?:as|ere) (?:thus )?obtained(?= [\d.]+ ?m?g))` +
    String.raw`(?:,? (?:[\d.]+ ?(?:[mk]?g|grams)\.?|\([^()]{1,40}\)(?= )|${DESCRIPTION}|[\d.]+ ?%|yield|quantitative|precipitate|of|the|an?|desired|pure|title|target|corresponding|expected|final|crude|racemic|analytically|needles)(?= ))*,? `,
  "g",
);

/** Whether what follows a name shows that the name is what the text is about, and not something that is used. */
function closesTitle(rest: string, isLabelled: boolean): boolean {
  if (IS_MADE.test(rest)) return true;
  const after = rest.replace(/^ ?\[[\d, -]+\]|^ \((?:Fig|Table|Scheme|CAS)[^()]{0,30}\)/, "");
  if (IS_WEIGHED.test(after)) return isLabelled && /^[^()]*\([^()]*%\)[.:;]/.test(after);
  const isListed =
    /^, (?:[^A-Z]|[A-Z]\w*[A-Z\d])/.test(after) && /^(?:[^.]|\.\d)*\bw(?:as|ere)\b/.test(after);
  return (
    DESCRIBES.test(after) ||
    /^\)?(?: ?[.:;]|\W*$| ?[A-Z[%]| ?\d| \(\d+(?:\.\d)?%)/.test(after) ||
    (isLabelled &&
      /^,|^ \S*[\d-]|^ (?:pure|the|from|via|following|according)\b/.test(after.slice(0, 12)) &&
      !isListed)
  );
}

function labelAt(text: string, start: number): { label: string; end: number; isWorded: boolean } | undefined {
  LEADING_LABEL.lastIndex = start;
  const [whole = "", word, bracketed, bare] = (LEADING_LABEL.exec(text) ?? []) as (string | undefined)[];
  const label = bracketed ?? bare ?? "";
  if (!mayBeLabel(label) || (!word && /^[A-Z]$/.test(label))) return undefined;
  const prefix = word && /^(?:Ex|EX|Int)/.test(word) ? `${word[0]}${word.slice(1).toLowerCase()} ` : "";
  return { label: prefix + label, end: start + whole.length, isWorded: !!word };
}

function skipLead(text: string, from: number): number {
  LEAD.lastIndex = from;
  return from + (LEAD.exec(text)?.[0].length ?? 0);
}

/** The compound that a heading, a paragraph or a sentence opens with, when that is what it is about. */
function titleAt(
  { prose: { text }, entities }: Analysis,
  from: number,
  isFirst: boolean,
): Introduction | undefined {
  const start = skipLead(text, from);
  const isAnnounced = /synth|prep|data|charac/i.test(text.slice(from, start));
  const rest = (at: number): string => text.slice(at, at + 200);
  const leading = labelAt(text, start);
  // "Example 3. Name", "TC10: name" and "5b (name):".
  const gap =
    leading &&
    (leading.isWorded ? /^[.:,-]* ?(?:\((?=\S{20}|\w+ ))?/ : /^(?:[:.] | \((?=\S{20}|[A-Z][a-z]+yl ))/).exec(
      rest(leading.end),
    )?.[0];
  const readings = [
    ...(leading && gap !== undefined
      ? phrasesAt(text, skipLead(text, leading.end + gap.length), entities).map((phrase) => ({
          ...phrase,
          name: gap.endsWith("(") ? phrase.name.replace(/\)$/, "") : phrase.name,
          labels: [...phrase.labels, leading.label],
        }))
      : []),
    ...(leading?.isWorded ? [] : phrasesAt(text, start, entities)),
  ];
  for (const phrase of readings) {
    const { name, labels, end } = phrase;
    const isClosed =
      closesTitle(rest(end), labels.length > 0) || (isAnnounced && !IS_WEIGHED.test(rest(end)));
    const isMade = IS_MADE.test(rest(end));
    // In the middle of a paragraph, a short name and a full stop are too little.
    const isSure =
      !from ||
      isAnnounced ||
      (labels.length
        ? (isFirst || LABEL.test(labels[0])) && (isMade || name.length > (phrase.isBare ? 25 : 6))
        : isMade
          ? isFirst
          : (text[end] === ":" || DESCRIBES.test(rest(end))) && (isFirst || name.length > 25));
    const isCommon = !!useOf(name) && (from > 0 || (!labels.length && text[end] !== ":"));
    if (isClosed && isSure && !isCommon)
      return {
        kind: "title",
        start,
        end,
        labels,
        name:
          (isFamily(name, phrase) && name.length < 14) || (IS_CLASS.test(name) && !/^\d/.test(name))
            ? undefined
            : name,
      };
  }
  if (!leading) return undefined;
  const { label, end, isWorded } = leading;
  const isTitle = isWorded
    ? closesTitle(rest(end), true) || isAnnounced
    : IS_MADE.test(rest(end)) ||
      (isAnnounced && (/\D/.test(label) || /^[.:]|^$| [A-Z]/.test(rest(end).slice(0, 2)))) ||
      ((!from || IS_NUMBER.test(label)) &&
        /[A-Za-z]/.test(label) &&
        /^[:.]/.test(rest(end)) &&
        (!from || DESCRIBES.test(rest(end))));
  return isTitle ? { kind: "title", start, end, labels: [label] } : undefined;
}

/** What a verb such as "gave" is followed by. A product that is only described has neither name nor label. */
function productAt({ prose: { text }, entities }: Analysis, start: number): Introduction {
  const leading = labelAt(text, start);
  const phrase = leading?.isWorded ? undefined : phrasesAt(text, start, entities).at(0);
  if (phrase && !useOf(phrase.name)) {
    const isClass =
      isFamily(phrase.name, phrase) ||
      IS_CLASS.test(phrase.name) ||
      entities.some(
        (entity) => entity.type === "class" && entity.start === start && entity.text === phrase.name,
      );
    return {
      kind: "product",
      start,
      end: phrase.end,
      name: isClass ? undefined : phrase.name,
      labels: phrase.labels,
    };
  }
  if (
    leading &&
    !/^ ?(?:%|[mk]?g\b|mmol|h\b|[a-z]+s\b(?<!as))/.test(text.slice(leading.end, leading.end + 12))
  )
    return { kind: "product", start, end: leading.end, labels: [leading.label] };
  const [whole = "", label = ""] =
    /^(?:[A-Za-z-]+ ){1,3}?\(?(\S{1,16}?)\)?(?= \(| as |[,.;] | in )/.exec(text.slice(start, start + 80)) ??
    [];
  const isLabel =
    mayBeLabel(label) && /\d/.test(label) && !/\b(?:in|of|at|with|as|from|for|by|after)\b/.test(whole);
  return {
    kind: "product",
    start,
    end: start + (isLabel ? whole.length : 0),
    labels: isLabel ? [label] : [],
  };
}

/** The X of "…, and X (1.2 g) was obtained". */
function madeBefore(text: string, at: number, references: readonly Reference[]): Introduction | undefined {
  const end =
    at - (/(?: \((?:[^()]*[ %][^()]*)\))*,? $/.exec(text.slice(Math.max(0, at - 120), at))?.[0].length ?? 0);
  const [word] = /\S*$/.exec(text.slice(Math.max(0, end - 24), end)) ?? [""];
  const reference = references.find((found) => found.end === end && !(found.name && useOf(found.name)));
  // In "the filtrate with zinc hydroxide was collected", the name is not what was made.
  if (reference && !reference.labels.length && !/%/.test(text.slice(end, at + 90))) return undefined;
  if (reference) return { ...reference, kind: "product" };
  return mayBeLabel(word) ? { kind: "product", start: end - word.length, end, labels: [word] } : undefined;
}

export function findIntroductions(analysis: Analysis, references: readonly Reference[]): Introduction[] {
  const { text } = analysis.prose;
  const found: Introduction[] = [];
  const add = (introduction: Introduction | undefined): unknown =>
    introduction &&
    !found.some((other) => overlaps(other, introduction)) &&
    found.push({
      ...introduction,
      smiles: references.find((reference) => reference.smiles && overlaps(reference, introduction))?.smiles,
    });

  const starts = text.matchAll(
    /^|(?<=[.:;] |\d[a-z]-[a-z] )(?=[A-Z\d([]|tert-|[a-z]{1,5}-\S)|(?<= )(?=(?:Synthesis|Preparation) of )|(?<=\b[A-Z][a-z]+(?:tion|ure|ves|nds|sis|ata|ods|try) (?:\d{1,2} )?)(?=\S*[\d)]-|[A-Z][a-z]+(?:yl | \(\d))/g,
  );
  for (const { index } of starts)
    if (
      index >= (found.at(-1)?.end ?? 0) &&
      !/^(?:\d+[HCFP](?:[ {]|-NMR)|\d+\.\d+ ?[(,])/.test(text.slice(index, index + 9))
    )
      add(titleAt(analysis, index, !found.length));
  for (const { 0: lead, index } of text.matchAll(OUTCOME)) {
    const product = productAt(analysis, index + lead.length);
    add({ ...product, from: index });
    const joined = /^[^.()]{0,40}\([^()]*%[^()]*\)[^.()]{0,30}?,? and (?:the )?/.exec(
      text.slice(product.end, product.end + 160),
    );
    const second = joined && productAt(analysis, product.end + joined[0].length);
    if (second && (second.name ?? second.labels.length)) add(second);
  }
  for (const { index } of text.matchAll(new RegExp(MADE, "g"))) add(madeBefore(text, index, references));
  // A name with its label, then straight away its data.
  for (const reference of references)
    if (
      reference.name &&
      reference.labels.length &&
      /^[.:] (?:Yield|M\.? ?[Pp]\b|White|Yellow|Colou?rless)|^: [A-Z]/.test(
        text.slice(reference.end, reference.end + 14),
      )
    )
      add({ ...reference, kind: "product" });
  for (const { material, entity } of analysis.sentences.flatMap(({ mentions }) => mentions))
    if (material.role === "product" && entity?.isCorrected)
      add({
        ...(references.find((reference) => overlaps(reference, material)) ?? {
          start: material.start,
          end: material.end,
          labels: [],
        }),
        kind: "product",
      });
  return found.sort((a, b) => a.start - b.start);
}
