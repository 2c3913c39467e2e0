import { byPosition, within, type Entity, type Span } from "../types";
import type { Unit } from "./brackets";
import type { Sentence } from "./parse";
import type { Token } from "./tokens";

/** A phrase or a word of a parse tree, named as in ChemicalTagger. */
export interface TreeNode extends Span {
  name: string;
  attributes?: Record<string, string>;
  /** A word has none. */
  children?: TreeNode[];
}

const NOMINAL = new Set(["DT", "JJ", "NN", "CM", "CD", "PRP", "SYM", "DASH"]);
const VERBAL = new Set(["AUX", "MD", "VB", "VBZ", "VBN", "VBG"]);
const MEASURE_PHRASES: Record<string, string | undefined> = {
  mass: "MASS",
  volume: "VOLUME",
  amount: "AMOUNT",
  equivalents: "EQUIVALENT",
  concentration: "MOLAR",
  normality: "MOLAR",
  percent: "PERCENT",
};
const UNIT_TAGS: Record<string, string | undefined> = {
  mass: "NN-MASS",
  volume: "NN-VOL",
  amount: "NN-AMOUNT",
  equivalents: "NN-EQ",
  concentration: "NN-MOLAR",
  normality: "NN-MOLAR",
  percent: "NN-PERCENT",
  temperature: "NN-TEMP",
  time: "NN-TIME",
  pressure: "NN-PRESSURE",
  apparatus: "NN-APPARATUS",
  state: "NN-STATE",
  label: "CD-ALPHANUM",
  enzyme: "OSCAR-ASE",
  adjective: "OSCAR-CJ",
  prefix: "OSCAR-CPR",
  reaction: "OSCAR-RN",
};
const CONDITION_PHRASES: Record<string, string | undefined> = {
  temperature: "TempPhrase",
  time: "TimePhrase",
  atmosphere: "AtmospherePhrase",
};

/** Nests a sentence's actions, phrases, molecules and words. A phrase that would cross another is left out. */
export function parseTree(text: string, sentence: Sentence, entities: readonly Entity[]): TreeNode {
  const { units, actions, mentions } = sentence;
  const phrases: TreeNode[] = [
    ...actions.map(({ start, end, type }) => ({ name: "ActionPhrase", start, end, attributes: { type } })),
    ...mentions.map(({ first, last, entity, material: { role } }) => ({
      name: entity ? "MOLECULE" : "UNNAMEDMOLECULE",
      start: units[first].start,
      end: units[last].reach,
      ...(role && { attributes: { role } }),
    })),
  ];
  const crosses = (a: Span, b: Span): boolean =>
    a.start < b.end && b.start < a.end && !within(a, b) && !within(b, a);
  const accepted: TreeNode[] = [];
  for (const phrase of [...phrases, ...chunks(sentence, phrases, entities)]) {
    if (!accepted.some((other) => crosses(phrase, other))) accepted.push({ ...phrase, children: [] });
  }
  const rank = ({ name }: TreeNode): number =>
    ["ActionPhrase", "NounPhrase", "MOLECULE", "UNNAMEDMOLECULE"].indexOf(name);
  accepted.sort((a, b) => byPosition(a, b) || rank(a) - rank(b));

  const root = { name: "Sentence", start: sentence.start, end: sentence.end, children: [] };
  const words = units
    .flatMap((unit) => [unit, ...unit.aside])
    .map((token) => wordNode(text, token, sentence));
  const open: TreeNode[] = [root];
  for (const node of [...accepted, ...words].sort((a, b) => a.start - b.start)) {
    while (!within(node, open[open.length - 1])) open.pop();
    open[open.length - 1].children?.push(node);
    if (accepted.includes(node)) open.push(node);
  }
  return root;
}

/** Noun, verb and prepositional phrases. */
function chunks(
  { units, mentions }: Sentence,
  phrases: readonly TreeNode[],
  entities: readonly Entity[],
): TreeNode[] {
  const actionEdges = new Set(
    phrases.filter(({ name }) => name === "ActionPhrase").flatMap(({ start, end }) => [start, end]),
  );
  const kindOf = (unit: Unit, index: number): string | undefined => {
    if (NOMINAL.has(unit.pos) || mentions.some(({ first, last }) => first <= index && index <= last))
      return "NounPhrase";
    return VERBAL.has(unit.pos) || (unit.pos === "RB" && VERBAL.has(units.at(index + 1)?.pos ?? ""))
      ? "VerbPhrase"
      : undefined;
  };
  const kinds = units.map(kindOf);
  const found: TreeNode[] = [];
  for (let first = 0, last = 0; first < units.length; first = ++last) {
    const name = kinds[first];
    if (!name) continue;
    while (
      kinds[last + 1] === name &&
      !actionEdges.has(units[last].reach) &&
      !actionEdges.has(units[last + 1].start)
    )
      last++;
    const span = { start: units[first].start, end: units[last].reach };
    found.push({ name, ...span });
    if (name !== "NounPhrase" || !first || !["IN", "TO"].includes(units[first - 1].pos)) continue;
    const condition = entities.find(
      ({ type, end }) => CONDITION_PHRASES[type] && end > span.start && end <= units[last].end,
    );
    found.push({
      name: CONDITION_PHRASES[condition?.type ?? ""] ?? "PrepPhrase",
      start: units[first - 1].start,
      end: span.end,
    });
  }
  return found;
}

function wordNode(text: string, { start, end, pos, word, entity }: Token, { actions }: Sentence): TreeNode {
  const action = actions.find(({ trigger }) => trigger.start === start);
  if (action && word !== "in")
    return { name: `${pos === "NN" ? "NN" : "VB"}-${action.type.toUpperCase()}`, start, end };
  if (entity && pos === "CM")
    return { name: "OSCARCM", start, end, children: [{ name: "OSCAR-CM", start, end }] };
  const tag = UNIT_TAGS[entity?.measure ?? entity?.type ?? ""];
  if (!entity?.value)
    return {
      name:
        pos === "IN"
          ? `IN-${word.toUpperCase()}`
          : pos === "JJ" && entity?.type === "state"
            ? "JJ-CHEM"
            : (tag ?? pos),
      start,
      end,
    };
  const numberEnd =
    start +
    (/^.*\d(?=[ -]?(?:[A-Za-zμ%°]))|^\S+/.exec(text.slice(start, end).replace(/(?<=[a-zL]-?)\d$/, ""))?.[0]
      .length ?? 0);
  const parts = [
    { name: "CD", start, end: numberEnd },
    { name: tag ?? "NN", start: numberEnd, end },
  ];
  const measure = MEASURE_PHRASES[entity.measure ?? ""];
  if (entity.type !== "quantity") return { name: entity.type.toUpperCase(), start, end, children: parts };
  return {
    name: "QUANTITY",
    start,
    end,
    children: measure ? [{ name: measure, start, end, children: parts }] : parts,
  };
}
