/** The rows of a vocabulary file: tab-separated, with # before a comment. */
export function rowsOf(table: string): string[][] {
  return table
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith("#"))
    .map((line) => line.split("\t"));
}
