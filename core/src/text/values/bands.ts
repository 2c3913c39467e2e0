import { conditionsIn } from "./conditions";
import { numberOf, Scanner, stated } from "./scanner";
import type { FoundSpectrum, Peak } from "./types";

/** Spectra that are lists of bands. */
const KINDS = [
  {
    type: "IR",
    cue: /(?<![A-Za-z])(?:(?:ATR[ -]?)?(?:FT[ -]?)?I\.?R\b\.?|[Ii]nfrared|[νυvѵʋῡVṽ]\S? ?max|[νυ](?= ?[(/]? ?(?:cm|KBr)))/g,
    range: [200, 4500],
  },
  {
    type: "UV-vis",
    cue: /(?<![A-Za-z])(?:UV(?:[ /-]{0,3}[Vv][Ii][Ss])?\b|λ ?(?:max|abs))/g,
    range: [180, 1300],
  },
];
const FILLER =
  /[ :;,=/~-]|\.(?! [A-Z])|[νυvѵʋῡVṽλ]\p{M}?(?: ?max|abs)?|cm ?-? ?1|(?:max|nm|spectrum|spectra|data|in|at|log|lg|bands?|absorptions?|KBr|ATR|FT-?IR|IR|NaCl|neat|film|nujol|disc|disk|pellets?|CHCl3|CH2Cl2|CCl4|MeOH|EtOH|MeCN|CH3CN|DMSO|THF|H2O)\b|ε/iuy;
const BAND =
  /(?:[νυvδ](?:a?s)? ?(?:\([^()]{1,20}\))? ?=? ?|~)?(\d{3,4}(?:\.\d{1,3})?|\d,\d{3})(?: ?(?:-|~) ?(\d{3,4}(?:\.\d{1,3})?))?(?!\.?\d)/y;
const UNIT = / ?(?:cm ?-? ?1|nm\b)/y;
const INTENSITY = /^(?:(?:v?[swm]|br|sh|b|broad|strong|weak|medium)\b[ .,]*)+$/;
const NOT_ABSORPTION =
  /\b(?:E?CD|[Ff]luorescence|[Ee]mission|PL|HPLC|detect\w*|irradiat\w*|lamp|light|TLC)\b[^.;]{0,25}$/;
const LONGEST_HEADING = 100;

export function findBands(text: string): FoundSpectrum[] {
  return KINDS.flatMap(({ type, cue: cues, range }) => {
    const spectra: FoundSpectrum[] = [];
    for (const { 0: cue, index: start } of text.matchAll(cues)) {
      if (start < (spectra.at(-1)?.end ?? 0)) continue;
      const scanner = new Scanner(text, start + cue.length);
      while (
        scanner.at < start + LONGEST_HEADING &&
        (scanner.bracket() !== undefined || scanner.take(FILLER))
      );
      const heading = text.slice(start, scanner.at);
      const isAbsorption =
        /λ|max|[Vv]is|\(/.test(heading) &&
        !NOT_ABSORPTION.test(text.slice(Math.max(0, start - 40), start)) &&
        !/\bem\b|λ ?e[xm]/.test(heading);
      const { peaks, end } = readBands(
        scanner,
        range,
        type === "IR" ? undefined : /\b(?:log|lg) ?/.test(heading),
      );
      if (peaks.length && (type === "IR" || isAbsorption))
        spectra.push({
          type,
          peaks,
          ...conditionsIn(heading, type),
          text: text.slice(start, end),
          start,
          end,
        });
    }
    return spectra;
  });
}

/** `isLogarithmic` is given for UV, where a bracket holds the extinction. */
function readBands(
  scanner: Scanner,
  [lowest, highest]: number[],
  isLogarithmic: boolean | undefined,
): { peaks: Peak[]; end: number } {
  const peaks: Peak[] = [];
  let end = scanner.at;
  for (let band; (band = scanner.take(BAND));) {
    const value = (band.slice(1) as (string | undefined)[]).flatMap((written) =>
      written ? [Number(written.replace(",", ""))] : [],
    );
    if (value[0] < lowest || value[0] > highest || scanner.sees(/ ?(?:M?Hz|mg|°|[A-Z][a-z]?[ -]?NMR)/y))
      break;
    const notes: string[] = [];
    for (
      let note;
      (note = scanner.take(UNIT)
        ? ""
        : (scanner.bracket() ?? scanner.take(/ ?(?:v?[swm]|br|sh)\b(?![/.]\w)/y)?.[0])) !== undefined;
    )
      notes.push(note.trim());
    const parts = notes
      .flatMap((note) => (isLogarithmic === undefined ? note.split(/[,;] /) : note))
      .filter(Boolean);
    const intensity = parts.filter((part) => INTENSITY.test(part)).join(", ");
    const rest = parts.filter((part) => !INTENSITY.test(part)).join(", ");
    const extinction = isLogarithmic === undefined ? undefined : extinctionIn(rest, isLogarithmic);
    peaks.push({ value, ...stated({ intensity, extinction, assignment: extinction ? undefined : rest }) });
    end = scanner.at;
    // An assignment is sometimes left without its brackets.
    scanner.take(/ (?:[νυvδ] ?)?[A-Z][\w=≡-]{0,8}(?=[,;] \d{3})/y);
    scanner.take(/(?:[ ,;&/)]|and\b|\.(?= \d{4}[ ,(]))*/y);
  }
  return { peaks, end };
}

function extinctionIn(note: string, isLogarithmic: boolean): number | undefined {
  const [, written = "", power = "0"] =
    /^(?:sh,? )?(?:(?:log|lg) ?)?(?:ε ?=? ?)?(\d{1,3}(?:[, ]\d{3})+|\d+(?:[.,]\d+)?)(?: ?[×x] ?10\^?(\d))?/.exec(
      note,
    ) ?? [];
  const number = numberOf(written.replace(/[, ](?=\d{3})/g, "")) * 10 ** Number(power);
  return written
    ? (isLogarithmic || /log|lg/.test(note)) && number < 7
      ? Math.round(10 ** number)
      : number
    : undefined;
}
