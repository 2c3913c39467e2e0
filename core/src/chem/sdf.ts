/** In these formats a line break or a leading $ or > would end the field. */
export const oneLine = (value: string | number): string =>
  String(value).replace(/\s+/g, " ").replace(/^[$>]/, " $&");

export const titled = (molfile: string, title: string | number | null | undefined): string =>
  oneLine(title ?? "").slice(0, 80) + molfile.slice(molfile.indexOf("\n"));

const NO_ATOMS = "\n  Kekulens          2D\n\n  0  0  0  0  0  0  0  0  0  0999 V2000\nM  END\n";

type Fields = readonly (readonly [string, string | number | null | undefined])[];

export function sdfRecord(
  molfile: string | undefined,
  title: Parameters<typeof titled>[1],
  fields: Fields,
): string {
  const written = fields.flatMap(([name, value]) => {
    const lines = String(value ?? "")
      .split(/[\r\n]+/)
      .filter((line) => line.trim());
    return lines.length
      ? [
          `> <${oneLine(name).replaceAll("<", "‹").replaceAll(">", "›")}>\n${lines.map(oneLine).join("\n")}\n\n`,
        ]
      : [];
  });
  return `${titled(molfile ?? NO_ATOMS, title).trimEnd()}\n${written.join("")}$$$$\n`;
}

/** `line` is where each record starts, counted from 1. */
export function readSdf(
  text: string,
): { line: number; title: string; molfile: string; fields: [string, string][] }[] {
  let next = 1;
  return text
    .replace(/\r\n?/g, "\n")
    .split(/^\$\$\$\$.*\n?/m)
    .flatMap((record) => {
      const line = next;
      next += record.split("\n").length;
      if (!record.trim()) return [];
      const end = /^M {2}END.*\n?/m.exec(record);
      const lines = record.slice(0, end ? end.index + end[0].length : undefined).split("\n");
      // Blank lines are easily added before a record, or lost with its empty title.
      const counts = lines.findIndex((found) => /V[23]000\s*$/.test(found));
      const molfile = (
        counts < 0 ? lines : [...["", "", "", ...lines.slice(0, counts)].slice(-3), ...lines.slice(counts)]
      ).join("\n");
      const fields = [
        ...record.slice(end?.index ?? 0).matchAll(/^>[^<\n]*<([^>\n]*)>.*\n((?:.*\S.*(?:\n|$))*)/gm),
      ].map(([, name, value]): [string, string] => [name, value.replace(/^ (?=[$>])/gm, "").trimEnd()]);
      return [{ line, title: molfile.split("\n", 1)[0].trim(), molfile, fields }];
    });
}
