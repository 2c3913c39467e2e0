import type { Analysis } from "../text/analyse";
import { findValues, type Values } from "../text/values/find";
import { BUILT_IN_KINDS, type PropertyKind } from "../text/values/kinds";
import { findIntroductions, type Introduction } from "./introductions";
import { findReferences, type Reference } from "./references";

/** What one paragraph says, before anything else in the document is looked at. Offsets are into its prose. */
export interface Facts extends Values {
  references: Reference[];
  introductions: Introduction[];
}

// An editor asks after each keystroke, and all paragraphs but one are unchanged.
const known = new WeakMap<Analysis, Facts>();

export function factsOf(analysis: Analysis, kinds: readonly PropertyKind[] = BUILT_IN_KINDS): Facts {
  const remembered = kinds === BUILT_IN_KINDS ? known.get(analysis) : undefined;
  if (remembered) return remembered;
  const values = findValues(analysis.prose.text, kinds);
  const isOutside = ({ start }: Reference): boolean =>
    !values.spectra.some((spectrum) => start >= spectrum.start && start < spectrum.end);
  const references = findReferences(analysis).filter(isOutside);
  const facts = {
    ...values,
    references,
    introductions: findIntroductions(analysis, references).filter(isOutside),
  };
  if (kinds === BUILT_IN_KINDS) known.set(analysis, facts);
  return facts;
}
