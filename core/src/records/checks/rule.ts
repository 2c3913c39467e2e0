import type { Resolved } from "../../chem/names/resolve";
import type { Passage } from "../../document/document";
import { locate } from "../../document/results";
import type { Span } from "../../text/types";
import type { Subject } from "../subjects";
import type { Analysed, Definition } from "../symbols";

export interface Fix extends Span {
  title: string;
  text: string;
}

/** In the source of the part that `passage` or `part` gives. */
export type Slip = Span & { message: string; fixes: Fix[] } & ({ passage: Passage } | { part: number });

export type Structure = Pick<Resolved, "smiles" | "formula" | "mass">;

/** What a rule may ask about a document. */
export interface Scope {
  parts: readonly (Analysed & { text: string; isMarkdown: boolean })[];
  passages: readonly Passage[];
  subjects: readonly Subject[];
  definitions: ReadonlyMap<string, Definition[]>;
  /** By a SMILES that is given, else by a name, else by a label's definition. */
  structureOf(compound: {
    smiles?: string;
    names: readonly string[];
    labels: readonly string[];
  }): Promise<Structure | undefined>;
  /** The SMILES that is read from a picture. */
  readImage(part: number, target: string): Promise<string | undefined>;
  /** Lets a keystroke be answered in the middle of a long document. */
  pause(): Promise<void>;
}

export interface Rule {
  name: string;
  check(scope: Scope): AsyncGenerator<Slip>;
}

/** A slip at a span of prose. With `corrected`, the fix puts that in the place of its first number. */
export function slipAt(passage: Passage, span: Span, message: string, corrected?: string): Slip {
  const number = /\d+(?:[.,]\d+)*/.exec(passage.analysis.prose.text.slice(span.start, span.end));
  const at =
    number &&
    locate(passage, { start: span.start + number.index, end: span.start + number.index + number[0].length });
  const fixes =
    at && corrected ? [{ ...at, title: `Change ${number[0]} to ${corrected}`, text: corrected }] : [];
  return { ...locate(passage, { start: span.start, end: span.end }), passage, message, fixes };
}

/** Where a number is written within a stretch of prose. */
export function spanOfNumber(passage: Passage, within: Span, value: number): Span & { decimals: number } {
  const text = passage.analysis.prose.text.slice(within.start, within.end);
  const found = [...text.matchAll(/\d+(?:[.,]\d+)?/g)].find(
    ([written]) => Number(written.replace(",", ".")) === value,
  );
  const start = within.start + (found?.index ?? 0);
  return {
    start,
    end: found ? start + found[0].length : within.end,
    decimals: found?.[0].split(/[.,]/).at(1)?.length ?? 0,
  };
}
