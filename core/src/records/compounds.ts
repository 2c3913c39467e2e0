import { nameKey } from "../chem/names/dictionary";
import type { Resolved } from "../chem/names/resolve";
import { canonicalSmiles } from "../chem/sketch";
import { inchiKeyOf } from "../chem/identifiers";
import type { Location } from "../document/article";
import type { Passage } from "../document/document";
import { locate } from "../document/results";
import type { Span } from "../text/types";
import type { PropertyKind } from "../text/values/kinds";
import { factsOf } from "./facts";
import { generalConditions } from "./general";
import { findTables } from "./grid";
import { appearanceOf, preparationReader } from "./preparations";
import { findSubjects, type In, type Subject } from "./subjects";
import { subjectsInTable } from "./tables";
import type { Compound } from "./types";

export interface Drawn extends NonNullable<Compound["drawing"]> {
  label: string | null;
}

export interface Extraction {
  /** The passages of each part of the document, and the way from its offsets to the file. */
  parts: { passages: Passage[]; locate(span: Span): Location }[];
  drawings: readonly Drawn[];
  kinds: readonly PropertyKind[];
  resolve(name: string): Promise<Resolved | undefined>;
}

/** One record for each compound that has a value, a preparation or a drawing, or both a name and a label. */
export async function findCompounds({ parts, drawings, kinds, resolve }: Extraction): Promise<Compound[]> {
  const passages = parts.flatMap((part) => part.passages);
  const partOf = new Map(parts.flatMap((part) => part.passages.map((passage) => [passage, part])));
  const place = ({ passage, start, end }: In<Span>): Location =>
    partOf.get(passage)?.locate(locate(passage, { start, end })) ?? {};
  const [general, preparationOf] = [generalConditions(passages), preparationReader(passages)];
  const located = <T extends In<Span> & { type: string }>({ passage, start, end, ...value }: T) => ({
    ...general(value.type),
    ...value,
    ...place({ passage, start, end }),
  });

  const mentioned = passages.flatMap((passage) =>
    factsOf(passage.analysis, kinds).references.flatMap(({ name, labels, smiles, start, end }): Subject[] =>
      name && labels.length && passage.kind !== "cell"
        ? [
            {
              names: [name],
              labels,
              smiles,
              introduced: { passage, start, end },
              stretches: [],
              properties: [],
              spectra: [],
            },
          ]
        : [],
    ),
  );
  const written = parts.flatMap((part) =>
    [...new Set(part.passages.map(({ block }) => block))].flatMap(({ start, content }) =>
      content.smiles.map((found) => ({ ...found, start: start + found.start })),
    ),
  );
  const subjects: Subject[] = [
    ...findSubjects(passages, kinds),
    ...findTables(passages).flatMap((table) => subjectsInTable(table, kinds)),
    ...mentioned,
  ];
  const [index, isMentioned] = [new Index(), new Set(mentioned)];
  for (const subject of subjects) {
    const structures = await Promise.all(subject.names.map(resolve));
    const resolved = structures.find((found) => found?.smiles);
    const { at, ...preparation } = preparationOf(subject) ?? {};
    const compound: Compound = {
      names: subject.names,
      labels: subject.labels,
      smiles: (subject.smiles && canonicalSmiles(subject.smiles)) || (resolved?.smiles ?? null),
      properties: subject.properties.map(located),
      spectra: subject.spectra.map(located),
      ...appearanceOf(subject),
      ...(at && { preparation: { participants: [], steps: [], ...preparation, ...place(at) } }),
      warnings: resolved?.warnings.map(({ message }) => message) ?? [],
      ...place(subject.introduced),
    };
    // A name that is only mentioned with a label, and is no structure, is usually a class: "the amide 4".
    const isMention = isMentioned.has(subject);
    if (!isMention || compound.smiles) index.add(compound, isMention);
  }
  for (const { smiles, caption } of written)
    index.find(caption ?? "")?.forEach((compound) => (compound.smiles ??= canonicalSmiles(smiles)));
  for (const { label, ...drawing } of drawings) index.addDrawing(label, drawing);

  const compounds = index.compounds.filter(
    ({ names, labels, properties, spectra, preparation, drawing, smiles }) =>
      properties.length + spectra.length > 0 ||
      !!drawing ||
      (!!preparation && names.length + labels.length > 0) ||
      (!!smiles && labels.length > 0),
  );
  for (const participant of compounds.flatMap(({ preparation }) => preparation?.participants ?? [])) {
    const smiles =
      participant.smiles ??
      (await resolve(participant.name))?.smiles ??
      index.find(participant.label ?? participant.name)?.at(0)?.smiles;
    if (smiles) participant.smiles = smiles;
  }
  return compounds;
}

