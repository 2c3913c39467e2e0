import type { Resolved } from "../chem/names/resolve";
import { canonicalSmiles } from "../chem/sketch";
import { SMILES_ATOM } from "../chem/identifiers";
import type { Location } from "../document/article";
import type { Passage } from "../document/document";
import { locate } from "../document/results";
import type { Span } from "../text/types";
import type { PropertyKind } from "../text/values/kinds";
import { CompoundIndex } from "./compound-index";
import { LABEL } from "./labels";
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
  resolve: (name: string) => Promise<Resolved | undefined>;
}

const LARGEST_SUBSTITUENT = 7;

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
              isPassing: true,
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
  // Those with a section of their own come first, since they say best what a label stands for.
  const subjects: Subject[] = [
    ...findSubjects(passages, kinds),
    ...findTables(passages).flatMap((table) => subjectsInTable(table, kinds)),
    ...mentioned,
  ].sort((a, b) => Number(!!a.isPassing) - Number(!!b.isPassing));
  const index = new CompoundIndex();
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
    // Beside a label in passing, a name that is no structure is a class, and a small one a substituent: "fluorine (11)".
    const isWhole = (compound.smiles?.match(SMILES_ATOM)?.length ?? 0) > LARGEST_SUBSTITUENT;
    if (
      subject.isPassing &&
      !isWhole &&
      !subject.smiles &&
      compound.labels.some((label) => /^\d/.test(label))
    )
      Object.assign(compound, { names: [], smiles: null, warnings: [] });
    index.add(compound, !!subject.isPassing);
  }
  for (const { smiles, caption } of written)
    index.find(caption ?? "")?.forEach((compound) => (compound.smiles ??= canonicalSmiles(smiles)));
  for (const { label, ...drawing } of drawings) index.addDrawing(label, drawing);

  const compounds = index.compounds.filter(
    ({ labels, properties, spectra, preparation, drawing, smiles }) =>
      properties.length + spectra.length > 0 ||
      !!drawing ||
      (!!preparation && (!!smiles || labels.length > 0)) ||
      (!!smiles &&
        labels.some((label) => /\d/.test(label) && LABEL.test(label) && !/^[A-Z][a-z]?\d$/.test(label))),
  );
  for (const participant of compounds.flatMap(({ preparation }) => preparation?.participants ?? [])) {
    const smiles =
      participant.smiles ??
      (await resolve(participant.name))?.smiles ??
      index.find(participant.label ?? participant.name)?.at(0)?.smiles;
    if (smiles) participant.smiles = smiles;
  }
  return compounds.sort(
    (a, b) =>
      (a.page ?? a.cell ?? 0) - (b.page ?? b.cell ?? 0) ||
      (a.start ?? a.paragraph ?? 0) - (b.start ?? b.paragraph ?? 0),
  );
}
