import { rowsOf } from "../../chem/table";
import type { Prose } from "../prose";
import type { Entity, EntityType, Span } from "../types";
import reactionsTable from "../vocabulary/reactions.tsv?raw";
import termsTable from "../vocabulary/terms.tsv?raw";
import type { Word } from "../words";
import { phraseFinder } from "./phrases";

const findTerms = phraseFinder(
  rowsOf(termsTable).flatMap(([type, terms]) =>
    terms.split(" | ").flatMap((term) => {
      const spellings = [term, term.replace(" ", "-"), term.replaceAll(" ", "-")];
      const plurals =
        type === "apparatus" || type === "state" ? spellings.map((spelling) => `${spelling}s`) : [];
      return [...spellings, ...plurals].map((spelling) => [spelling, type as EntityType] as const);
    }),
  ),
  (word) => word.toLowerCase(),
);

const reactionWords = (kind: string): string =>
  rowsOf(reactionsTable)
    .flatMap(([row, words]) => (row === kind ? words.split(" ") : []))
    .join("|");
const NAMED_REACTION = new RegExp(
  String.raw`\b(?:${reactionWords("name")})(?:-[A-Z][a-zé]+){0,3} (?:${reactionWords("noun")})s?\b`,
  "g",
);
const REACTION_WORDS = new Set(reactionWords("alone").split("|"));
const SHADE = /(?:pale|light|dark|deep|bright|faint)[ -]$/i;
const ENZYME =
  /^[a-z]{2,}(?:[^aehcbr]ases?|erases?|reases?)$|^(?:trypsin|chymotrypsin|pepsin|papain|lysozyme|thrombin)$/i;
const NOT_ENZYMES = /creases?$|^(?:greases?|erases?|vases?)$/i;
const ADJECTIVE =
  /^(?:(?:meth|eth|prop|but)anolic|ethereal|acidic|alkaline|ammoniacal|aromatic|aliphatic|phenolic|benzylic|allylic|olefinic|[a-z]{0,12}(?:ylated|ogenated|inated|onated))$/i;
const NOT_ADJECTIVES =
  /(?:term|dom|contam|coord|elim|orig|illum|nom|vacc|fasc|pag|mar|dissem|germ|culm)inated$|(?:^d|fracti|res|det|pers)onated$/i;
const PREFIX =
  /(?<![\w-])(?:(?:\d+,)*\d+|[NOSC]|[α-ω]|cis|trans|ortho|meta|para|\([RSEZ]\))-(?=[a-z]{3,}(?:tion|ted|lysis|isomer|position|selective)s?\b|isomer|position)/g;
const LABEL = String.raw`(?:\d{1,3}[a-z]{0,2}'*|[IVX]{1,5}[a-z]?|[A-Z]{1,2}-?\d{1,3}[a-z]?)`;
const WHOLE_LABEL = new RegExp(`^${LABEL}$`);
const LABEL_AFTER_WORD = new RegExp(
  String.raw`\b(?:[Cc]ompounds?|[Ii]ntermediates?|[Pp]roducts?|give|gave|afford(?:ed)?|furnish(?:ed)?) \(?(${LABEL})(?![\w%-]|[.,]\d)`,
  "dg",
);
const LABEL_AFTER_NAME = new RegExp(
  String.raw`^ (?:\((${LABEL})[),;]|(${LABEL})(?= \(|[,.;](?!\d)| (?:was|were|is|as|and|in)\b|$))`,
  "d",
);
const LABEL_WITH_AMOUNT = new RegExp(String.raw`\b(?:of|and|added) (${LABEL}) \(\d`, "dg");

/** Apparatus, states, colours and conditions that are given in words. */
export function findLabTerms(text: string, words: readonly Word[]): Entity[] {
  return findTerms(words).map(({ start, end, value }) => {
    const shade =
      value === "colour" ? (SHADE.exec(text.slice(Math.max(0, start - 7), start))?.[0].length ?? 0) : 0;
    return entityAt(text, { start: start - shade, end }, value);
  });
}

/** Enzymes, reactions, chemical adjectives, and prefixes that stand without a name (N-alkylation). */
export function findChemicalWords(text: string, words: readonly Word[]): Entity[] {
  const patterns: [RegExp, EntityType][] = [
    [NAMED_REACTION, "reaction"],
    [PREFIX, "prefix"],
  ];
  const found = patterns.flatMap(([pattern, type]) =>
    [...text.matchAll(pattern)].map(({ 0: match, index }) =>
      entityAt(text, { start: index, end: index + match.length }, type),
    ),
  );
  for (const word of words) {
    if (word.text.length < 6) continue;
    if (REACTION_WORDS.has(word.text.toLowerCase())) found.push(entityAt(text, word, "reaction"));
    else if (ENZYME.test(word.text) && !NOT_ENZYMES.test(word.text))
      found.push(entityAt(text, word, "enzyme"));
    else if (ADJECTIVE.test(word.text) && !NOT_ADJECTIVES.test(word.text))
      found.push(entityAt(text, word, "adjective"));
  }
  return found;
}

/** A bold 4a is surely a label, even when it is 4g. */
export function findBoldLabels({ text, bold }: Prose): Entity[] {
  return bold.map((span) => entityAt(text, span, "label")).filter((label) => WHOLE_LABEL.test(label.text));
}

export function findLabels(text: string, names: readonly Entity[]): Entity[] {
  const labelIn = (match: RegExpExecArray | null, offset: number): Entity[] => {
    const [start, end] = match?.indices?.slice(1).find(Boolean) ?? [];
    return start === undefined || end === undefined
      ? []
      : [entityAt(text, { start: start + offset, end: end + offset }, "label")];
  };
  return [
    ...[...text.matchAll(LABEL_AFTER_WORD), ...text.matchAll(LABEL_WITH_AMOUNT)].flatMap((match) =>
      labelIn(match, 0),
    ),
    ...names.flatMap(({ end }) => labelIn(LABEL_AFTER_NAME.exec(text.slice(end, end + 16)), end)),
  ];
}

export function entityAt(text: string, { start, end }: Span, type: EntityType): Entity {
  return { type, start, end, text: text.slice(start, end) };
}
