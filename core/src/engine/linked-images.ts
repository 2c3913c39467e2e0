import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Structure } from "../vision/structure";
import type { Engine } from "./engine";
import { isWithinRoot } from "./root";

const MOST_REMEMBERED = 500;
const remembered = new Map<string, Promise<Structure[]>>();

/** The structures in a picture that a document links to. One that is missing or damaged has none. */
export async function readLinkedImage(
  engine: Engine,
  document: string,
  target: string,
): Promise<Structure[]> {
  if (target.startsWith("data:"))
    return read(engine, target, Buffer.from(target.slice(target.indexOf(",") + 1), "base64"));
  const path = resolve(
    dirname(document),
    target.replace(/(?:%[\dA-F]{2})+/gi, (escape) =>
      Buffer.from(escape.replaceAll("%", ""), "hex").toString(),
    ),
  );
  const stats = (await isWithinRoot(path)) ? await stat(path).catch(() => undefined) : undefined;
  return stats?.isFile() ? read(engine, `${path} ${stats.mtimeMs}`, path) : [];
}

function read(engine: Engine, key: string, input: string | Uint8Array): Promise<Structure[]> {
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const found =
    remembered.get(key) ??
    engine.recognize(input, { pages: [[1, 1]] }).then(
      ([page]) => page.structures,
      () => [],
    );
  remembered.set(key, found);
  return found;
}

const SURE = 0.9;

/** A picture defines a label only when it surely shows one compound. */
export async function smilesOfLinkedImage(
  engine: Engine,
  document: string,
  target: string,
): Promise<string | undefined> {
  const structures = await readLinkedImage(engine, document, target);
  return (structures.length === 1 && structures[0].confidence >= SURE && structures[0].smiles) || undefined;
}
