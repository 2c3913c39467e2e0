import type { Block } from "../document/blocks";
import type { Passage } from "../document/document";
import { locate } from "../document/results";
import type { Analysis } from "../text/analyse";
import { overlaps } from "../text/corrections";
import type { Span } from "../text/types";
import { factsOf } from "./facts";
import { LABEL } from "./labels";

/** A file, or one cell of a notebook. */
export interface Analysed {
  blocks: readonly Block[];
  passages: readonly Passage[];
}

/** In the source of one part of a document. */
export interface Site extends Span {
  part: number;
}

/** The span is the label's own. It has a name, a SMILES, or the address of a picture. */
export interface Definition extends Site {
  label: string;
  name?: string;
  smiles?: string;
  image?: string;
}

const WORD = /(?<![\w'-]|\d[.,:/])[A-Za-z\d]{1,14}(?:-[A-Za-z\d]{1,8}){0,3}'*(?![\w%]|[.,:/]\d)/g;
const NUMBERED_THING =
  /\b(?:Fig(?:ure|\.)?|Scheme|Table|[Ss]tep|[Ee]ntry|[Ss]ection|[Ee]q\.?|[Rr]ef\.?|pH|[Pp]age|(?:ratio|total|yield|pH|factor) of)s? $/;
const BEFORE_NUMBER = /(?:^|\. |\b(?:of|from|to|with|and|for|gave|give|afford(?:ed)?|[Cc]ompounds?) )$/;
const AFTER_NUMBER =
  /^(?: (?:was|were|is|with|in|as|gave|and \d+[a-z]? (?:was|were))\b| \(\d[\d.]* ?(?:m?g|mmol))/;

const firstWord = (caption = ""): string | undefined =>
  [/^\W{0,2}([\w'-]+)/.exec(caption)?.[1] ?? "", /\(([\w'-]+)\)/.exec(caption)?.[1] ?? ""].find(isLabel);
/** In a caption, "DMF" or "A" is a name and not a label. */
const isLabel = (text: string): boolean => LABEL.test(text) && /\d|^[IVX]+[a-z]?$/.test(text);

// An editor asks after each keystroke, and all paragraphs but one are unchanged.
const namedIn = new WeakMap<Analysis, Omit<Definition, "part">[]>();

function definedByName(analysis: Analysis): Omit<Definition, "part">[] {
  const { references, introductions } = factsOf(analysis);
  const titles = introductions.filter(({ kind, name }) => kind === "title" && name);
  const found = [
    ...titles,
    ...references.filter((reference) => !titles.some((title) => overlaps(title, reference))),
  ].flatMap(({ start, end, name, smiles, labels }) =>
    labels.filter(isLabel).flatMap((label) => {
      const from = analysis.prose.text.startsWith(name ?? "", start) ? start + (name?.length ?? 0) : start;
      const at = analysis.prose.text.indexOf(label, from);
      return (name ?? smiles) && at >= 0 && at < end + 20
        ? [{ label, name, smiles, start: at, end: at + label.length }]
        : [];
    }),
  );
  namedIn.set(analysis, found);
  return found;
}

/** Labels beside a SMILES, in a fence, a table's row or a sentence, and in the caption of a picture. */
function definedByStructure({ blocks, passages }: Analysed, text: string): Omit<Definition, "part">[] {
  return blocks.flatMap((block, index) => {
    const at = (label: string | undefined, from: number): Span & { label: string } => {
      const start = text.indexOf(label ?? "", from);
      return { label: label ?? "", start, end: start + (label?.length ?? 0) };
    };
    const drawn = block.content.images.map(({ caption, start, target }) => ({
      ...at(firstWord(caption), block.start + start),
      image: target,
    }));
    const written = block.content.smiles.map(({ smiles, caption, start, end }) => {
      if (caption !== undefined) return { ...at(firstWord(caption), block.start + end), smiles };
      const first =
        block.cell &&
        blocks
          .slice(Math.max(0, index - block.cell.column), index)
          .find(({ cell }) => cell?.row === block.cell?.row);
      const row = first && passages.find((passage) => passage.block === first)?.analysis.prose.text.trim();
      if (first) return { ...at(isLabel(row ?? "") ? row : undefined, first.start), smiles };
      const from = Math.max(block.start, block.start + start - 40);
      const before =
        /(?:\*\*([\w'-]+)\*\*|[Cc]ompound ([\w'-]+)|^([\w'-]+)(?= ?[:=]))\)?(?: is| =|[:,])? \(?(?:SMILES:? )?`?$/.exec(
          text.slice(from, block.start + start),
        );
      const after = /^`? \(?\*\*([\w'-]+)\*\*|^`? \(([\w'-]+)\)/.exec(
        text.slice(block.start + end, block.start + end + 24),
      );
      const label = (before ?? after)?.slice(1).join("");
      return {
        ...at(isLabel(label ?? "") ? label : undefined, before ? from + before.index : block.start + end),
        smiles,
      };
    });
    return [...drawn, ...written].filter(({ label }) => label);
  });
}

/** The definitions of each label, in the document's order. */
export function findDefinitions(parts: readonly (Analysed & { text: string })[]): Map<string, Definition[]> {
  const definitions = new Map<string, Definition[]>();
  for (const [part, analysed] of parts.entries()) {
    const named = analysed.passages.flatMap((passage) =>
      (namedIn.get(passage.analysis) ?? definedByName(passage.analysis)).map((found) =>
        locate(passage, found),
      ),
    );
    for (const found of [...named, ...definedByStructure(analysed, analysed.text)].sort(
      (a, b) => a.start - b.start,
    ))
      if (!definitions.get(found.label)?.push({ ...found, part }))
        definitions.set(found.label, [{ ...found, part }]);
  }
  return definitions;
}

/** Where a paragraph uses any of the labels. A bare number counts only where it can be nothing else. */
export function usesIn(
  passage: Passage,
  isDefined: (label: string) => boolean,
): (Span & { label: string })[] {
  const { prose, entities } = passage.analysis;
  return [...prose.text.matchAll(WORD)].flatMap(({ 0: label, index: start }) => {
    if (!isDefined(label)) return [];
    const span = { start, end: start + label.length };
    const before = prose.text.slice(Math.max(0, start - 20), start);
    const { spectra, references, introductions, properties } = factsOf(passage.analysis);
    const isMarked = prose.bold.some((bold) => bold.start === start && bold.end === span.end);
    const isReference = [...references, ...introductions].some(
      (found) =>
        found.labels.includes(label) &&
        found.start <= start &&
        start < found.end + 3 &&
        !/^[-,]\w/.test(prose.text.slice(span.end, span.end + 2)) &&
        prose.text.slice(0, span.end).endsWith(label),
    );
    const isTaken = [...spectra, ...properties, ...entities.filter(({ type }) => type !== "label")].some(
      (other) => overlaps(other, span),
    );
    const isRowName = passage.block.cell?.column === 0 && prose.text.trim() === label;
    const isPlain =
      !/^\d+$|^[IVX]$/.test(label) ||
      isRowName ||
      (BEFORE_NUMBER.test(before) && AFTER_NUMBER.test(prose.text.slice(span.end, span.end + 24)));
    return isMarked || (!isTaken && !NUMBERED_THING.test(before) && (isReference || isPlain))
      ? [{ ...locate(passage, span), label }]
      : [];
  });
}

/** Every place where the label stands, its definitions included. */
export function findUses(
  parts: readonly Analysed[],
  label: string,
  definitions: readonly Definition[],
): Site[] {
  const used = parts.flatMap(({ passages }, part) =>
    passages.flatMap((passage) =>
      passage.analysis.prose.text.includes(label)
        ? usesIn(passage, (word) => word === label).map(({ start, end }) => ({ part, start, end }))
        : [],
    ),
  );
  const unseen = definitions.filter(
    (found) => !used.some(({ part, start }) => part === found.part && start === found.start),
  );
  return [...used, ...unseen].sort((a, b) => a.part - b.part || a.start - b.start);
}
