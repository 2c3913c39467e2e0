import type { Passage } from "../document/document";
import { nmrSolventIn, solventIn } from "../text/values/conditions";
import { stated } from "../text/values/scanner";
import type { SpectrumValue } from "../text/values/types";

type General = Pick<SpectrumValue, "apparatus" | "solvent" | "frequency">;

/** How a methods paragraph speaks of each type of value. */
const TOPICS: [type: RegExp, words: RegExp][] = [
  [/NMR$/, /NMR\b|[Nn]uclear magnetic/],
  [/^IR$/, /\bIR\b|[Ii]nfrared|FTIR/],
  [/^UV/, /\bUV\b.{0,30}spectr|[Aa]bsorption spectr/],
  [/^HRMS$/, /HRMS|HR-?ESI|[Hh]igh[ -]resolution/],
  [/^MS$/, /(?<![Hh]igh[ -]resolution )[Mm]ass spectra|\bLC[/-]?MS\b/],
  [/^meltingPoint$/, /[Mm]elting points?/],
  [/^rotation$/, /[Oo]ptical rotations?|[Ss]pecific rotations?/],
  [/^elementalAnalysis$/, /[Ee]lemental analys[ei]s|[Mm]icroanalys[ei]s/],
];
const MEASURED =
  /\b(?:w(?:ere|as)|are|have been) (?:\w+ )?(?:recorded|measured|obtained|determined|acquired|taken|performed|run|collected|carried out)\b/;
const APPARATUS =
  /\b(?:on|using|with|by) (?:an?|the|either an?) ((?:[A-ZÀ-Ý][^\s,;()]*)(?: (?:[A-Z\d&][^\s,;()]*|hybrid|digital|micro|melting|point|mass|hot|stage|capillary))*(?: (?:spectro(?:photo)?meter|apparatus|instrument|polarimeter|analy[sz]er))?)/;

/** Gives what the document's methods say of a type of value, wherever they leave no choice. */
export function generalConditions(passages: readonly Passage[]): (type: string) => General {
  const sentences = passages
    .flatMap(({ analysis: { prose } }) =>
      MEASURED.test(prose.text) ? prose.text.split(/(?<=[a-z\d)]{2}\.) (?=[A-Z]|1H|13C)/) : [],
    )
    .filter((sentence) => sentence.length < 700 && MEASURED.test(sentence) && !/\d\.\d\d \(/.test(sentence));
  const known = new Map<string, General>();

  function conditionsOf(type: string): General {
    const words = TOPICS.find(([pattern]) => pattern.test(type))?.[1];
    const nucleus = /^(\d+[A-Z][a-z]?) NMR/.exec(type)?.[1];
    const about = sentences.filter((sentence) => words?.test(sentence.slice(0, sentence.search(MEASURED))));
    const sentence =
      about.find((one) => nucleus && one.includes(nucleus)) ??
      about.find((one) => !nucleus || !/\b(?:1H|13C)/.test(one.slice(0, one.search(MEASURED))));
    if (!sentence) return {};
    const medium = /\bin ([^.;()]{1,60})/.exec(sentence.slice(sentence.search(MEASURED)))?.[1] ?? "";
    const solvent = /\b(?:or|and)\b|,/.test(medium.replace(/ (?:on|using|with|at|unless)\b.*/, ""))
      ? undefined
      : (nucleus ? nmrSolventIn : solventIn)(medium);
    const stating =
      nucleus &&
      new RegExp(
        String.raw`(\d{2,4}(?:\.\d+)?) ?MHz ?(?:for |\()${nucleus}|${nucleus}(?: NMR)?(?:,|:| at| \(|) ?(\d{2,4}(?:\.\d+)?) ?MHz`,
      ).exec(sentence);
    const all = sentence.match(/\d{2,4}(?:\.\d+)?(?= ?MHz)/g) ?? [];
    const frequency = stating
      ? stating.slice(1).join("")
      : nucleus === "1H" && all.length === 1 && !/\bor\b/.test(sentence)
        ? all[0]
        : undefined;
    return stated({
      apparatus: APPARATUS.exec(sentence)?.[1].replace(/\.$/, ""),
      solvent,
      frequency: frequency ? Number(frequency) : undefined,
    });
  }
  return (type) => known.get(type) ?? known.set(type, conditionsOf(type)).get(type) ?? {};
}
