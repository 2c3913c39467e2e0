const LONGEST_BRACKET = 300;
/** Where the next peak of a list starts, which ends a bracket that was never closed. */
const NEXT_PEAK = /[,;] ?-?\d+\.\d+(?: ?- ?\d+\.\d+)? ?\(/y;

/** Reads a text from left to right with sticky patterns. */
export class Scanner {
  constructor(
    readonly text: string,
    public at: number,
  ) {}

  sees(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const found = this.sees(pattern);
    if (found) this.at += found[0].length;
    return found;
  }

  /** What is within the next pair of brackets, if one opens here. */
  bracket(): string | undefined {
    const start = this.at + Number(this.text[this.at] === " ");
    if (!"([{".includes(this.text[start] ?? " ")) return undefined;
    for (let at = start, depth = 0; at < Math.min(this.text.length, start + LONGEST_BRACKET); at++) {
      const character = this.text[at];
      depth += "([{".includes(character) ? 1 : ")]}".includes(character) ? -1 : 0;
      NEXT_PEAK.lastIndex = at + 1;
      const isCut = at > start + 2 && /[)H]/.test(character) && NEXT_PEAK.test(this.text);
      if (depth > 0 && !isCut) continue;
      this.at = at + 1;
      return this.text.slice(start + 1, depth ? at + 1 : at).trim();
    }
    return undefined;
  }
}

/** Reads a decimal comma, and a space after the sign. */
export const numberOf = (written: string): number => Number(written.replace(",", ".").replace(" ", ""));

/** Leaves out what is undefined or empty, so that a result holds only what was stated. */
export function stated<T extends object>(fields: T): Partial<T> {
  return Object.fromEntries(
    Object.entries(fields).filter(
      ([, value]) => value !== undefined && value !== "" && !(Array.isArray(value) && !value.length),
    ),
  ) as Partial<T>;
}
