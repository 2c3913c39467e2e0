import { numberOf, stated } from "./scanner";
import type { FoundSpectrum, Peak } from "./types";

const CUE =
  /(?<![A-Za-z])(?:(?:HR|LR|LC|GC|UPLC|HPLC|ESI?|EI|CI|FAB|APCI|MALDI|Q?TOF|FT|API|DART|FD)[ /()+-]{0,3}){0,4}MS(?![A-Za-z])|\bHR[ -]?(?:ESI|EI|FAB)\b|\b(?:[Hh]igh[ -]res\w* )?[Mm]ass [Ss]pec\w*|\b[Ee]xact [Mm]ass|\bm\/[ze]\b|\[M ?[+-] ?\w{1,4}\][+-]?(?=[ :,]{1,2}[Cc]alc)/g;
/** The start of other data, or of a new sentence. */
const END =
  /(?<![A-Za-z])(?:\d{0,3}[A-Z][a-z]?[ -]?NMR|NMR|(?:FT-?)?IR\b|UV\b|Anal\b|[Ee]lemental|[Mm]\.? ?[Pp]\b|HPLC\b(?![ /-]*MS)|[Pp]urity|[Yy]ield|R[ft]\b|t[Rr]\b|[Rr]etention|\[α\]|HR[ -]?[A-Z-]{0,8}MS)|(?<!\b(?:[Cc]alc?d?|[Cc]alc?ld|[Oo]bsd?|[Ee]xp|[Tt]heor|rel|int|[Ff]nd|[Rr]eq))\. (?![Ff]ound|[Cc]alc|[Oo]bs|[Mm]easured|[Ee]xp|[Rr]equire|m\/z|\[M|\d{2,4}[.,]\d{3})/g;
const CALCULATED =
  /[Cc]al(?:c|d|\.)\w*|[Rr]equire\w*|[Tt]heor\w*|[Ee]xpected|[Pp]redicted|[Ee]xact mass(?! found)/;
const FOUND = /[Ff]ound|[Ff]nd|[Oo]bs\w*|[Mm]eas\w*|[Ee]xp(?:erimental|tl?|\b)|[Dd]etected/;
const TOKEN = new RegExp(
  String.raw`(${CALCULATED.source})|(${FOUND.source})|(?<![A-Za-z\d.]|\d,)(\d{2,5}(?:\.\d{1,6}|,\d{4,5}(?![.\d]))?)(?![\w%]|\.\d| ?(?:eV|ppm|min|%|°|V\b))`,
  "g",
);
export const FORMULA =
  /(?<![A-Za-z\d])C ?\d{1,3} ?[HD]\d{0,3}(?: ?(?:(?:10|11|35|37|79|81)(?=B|Cl))?(?:Cl|Br|Na|Si|Se|Li|Sn|Fe|Cu|Zn|Pd|Pt|Ru|Ir|Ni|Co|Mn|Mg|Ag|Au|Te|Re|Rh|Al|Ge|As|[BDFHIKNOPS])(?![a-z]{2})\d{0,3})*(?![a-z])/;
const ION =
  /[[(] ?\d?M(?![a-z])[\w ·•+-]{0,20}[\])](?: ?\d?[+-])?[·•]?|\bM ?[+-] ?(?:H|Na|K|NH4|1|23)\b[+-]?|\bM(?:H|Na)?[·•]?\+/;
const LONGEST = 400;

export function findMassSpectra(text: string): FoundSpectrum[] {
  const spectra: FoundSpectrum[] = [];
  for (const { 0: cue, index: start } of text.matchAll(CUE)) {
    if (start < (spectra.at(-1)?.end ?? 0)) continue;
    const ahead = text.slice(start, start + LONGEST);
    END.lastIndex = cue.length;
    const spectrum = spectrumOf(ahead.slice(0, END.exec(ahead)?.index), cue);
    if (spectrum) spectra.push({ ...spectrum, start, end: start + spectrum.text.length });
  }
  return spectra;
}

function spectrumOf(whole: string, cue: string): Omit<FoundSpectrum, "start" | "end"> | undefined {
  // The digits of formulae and ions are not masses.
  const blank = (found: string): string => "_".repeat(found.length);
  const text = whole.replace(new RegExp(FORMULA, "g"), blank).replace(new RegExp(ION, "g"), blank);
  const masses: {
    value: number;
    decimals: number;
    kind?: "calculated" | "found";
    end: number;
    intensity?: string;
  }[] = [];
  let waiting: ("calculated" | "found")[] = [];
  for (const token of text.matchAll(TOKEN)) {
    const [written, isCalculated, , number] = token as unknown as (string | undefined)[];
    const [end, last] = [token.index + (written?.length ?? 0), masses.at(-1)];
    const kind = isCalculated ? "calculated" : "found";
    // "250.0715 (calcd)" names the number before it.
    if (
      !number &&
      last &&
      !last.kind &&
      /^[ _]*\($/.test(text.slice(last.end, token.index)) &&
      /^\.?\)/.test(text.slice(end))
    )
      last.kind = kind;
    else if (!number) waiting = /\/ ?$/.test(text.slice(0, token.index)) ? [...waiting, kind] : [kind];
    else if (
      last &&
      !waiting.length &&
      Number(number) <= 100 &&
      /\([^)]*$/.test(text.slice(last.end, token.index))
    )
      last.intensity = number;
    else
      masses.push({
        value: numberOf(number),
        decimals: number.replace(/^\d+[.,]?/, "").length,
        kind: waiting.shift(),
        end,
      });
  }
  const precise = masses.filter(({ decimals }) => decimals >= 3);
  const calculated = (precise.length ? precise : masses).find(({ kind }) => kind === "calculated");
  const isHigh =
    precise.length > 0 &&
    (/HR|[Hh]igh|[Ee]xact/.test(whole.slice(0, cue.length + 12)) ||
      (!!calculated && (precise.length > 1 || cue.startsWith("["))));
  const observed = (isHigh ? precise : masses).filter(({ kind }) => kind !== "calculated");
  const found = observed.find(({ kind }) => kind === "found") ?? (isHigh ? observed.at(0) : undefined);
  const first = (isHigh ? precise : masses).at(0);
  // A sentence about the method has numbers too, but words before them.
  const wordsBefore = first && text.slice(cue.length, first.end).match(/[a-z]{4,}/g)?.length;
  if (
    !first ||
    (!isHigh &&
      ((wordsBefore ?? 0) > 3 || /\b(?:w(?:as|ere)|from|range|on an?)\b/.test(text.slice(0, first.end))))
  )
    return undefined;
  const last = Math.max(...(isHigh ? precise : masses).map(({ end }) => end));
  const end = last + (/^(?: ?(?:\([^()]{0,40}\)|_+|for(?= _)))*/.exec(text.slice(last))?.[0].length ?? 0);
  const own = whole.slice(0, end);
  return {
    type: isHigh ? "HRMS" : "MS",
    peaks: observed.map(({ value, intensity }): Peak => ({ value: [value], ...stated({ intensity }) })),
    ...stated({
      calculated: calculated?.value,
      found: found?.value,
      formula: FORMULA.exec(own)?.[0].replaceAll(" ", ""),
      ion: ION.exec(own)?.[0].replaceAll(" ", ""),
    }),
    text: own,
  };
}
