import { extensionsOf, SMILES_ATOM } from "./identifiers";
import { withMol } from "./rdkit";

const WITHOUT_COORDINATES = JSON.stringify({ CX_ALL_BUT_COORDS: true });

/** One spelling for each structure, with its R labels and stereo groups. Null when it is not a possible molecule. */
export function canonicalSmiles(smiles: string): string | null {
  // RDKit would take what follows a space for a title.
  if (!/^\S+( \|.*\|)?$/.test(smiles)) return null;
  // RDKit does not write variable attachments, so they travel through it as properties of their atoms.
  let count = 0;
  const marked = smiles.replace(/(?<=[|,])m:(\d+):([\d.]+)/g, (_, atom: string, sites: string) => {
    const group = count++;
    return [
      `atomProp:${atom}.end${group}.1`,
      ...sites.split(".").map((site) => `${site}.site${group}.1`),
    ].join(":");
  });
  const written = withMol(marked, (mol) =>
    smiles.includes(" |") ? mol.get_cxsmiles(WITHOUT_COORDINATES) : mol.get_smiles(),
  );
  if (!written) return null;
  const having = (property: string): number[] =>
    [...written.matchAll(new RegExp(`(\\d+)\\.${property}\\.1`, "g"))].map(([, atom]) => Number(atom));
  const floating = Array.from({ length: count }, (_, group) => ({
    atom: having(`end${group}`)[0],
    sites: having(`site${group}`),
  }));
  return withLabels(
    written,
    extensionsOf({ floating }, (atom) => atom),
  );
}

export function smilesOfMolfile(molfile: string): string | null {
  const written = withMol(molfile, (mol) => mol.get_cxsmiles(WITHOUT_COORDINATES));
  return written ? canonicalSmiles(withLabels(written)) : null;
}

/** RDKit keeps a molfile's R groups and aliases as properties and isotopes; other programs expect labels. */
function withLabels(written: string, more: readonly string[] = []): string {
  const [, smiles, extension = ""] = /^(\S*)(?: \|(.*)\|)?/.exec(written) ?? [];
  const labels = /\$(.*?)\$/.exec(extension)?.[1].split(";") ?? [];
  for (const [, atom, label] of extension.matchAll(/(\d+)\.(?:dummyLabel|molFileAlias)\.([^:,]+)/g))
    if (label !== "*") labels[Number(atom)] ||= label;
  const atoms = smiles.match(SMILES_ATOM) ?? [];
  const names = atoms.map((atom, index) =>
    atom.includes("*") ? (labels.at(index) ?? "").replace(/^_(?=R\d)/, "") : "",
  );
  const kept =
    extension.match(/(?<=^|,)(?:[&o]\d+|\^\d|C):\d[\d.]*(?:,\d[\d.]*)*|(?<=^|,)Sg:n:[\d,]+:[^:,]*:[a-z]*/g) ??
    [];
  const fields = [...(names.some(Boolean) ? [`$${names.join(";")}$`] : []), ...more, ...kept];
  let index = 0;
  const bare = smiles.replace(SMILES_ATOM, (atom) => (names[index++] ? "*" : atom));
  return fields.length ? `${bare} |${fields.join()}|` : bare;
}

/** Laid out afresh. An impossible molecule has one too, so that it can be corrected. */
export function molfileOfSmiles(smiles: string): string | undefined {
  const write = (options: object): string | undefined =>
    withMol(smiles, (mol) => mol.get_molblock(), { removeHs: false, ...options });
  const molfile = write({}) ?? write({ sanitize: false });
  if (!molfile || !smiles.includes("*")) return molfile;
  const labels = /\|.*?\$(.*?)\$/.exec(smiles)?.[1].split(";") ?? [];
  const isExtended = molfile.includes("V3000");
  const properties: string[] = [];
  const stars = (smiles.split(" ")[0].match(SMILES_ATOM) ?? []).flatMap((atom, index) =>
    atom === "*" ? [index] : [],
  );
  // RDKit writes every variable as a bare R, and a polymer's ends as queries.
  const lines = molfile.split("\n").filter((line) => !line.startsWith("M  ALS"));
  for (const atom of stars) {
    const label = (labels.at(atom) ?? "").replace(/^_/, "");
    const group = /^R([1-9]\d?)$/.exec(label)?.[1];
    const [at, number] = [atom + (isExtended ? 7 : 4), String(atom + 1).padStart(3)];
    if (isExtended)
      lines[at] =
        lines[at].replace(/(?<=^M {2}V30 \d+ )\S+/, () => (group ? "R#" : label || "*")) +
        (group ? ` RGROUPS=(1 ${group})` : "");
    else {
      lines[at] = lines[at].slice(0, 31) + (group ? "R# " : "*  ") + lines[at].slice(34);
      if (label)
        properties.push(...(group ? [`M  RGP  1 ${number} ${group.padStart(3)}`] : [`A  ${number}`, label]));
    }
  }
  return lines.toSpliced(lines.indexOf("M  END"), 0, ...properties).join("\n");
}

/** A molfile or an RXN file, as a sketcher saves them. */
export function smilesOfSketch(sketch: string): string | null {
  if (!sketch.startsWith("$RXN")) return smilesOfMolfile(sketch);
  const [heading, ...molfiles] = sketch.split(/^\$MOL\n/m);
  const [reactants, products] = heading.split("\n")[4].trim().split(/\s+/).map(Number);
  const parts = molfiles.map((molfile) => smilesOfMolfile(molfile)?.split(" ")[0]);
  const sides = [
    parts.slice(0, reactants),
    parts.slice(reactants + products),
    parts.slice(reactants, reactants + products),
  ];
  return parts.length && parts.every(Boolean) ? sides.map((side) => side.join(".")).join(">") : null;
}
