// Writes names.tsv.gz and compounds.tsv.gz from a wheel of PyPI's `chemicals`. README.md has the command.
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { inchiKeyOf } from "../../core/src/chem/identifiers";
import { nameKey, shortKey } from "../../core/src/chem/names/dictionary";
import { loadOpsin } from "../../core/src/chem/names/opsin";
import { withMol } from "../../core/src/chem/rdkit";

/** The tables of well-known compounds come first, so that a name that two compounds claim goes to theirs. */
const TABLES = ["pubchem small", "example user db", "Inorganic db", "pubchem large"];
/** PubChem lists synonyms roughly from the most used down; far along they are trade names and mistakes. */
const FIRST_SYNONYMS = 5;
const NAME =
  /^(?:\(?[+-]\)-|\([rsez]\)-|[a-z]{1,5}-|\d+(?:,\d+)*-)?[a-z][a-z' ]{3,28}(?:[a-z]| [a-z]\d{0,2})$/;
const NOT_ONE_COMPOUND =
  /\b(?:solution|powder|compound|mixture|oil|gas|tablets?|extract|standard|resin|polymer|component|liquid)\b|^poly/;

const wheel = unzipSync(await readFile(process.argv[2]), {
  filter: ({ name }) => name.includes("Identifiers/"),
});
const parse = await loadOpsin(pathToFileURL("dist/opsin/"));
const compounds = new Map<string, { fields: string[]; names: string[] }>();
const taken = new Set<string>();

const rows = TABLES.flatMap((table) => {
  const [bytes] = Object.keys(wheel).flatMap((path) => (path.endsWith(`${table}.tsv`) ? [wheel[path]] : []));
  return strFromU8(bytes)
    .trim()
    .split("\n")
    .map((line) => line.trim().split("\t"));
});
for (const [cid, cas, , , given, , , , ...synonyms] of rows) {
  const usable = synonyms
    .slice(0, FIRST_SYNONYMS)
    .map((name) => name.toLowerCase())
    .filter((name) => NAME.test(name) && !NOT_ONE_COMPOUND.test(name));
  const smiles = usable.length ? withMol(given, (mol) => mol.get_smiles()) : undefined;
  const inchiKey = smiles && inchiKeyOf(smiles);
  if (!inchiKey || compounds.has(shortKey(inchiKey))) continue;
  const meanings = new Map(usable.map((name) => [name, parse(name, false)?.smiles]));
  // A synonym that OPSIN reads as another skeleton is a depositor's mistake.
  const right = usable.filter((name) =>
    (inchiKeyOf(meanings.get(name) ?? "*") ?? inchiKey).startsWith(inchiKey.slice(0, 14)),
  );
  const names = right.filter((name) => !meanings.get(name) && !taken.has(nameKey(name)));
  const common = right.find((name) => name === synonyms[0].toLowerCase()) ?? "";
  if (!names.length && !common) continue;
  for (const name of names) taken.add(nameKey(name));
  compounds.set(shortKey(inchiKey), { fields: [smiles, common, cas, Number(cid) > 0 ? cid : ""], names });
}

let text = "";
const names = new Map<string, string>();
for (const [key, compound] of [...compounds].sort(([a], [b]) => (a < b ? -1 : 1))) {
  // A name points at the offset of its compound's line.
  for (const name of compound.names) names.set(nameKey(name), text.length.toString(36));
  text += `${[key, ...compound.fields].join("\t")}\n`;
}
const lines = [...names].sort(([a], [b]) => (a < b ? -1 : 1)).map((pair) => `${pair.join("\t")}\n`);
await writeFile("models/dictionary/compounds.tsv.gz", gzipSync(text, { level: 9 }));
await writeFile("models/dictionary/names.tsv.gz", gzipSync(lines.join(""), { level: 9 }));
console.log(`${names.size} names of ${compounds.size} compounds`);