const skeletonOf = (smiles: string | null): string | undefined =>
  (smiles && inchiKeyOf(smiles)?.slice(0, 14)) || undefined;

/** Joins what different places say of one compound, by its labels and names. */
class Index {
  readonly compounds: Compound[] = [];
  private readonly byKey = new Map<string, Compound[]>();

  find(labelOrName: string): Compound[] | undefined {
    return this.byKey.get(`label ${labelOrName}`) ?? this.byKey.get(`name ${nameKey(labelOrName)}`);
  }

  add(compound: Compound, isMention: boolean): void {
    const agrees = (other: Compound): boolean =>
      !other.smiles ||
      !compound.smiles ||
      other.smiles === compound.smiles ||
      skeletonOf(other.smiles) === skeletonOf(compound.smiles);
    const number = ({ labels }: Compound): string | undefined => labels.find((label) => /^\d/.test(label));
    const byLabel = compound.labels.flatMap((label) => this.byKey.get(`label ${label}`) ?? []);
    const byName = compound.names
      .flatMap((name) => this.byKey.get(`name ${nameKey(name)}`) ?? [])
      .filter((other) => !number(other) || !number(compound));
    // A label that two structures claim, as in the examples of a patent, says nothing of which is meant.
    const candidates = [...new Set([...byLabel, ...byName])].filter(agrees);
    const known = candidates.length === 1 || compound.smiles || byName.length ? candidates.at(0) : undefined;
    if (isMention && !known && byLabel.length) return;
    if (known) {
      const { names, labels, properties, spectra, warnings, ...rest } = compound;
      known.names.push(
        ...names.filter((name) => !known.names.some((other) => nameKey(other) === nameKey(name))),
      );
      known.labels = [...new Set([...known.labels, ...labels])];
      known.properties.push(...properties);
      known.spectra.push(...spectra);
      if (!known.smiles) [known.smiles, known.warnings] = [rest.smiles, warnings];
      // The place of its own section is a better source than that of a passing mention.
      Object.assign(
        known,
        rest.preparation && !known.preparation ? { ...rest, smiles: known.smiles } : { ...rest, ...known },
      );
    } else this.compounds.push(compound);
    const target = known ?? compound;
    for (const key of [
      ...target.labels.map((label) => `label ${label}`),
      ...target.names.map((name) => `name ${nameKey(name)}`),
    ])
      this.byKey.set(key, [...new Set([...(this.byKey.get(key) ?? []), target])]);
  }

  addDrawing(label: string | null, drawing: NonNullable<Compound["drawing"]>): void {
    const isGeneric = !drawing.smiles || drawing.smiles.includes("*");
    const named = label ? (this.find(label) ?? this.find(`Example ${label}`)) : undefined;
    const same = isGeneric ? undefined : this.compounds.find(({ smiles }) => smiles === drawing.smiles);
    const compound = same ?? (named?.length === 1 ? named[0] : undefined);
    if (isGeneric || (!compound && !label)) return;
    if (!compound) {
      const isName = /[a-z]{4}/.test(label ?? "");
      const words = label ? [label] : [];
      const { page, box } = drawing;
      return this.add(
        {
          names: isName ? words : [],
          labels: isName ? [] : words,
          smiles: drawing.smiles,
          properties: [],
          spectra: [],
          drawing,
          warnings: [],
          page,
          box,
        },
        false,
      );
    }
    if (compound.drawing && (compound.drawing.smiles === compound.smiles || !same)) return;
    compound.drawing = drawing;
    compound.smiles ??= drawing.smiles;
    if (skeletonOf(compound.smiles) !== skeletonOf(drawing.smiles))
      compound.warnings.push(
        `The drawing labelled ${label} was read as another structure, ${drawing.smiles}.`,
      );
  }
}
