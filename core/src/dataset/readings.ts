import { inchiKeyOf } from "../chem/identifiers";
import type { Compound } from "../records/types";
import { doubtsOf, type Structure } from "../vision/structure";
import { idFrom } from "./format";
import type { DatasetRecord, RecordSource } from "./record";

/** A record for the drawing, then one for each compound that its legend lists. */
export function recordsOfStructure(
  structure: Structure,
  source: RecordSource,
  model: string,
): DatasetRecord[] {
  const { box, smiles, inchiKey, label, confidence, molfile, atoms, warnings, compounds } = structure;
  const shared = {
    status: "new",
    confidence,
    origin: "recognize",
    source: { ...source, box },
    model,
  } as const;
  const positions = atoms.flatMap(({ x, y }) => [x, y]);
  const reading = {
    smiles,
    label,
    box,
    warnings: warnings.map(({ message }) => message),
    doubtful: doubtsOf(structure),
    positions,
    molfile,
  };
  return [
    { id: idFrom(source.path, source.page, box), label, smiles, inchiKey, ...shared, reading },
    ...compounds.map((listed) => {
      const written = `${listed.label}: ${Object.entries(listed.substituents)
        .map((pair) => pair.join(" = "))
        .join(", ")}`;
      const own = { label: listed.label, smiles: listed.smiles };
      return {
        id: idFrom(source.path, source.page, box, listed.label),
        ...own,
        inchiKey: listed.inchiKey,
        ...shared,
        reading: { ...own, box, written, molfile: listed.molfile ?? undefined },
      };
    }),
  ];
}

export function recordOfCompound(compound: Compound, source: RecordSource, model: string): DatasetRecord {
  const {
    names,
    labels,
    smiles,
    properties,
    spectra,
    state,
    colour,
    preparation,
    drawing,
    warnings,
    ...location
  } = compound;
  const label = labels.at(0) ?? null;
  const isDrawn = !!smiles && drawing?.smiles === smiles;
  return {
    id: idFrom(source.path, label, names.at(0), label ?? names.at(0) ?? location),
    status: "new",
    label,
    smiles,
    inchiKey: smiles && inchiKeyOf(smiles),
    name: names.at(0),
    confidence: isDrawn ? drawing.confidence : undefined,
    origin: "extract",
    source: { ...source, ...(drawing?.page ? { page: drawing.page, box: drawing.box } : location) },
    model,
    reading: {
      smiles,
      label,
      names,
      warnings,
      state,
      colour,
      preparation,
      properties,
      spectra,
      molfile: (isDrawn && drawing.molfile) || undefined,
    },
  };
}
