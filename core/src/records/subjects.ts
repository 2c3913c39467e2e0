import type { Passage } from "../document/document";
import { isProcedure } from "../document/results";
import { useOf } from "../text/entities/substances";
import type { Span } from "../text/types";
import { isActivity, type PropertyKind } from "../text/values/kinds";
import type { FoundProperty, FoundSpectrum } from "../text/values/types";
import { factsOf } from "./facts";
import type { Introduction } from "./introductions";
import type { Reference } from "./references";

export type In<T> = T & { passage: Passage };

/** One stretch of a document that is about one compound. With no name and no label, nobody knows which. */
export interface Subject {
  names: string[];
  labels: string[];
  /** One that is written out, or that a person gave it. */
  smiles?: string;
  introduced: In<Span>;
  /** It is only spoken of, so that its name may be a part's: "the morpholine (24)". */
  isPassing?: boolean;
  /** It is first met as what a step gives, and not in a title. */
  isProduct?: boolean;
  /** The prose that tells of it, paragraph by paragraph. */
  stretches: In<Span>[];
  properties: In<FoundProperty>[];
  spectra: In<FoundSpectrum>[];
}

const bare = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

function subjectOf(passage: Passage, { start, end, name, labels, smiles }: Reference): Subject {
  return {
    smiles,
    names: name ? [name] : [],
    labels: [...labels],
    introduced: { passage, start, end },
    stretches: [],
    properties: [],
    spectra: [],
  };
}

const placeOf = (item: Span & { from?: number }): number => item.from ?? item.start;
const hasData = ({ properties, spectra }: Subject): boolean => properties.length + spectra.length > 0;
const numbers = (labels: readonly string[]): string[] => labels.filter((label) => /^\d/.test(label));

/** A product that goes into another step is an intermediate, and what comes of that step is not it. */
const hasReactedSince = ({ introduced, isProduct }: Subject, passage: Passage, until: number): boolean =>
  !!isProduct &&
  introduced.passage === passage &&
  passage.analysis.sentences.some(({ actions }) =>
    actions.some(
      ({ type, trigger }) =>
        /^(?:Add|Stir|Heat|Synthesize)$/.test(type) && trigger.start > introduced.end && trigger.end < until,
    ),
  );

/** Whether words further on are still about the same compound. */
function isSame(subject: Subject, { kind, name, labels, start }: Introduction, passage: Passage): boolean {
  const isOwnParagraph = subject.introduced.passage === passage;
  if (
    labels.some((label) => subject.labels.includes(label)) ||
    (name && subject.names.some((known) => bare(known) === bare(name)))
  )
    return true;
  if (numbers(labels).length && numbers(subject.labels).length) return false;
  // A product that is only described is the one in the title, unless that already has its spectra.
  if (kind === "product" && !name)
    return (!subject.spectra.length || !labels.length) && !hasReactedSince(subject, passage, start);
  if (!subject.names.length || !name)
    return (
      !hasData(subject) &&
      (kind === "product" || !subject.stretches.some(({ passage }) => isProcedure(passage)) || isOwnParagraph)
    );
  return false;
}

function absorb(subject: Subject, { name, labels, smiles }: Reference): void {
  subject.smiles ??= smiles;
  if (name && !subject.names.some((known) => bare(known) === bare(name))) subject.names.push(name);
  subject.labels = [...new Set([...subject.labels, ...labels])];
}

/** In a discussion, a value belongs to the compound just before its bracket, or to the only one in its sentence. */
function ownerInSentence(
  text: string,
  references: readonly Reference[],
  value: Span & { type: string },
  fellows: readonly Span[],
): Reference | undefined {
  const start = Math.max(
    0,
    text.slice(0, value.start).search(/(?<![A-Z]|\b(?:ca|vs|Fig|m\.p))\. (?=[A-Z])(?!.*(?<![A-Z])\. [A-Z])/),
  );
  const end = value.end + text.slice(value.end).search(/(?<![A-Z])\. [A-Z]|$/);
  const depthAt = (at: number): number =>
    text.slice(start, at).split("(").length - text.slice(start, at).split(")").length;
  const candidates = references.filter(
    (found) =>
      found.start >= start &&
      found.end <= end &&
      (value.type !== "yield" || found.labels.some((label) => /\d/.test(label))) &&
      !(found.name && useOf(found.name) && /\b(?:in|from|with) $|\($/.test(text.slice(0, found.start))),
  );
  const adjacent = candidates.findLast(
    (found) =>
      /^(?: ?[(:,]| with an?) ?[^()]{0,32}$/.test(text.slice(found.end, value.start)) &&
      found.end <= value.start,
  );
  const following = candidates.find(
    (found) => /^ for (?:compound )?$/.test(text.slice(value.end, found.start)) && found.start > value.end,
  );
  const main = candidates.filter((found) => depthAt(found.start) <= 0);
  const listed = fellows.filter((other) => other.start >= start && other.end <= end);
  if (/\brespectively\b/.test(text.slice(value.end, end)) && main.length > 1)
    return main.length === listed.length ? main[listed.indexOf(value)] : undefined;
  const isOnly =
    main.length === 1 &&
    main[0].end <= value.start &&
    depthAt(value.start) <= 1 &&
    !/\b(?:than|compared (?:to|with)|unlike|versus|vs\.?|from|using|with|of the|to|in|by) (?:that of |compound )?$/.test(
      text.slice(start, main[0].start),
    );
  const isAboutAnother = /\b(?:analogu?e?s?|derivatives?|compounds|series|extracts?|fractions?)\b/.test(
    text.slice(start, value.start),
  );
  return (
    following ??
    (adjacent &&
    (main.length > 1 || !isAboutAnother) &&
    !/(?:,|and) $/.test(text.slice(start, adjacent.start).replace(/\), (?:and )?$|\) and $/, ""))
      ? adjacent
      : isOnly && !isAboutAnother
        ? main[0]
        : undefined)
  );
}

