import type { Analysis } from "../text/analyse";
import type { Span } from "../text/types";
import { IS_NUMBER, labelsAfter } from "./labels";

/** Words that point at one compound. */
export interface Reference extends Span {
  name?: string;
  /** A structure that a person gave it. */
  smiles?: string;
  /** The number first, then any code. */
  labels: string[];
}

const IS_PART =
  /^[ -](?:analog|derivativ|moiet|ring|group|core|scaffold|series|substitu|fragment|side|unit|linker|contain|based|like)/;

/** Before a bare number, one plain word names the family: "pyrrole 18" is not pyrrole. */
export const isFamily = (name: string, after: ReturnType<typeof labelsAfter>): boolean =>
  !!after.isBare &&
  IS_NUMBER.test(after.labels[0]) &&
  /^(?:tert-)?[A-Za-z]+(?: acid| ester| carbamate| ether)?$/.test(name);

/** Every compound that the tagger found, with the labels after it, and every label that stands alone. */
export function findReferences({ prose: { text }, entities }: Analysis): Reference[] {
  const references: Reference[] = [];
  for (const { type, start, end, text: written, standsFor, smiles } of entities) {
    if (start < (references.at(-1)?.end ?? 0) || !["compound", "class", "label"].includes(type)) continue;
    const after = type === "label" ? { labels: [written], end } : labelsAfter(text, end);
    const isNamed =
      type === "compound" && !IS_PART.test(text.slice(end, end + 12)) && !isFamily(written, after);
    const name = isNamed ? (standsFor ?? written) : undefined;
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
