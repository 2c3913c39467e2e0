import type { Span } from "../text/types";
import type { SmilesCandidate } from "./blocks";

export const LONGEST_SMILES = 2000;
const GRAMMAR =
  /^(?:\[\d*(?:[A-Z][a-z]?|[a-z]{1,2}|\*)[@A-Z\d+:-]{0,10}\]|Cl|Br|[BCNOPSFIbcnops*]|[-=#:/\\().%\d]|>)+$/;
/** Things that words, formulae and code do not have: a ring, a stereocentre, a charge, a double bond. */
const UNMISTAKABLE = /[a-z]\d[a-z(][^ ]{2,}\d|\[[A-Za-z]+(?:@|H?\d?[+-]\d?\])|\(=[ONS]\)/;
const SUGGESTIVE =
  /[=#@[>]|[CN]\([^)]|[cC]\d[^ ]{2,}\d|^(?:[CNOSF]|Cl|Br)*CC(?:[CNOF]|Cl|Br)+$|^(?:[NOF]|Cl|Br)+CC+$/;
const EXTENSION = / \|[^|]*\|/;

export const namesSmiles = (heading: string): boolean => /smiles|(?:^|_)smis?(?:$|_)/i.test(heading);

/** NO, CNS and SOP parse as SMILES, so text must also look like a structure. */
export function looksLikeSmiles(text: string): boolean {
  const [smiles] = text.split(EXTENSION);
  return (
    smiles.length > 2 &&
    smiles.length <= LONGEST_SMILES &&
    GRAMMAR.test(smiles) &&
    /[Cc]|^\[[A-Z]/.test(smiles) &&
    SUGGESTIVE.test(smiles) &&
    !/^[a-z]{1,3}[=>(]/.test(smiles.replace(/^[cnos]\d/, ""))
  );
}

/** The text at `start` as a candidate, without the space around it; none when it does not qualify. */
export function candidateAt(text: string, start: number, isDeclared: boolean): SmilesCandidate[] {
  const written = text.trim();
  // In a Markdown table, the bars of a CXSMILES are escaped.
  const smiles = written.replaceAll("\\|", "|");
  const qualifies = isDeclared
    ? smiles.length > 0 && !/\s/.test(smiles.replace(EXTENSION, ""))
    : looksLikeSmiles(smiles);
  const from = start + text.indexOf(written);
  return qualifies ? [{ start: from, end: from + written.length, smiles, isDeclared }] : [];
}

/** A .smi file or a `smiles` fence: on each line a SMILES, then perhaps a name. */
export function findSmilesLines(text: string, offset = 0): SmilesCandidate[] {
  return [...text.matchAll(/^[ \t>]*([^\s#>]\S*(?: \|[^|\n]*\|)?)[ \t]*(.*)/dgm)].flatMap((match) =>
    /^smiles$/i.test(match[1])
      ? []
      : candidateAt(match[1], offset + (match.indices?.[1]?.[0] ?? 0), true).map((found) => ({
          ...found,
          caption: match[2].trim(),
        })),
  );
}

export function findTaggedSmiles(source: string): { whole: Span; smiles: SmilesCandidate }[] {
  return [...source.matchAll(/<smiles>([^<]+)<\/smiles>/g)].flatMap(({ 0: whole, 1: inner, index }) =>
    candidateAt(inner, index + "<smiles>".length, true).map((smiles) => ({
      whole: { start: index, end: index + whole.length },
      smiles,
    })),
  );
}

export function findBareSmiles(source: string): SmilesCandidate[] {
  return [...source.matchAll(/\S{6,}/g)].flatMap(({ 0: word, index }) => {
    if (word.length > LONGEST_SMILES || !/[\d[=]/.test(word)) return [];
    let smiles = word.replace(/[.,;:]$/, "");
    const isBracketed = smiles.startsWith("(") && smiles.endsWith(")");
    if (isBracketed) smiles = smiles.slice(1, -1);
    if (!looksLikeSmiles(smiles) || !UNMISTAKABLE.test(smiles)) return [];
    const start = index + Number(isBracketed);
    return [{ start, end: start + smiles.length, smiles, isDeclared: false, isBare: true }];
  });
}