/** Gives each value in the prose to a compound. Tables are left to tables.ts. */
export function findSubjects(passages: readonly Passage[], kinds?: readonly PropertyKind[]): Subject[] {
  const subjects: Subject[] = [];
  /** The compound of the heading, and the one that the text has come to. */
  let titled: Subject | undefined;
  let current: Subject | undefined;
  let isUnderHeading = false;
  for (const passage of passages) {
    if (passage.kind === "cell" || passage.kind === "footnote") continue;
    const { text } = passage.analysis.prose;
    const { introductions, references, properties, spectra } = factsOf(passage.analysis, kinds);
    const add = (reference: Reference): Subject => subjects[subjects.push(subjectOf(passage, reference)) - 1];
    const isHeading = passage.kind === "heading" || passage.kind === "title";
    const opensWithTitle =
      introductions.at(0)?.kind === "title" && !/[a-z]{2}\. /.test(text.slice(0, introductions[0].start));
    // Experimental text lists its values; a discussion puts them in sentences.
    const isExperimental =
      passage.kind !== "caption" &&
      (isProcedure(passage) ||
        spectra.length > 0 ||
        isHeading ||
        (text.length < 400 && !/\b(?:had|has|showed|exhibit\w*|display\w*|than|were|is|are)\b/.test(text)) ||
        (opensWithTitle && /^[.:]/.test(text.slice(introductions[0].end))));
    const followsHeading = isUnderHeading;
    isUnderHeading = isHeading;
    if (isHeading && !(followsHeading && current && !current.names.length)) titled = current = undefined;
    else if (
      !isHeading &&
      !passage.continues &&
      current &&
      hasData(current) &&
      isProcedure(passage) &&
      passage.analysis.sentences.some(({ mentions }) =>
        mentions.some(({ material }) => material.role === "reactant"),
      )
    )
      current = titled && !hasData(titled) ? titled : undefined;

    const values = [...properties, ...spectra].sort((a, b) => a.start - b.start);
    let from = 0;
    for (const item of [...(isExperimental ? introductions : []), ...values].sort(
      (a, b) => placeOf(a) - placeOf(b),
    )) {
      if ("kind" in item) {
        const isOwnParagraph = current?.introduced.passage === passage;
        const known: Subject | undefined =
          [current, titled].find((subject) => item.labels.some((label) => subject?.labels.includes(label))) ??
          [current, titled].find((subject) => subject && isSame(subject, item, passage));
        // An intermediate on the way to the title's compound has nothing measured after it, and its name is dropped.
        const nextStart = introductions.find(({ start }) => start > item.start)?.start ?? Infinity;
        const isLast = nextStart === Infinity;
        const isTitleRespelt =
          item.kind === "product" &&
          titled === current &&
          !!current?.names.length &&
          !hasData(current) &&
          isLast &&
          (isOwnParagraph || followsHeading) &&
          !(numbers(item.labels).length && numbers(current.labels).length) &&
          spectra.length > 0;
        const previous: Subject | undefined = current;
        if (known) absorb((current = known), item);
        else if (isTitleRespelt && current) absorb(current, item);
        else current = Object.assign(add(item), { isProduct: item.kind === "product" });
        if (item.kind === "title") {
          if (previous && previous !== current && item.start > from)
            previous.stretches.push({ passage, start: from, end: item.start });
          if (previous !== current) from = item.start;
          titled = current;
        }
        continue;
      }
      const isListed =
        isExperimental && !(isActivity(item.type) && !spectra.length && !opensWithTitle && !titled);
      const reference =
        isListed && (current || isProcedure(passage))
          ? undefined
          : ownerInSentence(
              text,
              references,
              item,
              values.filter(({ type }) => type === item.type),
            );
      const unattached = (): Subject =>
        subjects.findLast(
          (subject) =>
            subject.introduced.passage === passage && !subject.names.length && !subject.labels.length,
        ) ?? add({ ...item, labels: [] });
      const owner = reference
        ? Object.assign(add(reference), { isPassing: true })
        : isListed
          ? (current ??= unattached())
          : unattached();
      if (isListed && !current && reference && !isProcedure(passage)) current = owner;
      if ("peaks" in item) owner.spectra.push({ ...item, passage });
      else owner.properties.push({ ...item, passage });
    }
    if (isExperimental) current?.stretches.push({ passage, start: from, end: text.length });
    else if (passage.kind !== "caption" && current && hasData(current)) titled = current = undefined;
  }
  return subjects;
}
