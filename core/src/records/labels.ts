import { useOf } from "../text/entities/substances";

const NUMBER = String.raw`(?:(?:\([RSEZ±+,\d-]{1,9}\)|rac|ent|epi|cis|trans|syn|anti)-)?(?:\d{1,3} ?[a-z]{1,2}(?![a-z])\d?|\d{1,3}|[IVX]{1,5}[a-z]?(?:-[\da-z]{1,3}){0,3})'*`;
const CODE = String.raw`[A-Z][A-Za-z]{0,9}(?:-[A-Z]{1,6})?[ -]?\d{1,6}[A-Za-z]{0,6}\d?|[A-Z][A-Za-z\d]{0,8}[A-Z](?:-[A-Z]{1,8})?|[A-Z]`;
/** What is a label wherever it stands. */
export const LABEL = new RegExp(String.raw`^(?:${NUMBER}|${CODE})$`);
export const IS_NUMBER = new RegExp(`^${NUMBER}$`);
export const LABEL_WORD = String.raw`(?:[Cc]ompounds?|[Cc]ompd\.?|[Cc]pd\.?|[Pp]roduct|[Ii]ntermediate|[Ee]xample|EXAMPLE|[Ll]igand|[Cc]omplex|[Dd]erivative|[Pp]robe|[Rr]acemate|[Mm]etabolite|entry)(?: [Nn]o\.)?`;
export const IS_WEIGHED = /^ ?[([](?!\d{1,2}g[,)\]])[^()]{0,30}\d ?(?:[mμk]?g|[mμ][lL]|[mμ]?mol|eq\w*)\b/;

const NO_LABEL =
  /^C\d+H\d|^\d*\.\d|[/=%:<>°"@]|^R\d$|^-|\dm?L$|^DOI$|\d,\d|cm-?1|^M[+-]|\.[A-Z][a-z]{2}|^\d{4}|\d-\d\d-\d$|^(?:\d*[a-c]?[RSEZ]\*?,?)+$|^\d+ ?(?:m[glL]|mmol|eq)|NMR|MS$|^(?:FT-?IR|IR|UV|TLC|HPLC|1H|13C|RT|GP\W?\d?|S\d+)$|^(?:Table|Fig|Scheme|Entry|Method|Step|Yield)|[a-z]{5}/;
const BRACKETED = /^,? ?(?:\(((?:[^()]|\([^()]{1,9}\)){1,45})\)|\[([^[\]]{1,25})\])(?![-a-z[]|\((?!R)|\d+-)/;
const BARE =
  /^,? ([^\s,;:]{1,20}?)(?= [([]|[,;:](?!\d)|\.(?: |$|[A-Z][a-z]{2})|$| (?:was|is|as|in|and|with|[A-Z][a-z]))/;

export const depthOf = (text: string): number => text.split(/[([{]/).length - text.split(/[)\]}]/).length;

/** Where a label is expected, much more is one: 3ae-OTf, (-)-18, L2·5HCl, o-DBCNPy. */
export const mayBeLabel = (word: string): boolean =>
  word.length <= 20 &&
  (LABEL.test(word) ||
    (/^\S+$/.test(word) && /\d|[A-Z].*[A-Z]/.test(word) && !depthOf(word) && !/^[([].*[)\]]$/.test(word))) &&
  !NO_LABEL.test(word) &&
  !useOf(word);

/** The number first, then any code. */
function labelsIn(bracket: string, isTitled: boolean): string[] {
  return bracket
    .split(/[,;] /)
    .map((part) => part.trim().replace(new RegExp(`^${LABEL_WORD} `), ""))
    .filter((part) => mayBeLabel(part) && (isTitled || !/^\d+ [gh]$/.test(part)))
    .map((part) => (IS_NUMBER.test(part) ? part.replace(" ", "") : part))
    .sort((a, b) => Number(IS_NUMBER.test(b)) - Number(IS_NUMBER.test(a)));
}

/** The labels straight after a name, and where they end. */
export function labelsAfter(text: string, end: number): { labels: string[]; end: number; isBare?: boolean } {
  const ahead = text.slice(end, end + 60);
  const bracket = BRACKETED.exec(ahead);
  // In "(12, 1.0 g, 5 mmol)" only the first is a label, and in "[12]" there is a citation.
  const inner = bracket
    ?.slice(1)
    .join("")
    .replace(/(?:^(?!\d{1,2} g$)|[,;] )[\d.]+ (?:m?g|m[lL]|mmol|%).*|[,;] [\d.]+(?:m?g|m[lL]|mmol|%).*/, "");
  const isOther = /^,? ?\[[\d, -]+\]|^\([IVX]+\)|^ ?\(\d+g[,;] [\d.]+ ?(?:%|m?mol)/.test(ahead);
  const labels = inner && !isOther ? labelsIn(inner, ahead[bracket?.[0].length ?? 0] === ":") : [];
  if (bracket && labels.length)
    return { labels, end: end + (IS_WEIGHED.test(bracket[0]) ? 0 : bracket[0].length) };
  const bare = BARE.exec(ahead);
  const isLabel =
    bare &&
    mayBeLabel(bare[1]) &&
    !/^[A-Z]$|^[A-Z][a-z]?[A-Z(][^-]*$/.test(bare[1]) &&
    !(bare[0].startsWith(",") && !/^[.:;]|^ Yield/.test(ahead.slice(bare[0].length)));
  return isLabel ? { labels: [bare[1]], end: end + bare[0].length, isBare: true } : { labels: [], end };
}
