import type { Passage } from "../../document/document";
import { overlaps } from "../../text/corrections";
import type { Mention } from "../../text/grammar/materials";
import type { Entity, Material, Measure } from "../../text/types";
import { factsOf } from "../facts";
import type { Scope, Structure } from "./rule";

/** A quantity as written, with how far the truth may lie from it through rounding alone, as a share. */
export interface Amount {
  entity: Entity;
  value: number;
  slack: number;
  /** Writes another value in the same unit. */
  rewritten(value: number): string;
}

/** What chemists lose by rounding along the way, or by allowing for a purity that they do not state. */
export const TOLERANCE = 0.06;

export function rounded(value: number, digits = 3): string {
  return value >= 10 ** (digits - 1) ? value.toFixed(0) : value.toPrecision(digits);
}

/** Undefined when there are two of a kind, or a range, since the sum is then unclear. */
export function amountOf(
  { material }: { material: Pick<Material, "amounts"> },
  wanted: Measure,
): Amount | undefined {
  const found = material.amounts.filter(({ measure }) => measure === wanted);
  const entity = found.at(0);
  const written = entity && /^\d*\.?\d+(?=[^\d,·]|$)/.exec(entity.text)?.[0];
  if (found.length > 1 || entity?.value?.length !== 1 || entity.times || !written || !Number(written))
    return undefined;
  const [value] = entity.value;
  const lastPlace = 10 ** -(written.split(".").at(1)?.length ?? 0);
  // Numbers are cut off as often as they are rounded.
  const slack = (lastPlace * (Number(written) / lastPlace < 10 ? 0.6 : 1)) / Number(written);
  return { entity, value, slack, rewritten: (other) => rounded((other * Number(written)) / value) };
}

export const agree = (a: number, b: number, slack: number): boolean =>
  Math.abs(a - b) <= (TOLERANCE + slack) * Math.max(a, b);

export const mentionsIn = ({ analysis }: Passage): Mention[] =>
  analysis.sentences.flatMap(({ mentions }) => mentions);

const LEADS_IN =
  /(?:^|[.,;:)] |\(|\b(?:of|and|with|to|in|added|add|adding|by|from|then|containing|using|give|gave|giving|afford(?:ed|ing)?|yield(?:ed|ing)?|obtain(?:ed)?|provided?|furnish(?:ed)?|dry|anhydrous|solid|powdered|distilled|pure|the|an?|compound|available|including|reacting|charged|combined?|placed?|introduced|dissolved?|suspend(?:ed)?|treat|heat|stir|mix(?:ed)?|mmol|mol|m?g) )$/i;
/** Names that leave an oxidation state or a ratio open, or that chemists use for something else than OPSIN does. */
const OPEN_ENDED =
  /^(?:copper|iron|tin|selenium|manganese|cobalt|mercury|chromium|titanium|cerium|lead|thallium) (?!(?:di|tri|tetra)(?!fluoro))[a-z]+(?: [a-z]*hydrate)?$|^phosphorus pentoxide$|^sulfur monochloride$|carboxy.* anhydride$|^Z-.*ine$|ide [a-z]+ane$|ine (?:carbonate|sul(?:f|ph)ate)$|porphyrin$|yl ?boric acid$| hydrate$/i;
const GOES_ON =
  /^(?:[,.;:]|$| ?[([]| (?:was|were|is|are|in|and|as|at|to|with|under|from|of|for|followed|prepared|obtained|dissolved|\d))/;

/** What a mention is, provided that the words around its name do not make it something else. */
export async function structureOfMention(
  scope: Scope,
  passage: Passage,
  { material, entity }: Mention,
): Promise<Structure | undefined> {
  const { text } = passage.analysis.prose;
  const reference = factsOf(passage.analysis).references.find((found) => overlaps(found, material));
  if (!reference) return undefined;
  const before = text.slice(Math.max(0, reference.start - 14), reference.start);
  // "The carbodiimide from Example 16" is some carbodiimide.
  if (
    !reference.smiles &&
    (OPEN_ENDED.test(reference.name ?? "") ||
      (/\bthe (?:desired )?$/i.test(before) && /^[a-z]+$/.test(reference.name ?? "")))
  )
    return undefined;
  const isWhole =
    !!reference.smiles ||
    !reference.name ||
    (LEADS_IN.test(before) && GOES_ON.test(text.slice(entity?.end ?? reference.end, reference.end + 12)));
  return isWhole
    ? scope.structureOf({ ...reference, names: reference.name ? [reference.name] : [] })
    : undefined;
}
