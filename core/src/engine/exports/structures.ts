import { basename } from "node:path";
import { oneLine, sdfRecord, titled } from "../../chem/sdf";
import { toCsv } from "../../dataset/export";
import type { Reaction, Structure } from "../../vision/structure";

/** What the exports need of a page. `original` is a PNG. */
export interface ExportedPage {
  source: string;
  page: number;
  structures: (Pick<
    Structure,
    | "box"
    | "smiles"
    | "inchiKey"
    | "molfile"
    | "confidence"
    | "generic"
    | "label"
    | "figure"
    | "panel"
    | "compounds"
  > & { original?: Uint8Array })[];
  reactions: Pick<Reaction, "conditions" | "reactants" | "products">[];
}

export interface ExportedFile {
  name: string;
  content: string | Uint8Array;
}

const COLUMNS = [
  "smiles",
  "label",
  "source",
  "page",
  "box",
  "figure",
  "panel",
  "inchiKey",
  "confidence",
  "kind",
  "scaffold",
] as const;
type Row = Record<(typeof COLUMNS)[number], string | number | null> & { molfile: string | null };

/** A row for each structure, followed by one for each compound that its legend lists. */
function rowsOf({ source, page, structures }: ExportedPage): Row[] {
  return structures.flatMap(
    ({ box, smiles, inchiKey, molfile, confidence, generic, label, figure, panel, compounds }) => {
      const row = {
        source,
        page,
        box: box.join(" "),
        smiles,
        inchiKey,
        molfile,
        confidence,
        label,
        figure,
        panel,
        kind: generic ? "generic" : "compound",
        scaffold: null,
      };
      return [
        row,
        ...compounds.map((listed) => ({
          ...row,
          smiles: listed.smiles,
          inchiKey: listed.inchiKey,
          molfile: listed.molfile,
          label: listed.label,
          kind: listed.inchiKey ? "compound" : "generic",
          scaffold: smiles,
        })),
      ];
    },
  );
}

/** Formats in which all results make one file: its first lines, and the lines for each page. */
export const TABLES = {
  smiles: {
    extension: "smi",
    header: "",
    write: (page: ExportedPage): string =>
      rowsOf(page)
        .flatMap(({ smiles, label }) =>
          smiles ? [`${smiles}\t${oneLine(label ?? `${basename(page.source)} page ${page.page}`)}\n`] : [],
        )
        .join(""),
  },
  csv: {
    extension: "csv",
    header: toCsv([COLUMNS]),
    write: (page: ExportedPage): string =>
      toCsv(rowsOf(page).map((row) => COLUMNS.map((column) => row[column]))),
  },
  sdf: {
    extension: "sdf",
    header: "",
    write: (page: ExportedPage): string =>
      rowsOf(page)
        .map((row) =>
          row.molfile
            ? sdfRecord(
                row.molfile,
                row.label,
                COLUMNS.map((column) => [column, row[column]]),
              )
            : "",
        )
        .join(""),
  },
};

function nameOf(
  { source, page }: ExportedPage,
  index: number,
  label: Row["label"],
  extension: string,
): string {
  const parts = [
    basename(source)
      .replace(/\.\w+$/, "")
      .slice(0, 80),
    `p${page}`,
    index + 1,
    ...(label ? [String(label).slice(0, 40)] : []),
  ];
  return `${parts.join("_").replace(/[^\p{L}\p{N}_-]+/gu, "-")}.${extension}`;
}

/** Formats in which each result is a file of its own. */
export const FILE_SETS = {
  mol: (page: ExportedPage): ExportedFile[] =>
    rowsOf(page).flatMap(({ molfile, label }, index) =>
      molfile ? [{ name: nameOf(page, index, label, "mol"), content: titled(molfile, label) }] : [],
    ),
  rxn: (page: ExportedPage): ExportedFile[] =>
    page.reactions.map(({ conditions, reactants, products }, index) => {
      const counts = [reactants, products].map(({ length }) => String(length).padStart(3)).join("");
      const molecules = [...reactants, ...products].map(
        (at) => `$MOL\n${titled(page.structures[at].molfile, page.structures[at].label)}`,
      );
      return {
        name: nameOf(page, index, null, "rxn"),
        content: `$RXN\n\n      Kekulens\n${oneLine(conditions)}\n${counts}\n${molecules.join("")}`,
      };
    }),
  png: (page: ExportedPage): ExportedFile[] =>
    page.structures.flatMap(({ original, label }, index) =>
      original ? [{ name: nameOf(page, index, label, "png"), content: original }] : [],
    ),
};
