import { smilesOfLinkedImage } from "../engine/linked-images";
import { resolverFor, type Resolver } from "../engine/names";
import { vocabularyFor } from "../engine/vocabulary";
import { checkDocument, scopeOf, type Checked } from "../records/checks/check";
import { folderOf, pathOf } from "./addresses";
import type { Analysed, Workspace } from "./workspace";

// All that needs RDKit comes through this file, which is loaded only when a document first does.
export { canonicalSmiles, molfileOfSmiles, smilesOfSketch } from "../chem/sketch";
export { displayFormula, parseFormula } from "../chem/formula";
export { describeMolfile, drawSmiles, summariseSmiles } from "../engine/drawing";
export { nameOf, registryOf } from "../engine/names";
export { checkDocument, scopeOf };

const FRESH_MILLISECONDS = 2000;
const resolvers = new Map<string, { readAt: number; json: string; resolve: Resolver }>();

/** With the names of the nearest kekulens.json, which is looked at again every few seconds. */
export async function resolverAt(uri: string): Promise<Resolver> {
  const folder = folderOf(uri);
  const known = resolvers.get(folder);
  if (known && Date.now() - known.readAt < FRESH_MILLISECONDS) return known.resolve;
  const vocabulary = await vocabularyFor(folder);
  const json = JSON.stringify(vocabulary);
  const resolve = known?.json === json ? known.resolve : resolverFor(vocabulary);
  resolvers.set(folder, { readAt: Date.now(), json, resolve });
  return resolve;
}

export async function checkedOf(workspace: Workspace, uri: string, parts: Analysed[]): Promise<Checked> {
  return {
    parts,
    resolve: await resolverAt(uri),
    readImage: (_, target) => smilesOfLinkedImage(workspace.engine, pathOf(uri) ?? ".", target),
  };
}
