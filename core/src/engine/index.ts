import type { ExportFormat } from "../dataset/export";
import type { Query } from "../dataset/query";
import type { DatasetRecord } from "../dataset/record";
import type { Resolved } from "../chem/names/resolve";
import type { Finding } from "./check";
import type { Engine } from "./engine";
import type { Extracted, ExtractOptions } from "./extract";
import type { Ingested, IngestOptions, Verb } from "./ingest";
import type { Named } from "./names";

export { DEVICE_CHOICES, DEVICE_NAMES, type Device, type DeviceChoice } from "../inference/device";
export type { Compound, Location, Participant, Preparation, Property, Spectrum } from "../records/types";
export type { Action, ActionType, Entity, EntityType, Material, Measure, Role, Span } from "../text/types";
export type { Peak } from "../text/values/types";
export type {
  ListedCompound,
  Panel,
  Reaction,
  RecognizedAtom,
  RecognizedBond,
  Structure,
  Warning,
  WarningType,
} from "../vision/structure";
export { createEngine, type Engine, type EngineOptions, type RecognizeOptions } from "./engine";
export type { TextFormat } from "./notes";
export { tag, type Tagged } from "./tag";
export type { Input, Outcome, Page, PageRange, PanelPage } from "./types";
export type { DatasetRecord, Extracted, Finding, Ingested, Named, Query, Resolved };

// Each is loaded when it is called, so that a program pays only for what it uses.

/** What each name, abbreviation or formula stands for. A kekulens.json in `folder` or above adds a group's own. */
export async function resolve(names: readonly string[], folder = "."): Promise<(Resolved | undefined)[]> {
  return (await import("./bulk")).inBulk(
    "resolve",
    names,
    await (await import("./vocabulary")).vocabularyFor(folder),
  );
}

/** The systematic and the common name of each SMILES. */
export async function name(structures: readonly string[]): Promise<Named[]> {
  return (await import("./bulk")).inBulk("name", structures);
}

/** One record for each compound of an article, a patent or a note. */
export async function extract(engine: Engine, path: string, options?: ExtractOptions): Promise<Extracted> {
  return (await import("./extract")).extract(engine, path, options);
}

/** The numerical slips and bad SMILES in a note or a notebook. */
export async function check(engine: Engine, path: string): Promise<Finding[]> {
  const { parse, readNotes } = await import("./notes");
  return (await import("./check")).checkParsed(engine, path, await parse(await readNotes(path)));
}

/** Reads files into a dataset, which is made if there is none. */
export async function addToDataset(
  engine: Engine,
  dataset: string,
  verb: Verb,
  files: readonly string[],
  options?: IngestOptions,
): Promise<Ingested> {
  const store = await (await import("./datasets")).openStore(dataset);
  return (await import("./ingest")).ingest(
    engine,
    store,
    files.map((file) => ({ file, verb })),
    options,
  );
}

/** The records that match; by default, all that are neither rejected nor merged. */
export async function readDataset(dataset: string, query: Query = {}): Promise<DatasetRecord[]> {
  const [{ openStore, selectRows }, { recordOf }] = await Promise.all([
    import("./datasets"),
    import("../dataset/row"),
  ]);
  const store = await openStore(dataset, { mustExist: true });
  return (await selectRows(store, store.contents.rows.values(), query)).map(recordOf);
}

export async function exportRecords(
  records: readonly DatasetRecord[],
  format: ExportFormat,
): Promise<Uint8Array> {
  return (await import("./datasets")).exportedBytes(records, format);
}
