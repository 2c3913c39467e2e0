import { findSubstances } from "../entities/substances";
import { wordsOf } from "../words";
import { stated } from "./scanner";
import type { Conditions } from "./types";

const DEUTERATED = String.raw`(?:\[D\d\] ?|[dD]\d-)?(?:DMSO|dmso|cdcl3|CH3OH|[Mm]etanol|\(CD3\)2[SC]O|CD3[SC]OCD3|CD3O[DH]|CD3CN|CD3COOD|CD3CO2D|CF3COOD|CF3CO2D|CDCl? ?3|CDCL3|CDC[1I]3|CHCl3|CD2Cl2|C2D2Cl4|C6D6|C5D5N|C7D8|D2O|DMF|THF|TFA|MeO[DH]|MeCN|CCl4|[Aa]cetone|ACETONE|METHANOL|CHLOROFORM|[Aa]cetonitrile|[Bb]enzene|[Cc]hloroform|[Mm]ethanol|[Pp]yridine|[Tt]oluene|[Dd]imethyl ?sul(?:f|ph)oxide|[Dd]euterium [Oo]xide|[Mm]ethylene [Cc]hloride|[Dd]ichloromethane)(?:[ -]?\[?[dD] ?\d?\]?(?![A-Za-z]))?`;
const NMR_SOLVENT = new RegExp(String.raw`${DEUTERATED}(?: ?(?:[/+:-]|and) ?${DEUTERATED})*`);
const MEDIUM = /\b(?:KBr|NaCl|[Nn]ujol|[Nn]eat|(?:thin |liquid )?[Ff]ilm|ATR)\b/;
const TEMPERATURE = /(?<![\w.])-?\d{1,3}(?:\.\d{1,2})? ?(?:° ?C|K\b)|\b(?:r\.?t\.?|room temperature)(?!\w)/;

/** The first solvent named, with those that it is mixed with. */
export function solventIn(text: string): string | undefined {
  const found = findSubstances(wordsOf(text)).filter(
    ({ value }) => value === "solvent" || value === "medium",
  );
  let end = found.at(0)?.end;
  for (const next of found.slice(1))
    if (/^ ?(?:[/:+-]|in) ?$/.test(text.slice(end, next.start))) end = next.end;
  return found.length ? text.slice(found[0].start, end) : undefined;
}

export const nmrSolventIn = (text: string): string | undefined => NMR_SOLVENT.exec(text)?.[0];

export function conditionsIn(text: string, type: string): Conditions {
  const solvent = type.endsWith("NMR")
    ? nmrSolventIn(text)
    : ((type === "IR" ? MEDIUM.exec(text)?.[0] : undefined) ?? solventIn(text));
  return stated({ solvent, temperature: TEMPERATURE.exec(text)?.[0] });
}
