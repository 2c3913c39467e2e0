import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";

export interface NameWarning {
  type: "stereo-ignored" | "ambiguous" | "repaired";
  message: string;
}

export interface ParsedName {
  smiles: string;
  warnings: NameWarning[];
}

export interface Opsin {
  /** With locants, the SMILES is CXSMILES that gives each atom's. */
  parse(name: string, withLocants?: boolean): Promise<ParsedName | undefined>;
}

/** The exports of core/opsin. */
interface Compiled {
  load(resources: { tags(file: string): string; automaton(name: string): Int32Array }): void;
  parse(name: string, withLocants: boolean): string[];
}

/** Loads OPSIN into this thread, from the folder that the build made. */
export async function loadOpsin(
  folder: URL,
): Promise<(name: string, withLocants: boolean) => ParsedName | undefined> {
  const unpacked = async (file: string): Promise<Buffer> => gunzipSync(await readFile(new URL(file, folder)));
  const compiled = (await import(new URL("opsin.mjs", folder).href)) as Compiled;
  const index = JSON.parse((await unpacked("index.json.gz")).toString()) as {
    tags: Record<string, string>;
    automata: Record<string, [number, number]>;
  };
  const tables = new Int32Array(Uint8Array.from(await unpacked("automata.bin.gz")).buffer);
  compiled.load({
    tags: (file) => index.tags[file],
    automaton: (name) => tables.subarray(...index.automata[name]),
  });

  return (name, withLocants) => {
    const [smiles, ...notes] = compiled.parse(name, withLocants);
    const warnings = new Map<string, NameWarning>();
    for (let at = 0; at < notes.length; at += 2) {
      const term = /<stereoChemistry[^>]*>([^<]+)</.exec(notes[at + 1])?.[1];
      const warning: NameWarning =
        notes[at] === "STEREOCHEMISTRY_IGNORED"
          ? {
              type: "stereo-ignored",
              message: term
                ? `The stereodescriptor "${term}" was ignored.`
                : `Stereochemistry was ignored: ${notes[at + 1]}.`,
            }
          : { type: "ambiguous", message: `The name is ambiguous: ${notes[at + 1]}.` };
      warnings.set(warning.message, warning);
    }
    return smiles ? { smiles, warnings: [...warnings.values()] } : undefined;
  };
}
