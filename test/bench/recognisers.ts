import { availableParallelism } from "node:os";
import { withMol } from "../../core/src/chem/rdkit";
import { runKekulens, runMeasured } from "./measure";
import { runJavaPeer } from "./peers";

export interface Reading {
  smiles: string | null;
  confidence?: number;
  molfile?: string;
}

export type Recogniser = (
  files: readonly string[],
) => Promise<{ readings: Map<string, Reading[]>; peakMegabytes: number }>;

/** One command for all the files, with default settings. */
export const kekulens: Recogniser = async (files) => {
  const { output, peakMegabytes } = await runKekulens(["recognize", "--format", "jsonl", ...files]);
  const readings = new Map(files.map((file): [string, Reading[]] => [file, []]));
  for (const line of output.split("\n").filter(Boolean)) {
    const { source, smiles, confidence, molfile } = JSON.parse(line) as Reading & { source: string };
    readings.get(source)?.push({ smiles, confidence, molfile });
  }
  return { readings, peakMegabytes };
};

/** OSRA takes one file a command, so every core runs such commands in turn. */
export const osra: Recogniser = async (files) => {
  const readings = new Map<string, Reading[]>();
  const waiting = files.values();
  const peaks = await Promise.all(
    Array.from({ length: availableParallelism() }, async () => {
      let peak = 0;
      for (const file of waiting) {
        const { output, peakMegabytes } = await runMeasured("osra", [file]);
        readings.set(
          file,
          output
            .split("\n")
            .filter((line) => line.trim())
            .map((line) => ({ smiles: line.trim() })),
        );
        peak = Math.max(peak, peakMegabytes);
      }
      return peak;
    }),
  );
  return { readings, peakMegabytes: peaks.reduce((sum, peak) => sum + peak) };
};

/** One Java process for all the files, with a thread for each core. */
export const molvec: Recogniser = async (files) => {
  const { lines, peakMegabytes } = await runJavaPeer("molvec", files);
  const smilesOf = (molfile: string): string | null =>
    (molfile && withMol(molfile, (mol) => mol.get_smiles())) || null;
  return {
    readings: new Map(files.map((file, index) => [file, [{ smiles: smilesOf(lines[index]) }]])),
    peakMegabytes,
  };
};
