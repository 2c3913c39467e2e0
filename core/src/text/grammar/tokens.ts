import type { Entity, Span } from "../types";
import { verbOf, type Verb } from "./verbs";

/** Penn Treebank's parts of speech, with AUX for forms of be and have, and CM for a chemical. */
export type Pos =
  | "CM"
  | "CD"
  | "NN"
  | "JJ"
  | "RB"
  | "DT"
  | "IN"
  | "TO"
  | "CC"
  | "AUX"
  | "MD"
  | "PRP"
  | "WDT"
  | "VB"
  | "VBZ"
  | "VBN"
  | "VBG"
  | "COMMA"
  | "COLON"
  | "STOP"
  | "DASH"
  | "LRB"
  | "RRB"
  | "SYM";

/** A word, a sign or a whole entity. */
export interface Token extends Span {
  /** In lower case. */
  word: string;
  pos: Pos;
  entity?: Entity;
  verb?: Verb;
}

const CLOSED_CLASSES: Partial<Record<Pos, string>> = {
  DT: "a an the this these those each all any some both no another its their such",
  IN: "of in into onto on at by with without from for over under through via after before during until till upon between within while whilst when once as per using followed according than below above around against since whereupon whereby where if because",
  TO: "to",
  CC: "and or but & plus",
  AUX: "was were is are be been being has have had",
  MD: "can could may might must should will would",
  PRP: "it they we them",
  WDT: "which that",
  RB: "then not further again also next first dropwise portionwise thus so now thereafter thereto thereby therein afterwards together off out up down well twice thrice about approximately ca very just still away there later back",
  JJ: "same additional fresh organic cold hot pure small desired several other more complete clear resultant final",
  COMMA: ",",
  COLON: ": ;",
  STOP: ". ! ?",
  DASH: "-",
  LRB: "( [ {",
  RRB: ") ] }",
};
const POS_OF = new Map(
  Object.entries(CLOSED_CLASSES).flatMap(([pos, words]) =>
    words.split(" ").map((word) => [word, pos as Pos] as const),
  ),
);
const POS_OF_FORM = { base: "VB", present: "VBZ", past: "VBN", gerund: "VBG", noun: "NN" } as const;
const POS_OF_ENTITY: Partial<Record<Entity["type"], Pos>> = {
  compound: "CM",
  class: "CM",
  colour: "JJ",
  adjective: "JJ",
  prefix: "JJ",
};
const STATE_NOUNS = /^(solid|oil|liquid|powder|crystal|needle|prism|foam|gum|syrup|wax|gas|turning)s?$/;
const TOKEN = /\p{L}[\p{L}\d]*(?:[-']\p{L}+)*|\d+(?:[.,]\d+)*|\S/gu;

/** `entities` are in order and do not overlap; each becomes one token. */
export function tokenise(text: string, entities: readonly Entity[]): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  for (const entity of [...entities, undefined]) {
    const between = text.slice(at, entity?.start);
    TOKEN.lastIndex = 0;
    for (let found; (found = TOKEN.exec(between));) {
      const word = found[0].toLowerCase();
      const verb = verbOf(word);
      tokens.push({
        start: at + found.index,
        end: at + TOKEN.lastIndex,
        word,
        pos: guessPos(word, verb),
        entity: undefined,
        verb,
      });
    }
    if (!entity) break;
    const word = entity.text.toLowerCase();
    const verb =
      entity.type === "state" || entity.type === "reaction" || entity.type === "adjective"
        ? verbOf(word)
        : undefined;
    const pos =
      entity.type === "state" && !STATE_NOUNS.test(word) ? "JJ" : (POS_OF_ENTITY[entity.type] ?? "NN");
    tokens.push({
      start: entity.start,
      end: entity.end,
      word,
      pos: verb ? POS_OF_FORM[verb.form] : word === "in vacuo" || word === "overnight" ? "RB" : pos,
      entity,
      verb,
    });
    at = entity.end;
  }
  return tokens;
}

function guessPos(word: string, verb: Verb | undefined): Pos {
  const known = POS_OF.get(word) ?? (verb && POS_OF_FORM[verb.form]);
  if (known) return known;
  if (word[0] >= "0" && word[0] <= "9") return "CD";
  if (word.length === 1) return /\p{L}/u.test(word) ? "NN" : "SYM";
  if (word.endsWith("ly")) return "RB";
  if (word.length > 4 && word.endsWith("ed")) return "VBN";
  if (word.length > 5 && word.endsWith("ing")) return "VBG";
  return /(?:ous|ive|ful|less|ble|ic)$/.test(word) ? "JJ" : "NN";
}
