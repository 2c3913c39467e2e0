import { correctEntities, correctMaterials, type Correction } from "./corrections";
import { capitalisedWords, findDefinitions, type Definition } from "./entities/abbreviations";
import { findAtmospheres, findMixtures } from "./entities/groups";
import { addListedNames, applyDefinitions, tidyNames, withoutOverlaps } from "./entities/names";
import { findQuantities } from "./entities/quantities";
import { findBoldLabels, findChemicalWords, findLabels, findLabTerms } from "./entities/terms";
import { parseSentences, type Sentence } from "./grammar/parse";
import { assignRoles } from "./grammar/roles";
import { readsAsProcedure } from "./procedure";
import { toProse, type Paragraph, type Prose } from "./prose";
import type { Tagger } from "./tagger";
import { byPosition, isSubstance, type Entity } from "./types";
import { wordsOf } from "./words";

/** A paragraph after the tagger: the slow part, which depends on nothing else in the document. */
export interface Named {
  prose: Prose;
  names: Entity[];
  definitions: Definition[];
  /** The words that could be abbreviations, once each. */
  capitalised: string[];
}

/** What the rest of the document means for one paragraph. */
export interface Context {
  definitions: readonly Definition[];
  /** The item before, in a list of steps, was of a procedure, and where that had got to. */
  follows?: "reaction" | "workup";
  /** Whether the document has a name that can only be a chemical's. */
  isChemical: boolean;
  /** Lower-case words that the user does not want marked. */
  ignored?: ReadonlySet<string>;
  /** In the prose. */
  corrections: readonly Correction[];
}

/** Offsets are into the prose. */
export interface Analysis {
  prose: Prose;
  entities: Entity[];
  /** Only a procedure is parsed. */
  sentences: Sentence[];
  endsIn?: Context["follows"];
}

export async function findNames(tagger: Tagger, paragraphs: readonly Paragraph[]): Promise<Named[]> {
  const proses = paragraphs.map(toProse);
  const tagged = await tagger(proses.map(({ text }) => wordsOf(text)));
  return proses.map((prose, index) => {
    const names = tidyNames(prose, tagged[index]);
    return {
      prose,
      names,
      definitions: findDefinitions(prose.text, names),
      capitalised: capitalisedWords(prose.text),
    };
  });
}

export function analyse(
  { prose, names: tagged }: Named,
  { definitions, follows, isChemical, ignored, corrections }: Context,
): Analysis {
  const { text } = prose;
  const words = wordsOf(text);
  const quantities = findQuantities(text);
  const defined = applyDefinitions(text, isChemical ? tagged : [], definitions);
  const isProcedure =
    !!follows ||
    corrections.some((one) => (one.kind === "action" ? one.type : one.kind === "entity" && one.role)) ||
    readsAsProcedure(text, words, defined, quantities);
  const isWanted = (entity: Entity): boolean => !ignored?.has(entity.text.toLowerCase());
  const meanings = new Map(definitions.map(({ short, name }) => [short, name]));
  const names = addListedNames(text, words, defined, isProcedure)
    .filter((name) => isWanted(name) && (!meanings.has(name.text) || meanings.get(name.text)))
    .map((name) => ({ ...name }));
  // In ordinary prose, "2 h", "solid" and "red" are just words.
  if (!isProcedure && !names.length && !corrections.length) return { prose, entities: [], sentences: [] };

  const terms = findLabTerms(text, words).filter(({ type }) => isProcedure || type === "temperature");
  // The water of a water bath is not a compound.
  const baths = terms.filter((term) => /baths?$/.test(term.text));
  const others = [quantities, terms, findChemicalWords(text, words), findLabels(text, names)].map((list) =>
    list.filter(isWanted),
  );
  const found = withoutOverlaps(text, findBoldLabels(prose).filter(isWanted), baths, names, ...others);
  const flat = corrections.length ? correctEntities(text, found, corrections).sort(byPosition) : found;
  const kept = flat.filter(isSubstance);
  const entities = [...flat, ...findMixtures(text, kept), ...findAtmospheres(text, kept)].sort(byPosition);
  if (!isProcedure) return { prose, entities, sentences: [] };

  const sentences = parseSentences(prose, flat, entities, corrections);
  const endsInWorkup = assignRoles(text, sentences, follows === "workup");
  correctMaterials(entities, sentences, corrections);
  return { prose, entities, sentences, endsIn: endsInWorkup ? "workup" : "reaction" };
}
