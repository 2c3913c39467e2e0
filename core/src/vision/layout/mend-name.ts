/** OCR trained on English makes the same few slips in systematic names; none of these occurs in a real one. */
const SLIPS: [RegExp, string][] = [
  [/[ec]y[ec][l1I]o/g, "cyclo"],
  [/(?<=[a-z-])y[1I|](?![\d,])/g, "yl"],
  [/(?<=(?:meth|eth|prop|but|pent|hex|phen)y)(?=\))/g, "l"],
  [/(?<=\d-)vl/g, "yl"],
  [/(?<=yl)(?:j(?=[a-z])|i(?=meth|eth|prop|but|pent|hex|acet|benz))/g, ")"],
  [/(?<=cyclo)[f(]? ?(?=\d+\.\d)/g, "["],
  [/(?<=\d\]|\d,) /g, ""],
  [/^[[{]([EZRS])\)[-+]/g, "($1)-"],
];

export function mendName(text: string): string {
  const mended = SLIPS.reduce((sofar, [slip, right]) => sofar.replace(slip, right), text);
  // Locants are parted by commas; only a bridge's sizes, in square brackets, have stops.
  return mended.replace(/(?<![[\d.])\d+(?:[., ]\d+)+(?=-[a-z])/g, (locants) => locants.replace(/[. ]/g, ","));
}
