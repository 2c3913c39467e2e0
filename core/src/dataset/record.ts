import type { Citation } from "../document/article";
import type { Compound, Location } from "../records/types";

export const FORMAT_VERSION = 1;
export const STATUSES = ["new", "accepted", "rejected", "merged"] as const;
export type Status = (typeof STATUSES)[number];
/** The verb that made a record, or a person. */
export type Origin = "recognize" | "extract" | "import" | "person";

export interface RecordSource extends Location, Citation {
  /** From the dataset's folder, with forward slashes. */
  path: string;
  /** SHA-256 of the file. */
  hash: string;
  /** In an imported file. */
  line?: number;
}

/** What the model read, or what an imported file held. No edit changes it. */
export interface Reading extends Partial<
  Pick<Compound, "names" | "properties" | "spectra" | "preparation" | "state" | "colour">
> {
  smiles: string | null;
  label: string | null;
  box?: Location["box"];
  warnings?: string[];
  /** An imported structure as it was written. */
  written?: string;
  /** Indices into the molfile. */
  doubtful?: { atoms: number[]; bonds: number[] };
  /** The x and y of each of the molfile's atoms on the page. */
  positions?: number[];
  molfile?: string;
}

/** One line of the file. docs/dataset.md describes each field. */
export interface DatasetRecord {
  id: string;
  status: Status;
  label: string | null;
  smiles: string | null;
  inchiKey: string | null;
  name?: string;
  systematicName?: string;
  confidence?: number;
  columns?: Record<string, unknown>;
  mergedInto?: string;
  /** What the last re-run did to it. `was` is the earlier reading. */
  change?: { kind: "added" | "changed" | "lost"; was?: string | null };
  origin: Origin;
  source?: RecordSource;
  model?: string;
  correction?: { smiles?: string | null; molfile?: string; label?: string | null; box?: Location["box"] };
  reading?: Reading;
}

/** How far a file has been read. An image that gave a record needs no entry. */
export interface Coverage extends Citation {
  path: string;
  origin: Origin;
  hash: string;
  model: string;
  pages: number;
  /** The pages that were read, as first and last of each run. */
  read: [number, number][];
  skipped: { page: number; reason: string }[];
}

export interface Header {
  kekulens: "dataset";
  version: number;
  sources?: Coverage[];
}

const FIELD_ORDER =
  "id status label smiles inchiKey name systematicName confidence columns mergedInto change origin source model correction reading".split(
    " ",
  );

/** The short fields come first, where a diff shows them; fields that we do not know come last. */
export const lineOf = (record: DatasetRecord): string =>
  JSON.stringify({ ...Object.fromEntries(FIELD_ORDER.map((field) => [field, undefined])), ...record });

/** A table's cell leaves its unit to the heading, and needs it anywhere else. */
export const textWithUnit = ({
  text,
  unit,
  heading,
}: {
  text: string;
  unit?: string;
  heading?: string;
}): string => (heading && unit && /^[^A-Za-z%°μ]*\d[^A-Za-z%°μ]*$/.test(text) ? `${text} ${unit}` : text);

/** The drawn pose, unless the structure has since become another. */
export function storedMolfile({ smiles, correction, reading }: DatasetRecord): string | undefined {
  return [correction, reading].find((version) => version?.molfile && version.smiles === smiles)?.molfile;
}
