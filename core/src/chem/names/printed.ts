const MOST_GAPS = 5;
const OPENING = "([{";
const CLOSING = ")]}";

/** Undoes what typesetting does to any name: soft hyphens, fancy dashes and primes, line breaks. */
export function plainName(printed: string): string {
  return printed
    .replace(/[\u00ad\u200b-\u200d\u2060\ufeff]/g, "")
    .replace(/[‘’′ʹ´`]/g, "'")
    .replace(/[″“”"]/g, "''")
    .normalize("NFKC")
    .replace(/[‐-―−]/g, "-")
    .replace(/[•∙⋅]/g, "·")
    .replace(/\s+/g, " ")
    .replace(/ ?(-+) ?/g, "-")
    .replace(/(?<=[([{]) | (?=[)\]},])|(?<=(?:\d|\d[a-zA-Z]|'|\b[A-Z]),) (?=\d|[A-Z]\b)/g, "")
    .trim();
}

/** Spellings that differ from the name only in spaces, hyphens and the shape of brackets; the likeliest first. */
export function* respellings(name: string): Generator<string> {
  yield name;
  const round = name.replace(/\{/g, "(").replace(/\}/g, ")");
  const gaps = [...round.matchAll(/ /g)].slice(0, MOST_GAPS).map(({ index }) => index);
  const without = (text: string, at: number, instead = ""): string =>
    text.slice(0, at) + instead + text.slice(at + 1);
  // A space before "acid" or after an ester's first word is meant; closing it would make another compound.
  const stray = gaps.filter(
    (at) =>
      !/^ (?:acid|ester|salt|oxime|hydro(?:chl|brom)|(?:[a-z]{0,9}|hydroxy?|per)ide$)/i.test(
        round.slice(at),
      ) && !(/ate$/.test(round) && at === gaps[0]),
  );
  for (const at of stray) yield without(round, at);
  if (stray.length > 1) yield stray.reduceRight((text, at) => without(text, at), round);
  // A word that was split at the end of a line.
  for (const { index } of round.matchAll(/(?<=[a-z]{2})-(?=[a-z]{2})/g)) yield without(round, index);
  yield round.replace(/(?<=[a-z]{2})-(?=[a-z]{2})/g, "");
  // Numbers in a fusion or a bridge that a typesetter spaced or dotted.
  yield round
    .replace(/\[[\d,. ]+-[a-z]{1,3}\]/g, (fusion) => fusion.replaceAll(".", ",").replaceAll(" ", ""))
    .replace(/(?<=(?:cyclo|spiro) ?)\[[\d,. ]+\]/g, (bridge) =>
      bridge.replaceAll(",", ".").replaceAll(" ", ""),
    );
  yield round
    .replace(/(?<=[a-z]{2}|[)\]])(?=\d+(?:,\d+)*-)/g, "-")
    .replace(/(?<=[-,(]\d+)(?=[a-z]{3}|\()/g, "-");
  yield round.replace(/(?<=\d-|[a-z)])[lI](?=[H,-])|(?<=[-(,])[lI](?=H-|,\d|-[a-z(])/g, "1");
  yield round.replace(/(?<=[-,(]\d)\.(?=\d-)/g, ",");
  // Endings that authors forget to change within a longer name.
  yield round.replace(/(?<=an|en|in|ol)e?(?=\[\d,\d-[a-z]+\])/g, "o").replace(/amide(?=[)\]}])/g, "amido");
  yield round.replace(/ acid ([a-z-]+yl) ?amide$/, " acid N-$1 amide");
  yield round.replace(/(?<=yl)-(?=[a-z]+ate$)/, " ").replace(/(?<=\))-(?=[OS]-)/g, " ");
  let depth = 0;
  for (const character of round)
    depth += Number(OPENING.includes(character)) - Number(CLOSING.includes(character));
  // A bracket too many at either end can only be a slip; one that is missing in the middle could go anywhere.
  if (depth === 1 && round.startsWith("(")) yield round.slice(1);
  if (depth === -1 && round.endsWith(")")) yield round.slice(0, -1);
  if (depth === -1) yield `(${round}`;
}
