import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { loadDictionary, nameKey, type Dictionary } from "../chem/names/dictionary";
import { loadOpsin, type Opsin } from "../chem/names/opsin";
import { plainName } from "../chem/names/printed";
import { identifiersOf, resolveName, type Resolved } from "../chem/names/resolve";
import { systematicName } from "../chem/nomenclature/name";
import { bundled } from "./home";
import { NO_VOCABULARY, type Vocabulary } from "./vocabulary";

export type Resolver = (name: string) => Promise<Resolved | undefined>;

export interface Named {
  /** Null when the rules do not cover the structure, or OPSIN does not read their name back as it. */
  name: string | null;
  commonName?: string;
  cas?: string;
  pubchemCid?: number;
}

const MOST_REMEMBERED = 20_000;
const LONGEST_TURN = 4;

export const HAS_OPSIN = existsSync(bundled("dist/opsin/opsin.mjs"));
export const NO_OPSIN =
  "This build has no OPSIN, so it knows no systematic names. Install Maven and build again.";

let loaded: ReturnType<typeof loadOpsin> | undefined;
let dictionary: Promise<Dictionary> | undefined;
let turns: Promise<unknown> = Promise.resolve();
let turnStarted = 0;

/** Loaded with the first name. Names take turns, with pauses in which an editor's keystrokes are answered. */
const opsin: Opsin = {
  parse(name, withLocants = false) {
    const parsed = turns.then(async () => {
      const parse = await (loaded ??= loadOpsin(bundled("dist/opsin/")));
      if (performance.now() - turnStarted > LONGEST_TURN)
        await setImmediate().then(() => (turnStarted = performance.now()));
      return parse(name, withLocants);
    });
    turns = parsed.catch(() => undefined);
    return parsed;
  },
};

const theDictionary = (): Promise<Dictionary> =>
  (dictionary ??= loadDictionary(bundled("models/dictionary/")));
const remembered = new Map<string, ReturnType<Resolver>>();

export function resolverFor({ names }: Vocabulary = NO_VOCABULARY): Resolver {
  const own = new Map(Object.entries(names).map(([name, smiles]) => [nameKey(plainName(name)), smiles]));

  const known = own.size ? new Map<string, ReturnType<Resolver>>() : remembered;
  return (name) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    const found =
      known.get(name) ??
      theDictionary().then((ready) =>
        resolveName(name, { dictionary: ready, own, opsin: HAS_OPSIN ? opsin : undefined }),
      );
    known.set(name, found);
    return found;
  };
}

export async function registryOf(smiles: string): Promise<Omit<Named, "name">> {
  return identifiersOf(smiles, await theDictionary());
}

export async function nameOf(smiles: string): Promise<Named> {
  return {
    name: (HAS_OPSIN && (await systematicName(smiles, opsin))) || null,
    ...(await registryOf(smiles)),
  };
}
