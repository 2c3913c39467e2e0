import { pathToFileURL } from "node:url";
import { withMol } from "../../core/src/chem/rdkit";
import type { Reading } from "./recognisers";

export interface Failure {
  set: string;
  file: string;
  truth: string;
  readings: Reading[];
}

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function figure(source: string, caption: string, options: object = {}): string {
  const svg = withMol(source, (mol) => mol.get_svg(400, 300), options) ?? "";
  return `<figure>${svg.slice(svg.indexOf("<svg"))}<figcaption>${escaped(caption)}</figcaption></figure>`;
}

/** A page with each misread image, what was read from it, and its truth. */
export function failuresPage(failures: readonly Failure[]): string {
  const rows = failures.map(({ set, file, truth, readings }) => {
    const image = `<figure><img loading="lazy" src="${escaped(pathToFileURL(file).href)}"><figcaption>${escaped(file)}</figcaption></figure>`;
    const read = readings.map(({ smiles, molfile, confidence }) =>
      figure(molfile ?? "", `Read, confidence ${confidence}: ${smiles ?? "invalid"}`, { sanitize: !!smiles }),
    );
    return `<section><h2>${escaped(set)}</h2>${image}${figure(truth, `Truth: ${truth}`)}${read.join("") || "<p>No structure found</p>"}</section>`;
  });
  return `<!doctype html><meta charset="utf-8"><title>Kekulens: misread drawings</title>
<style>
  body { font: 13px sans-serif }
  section { display: flex; gap: 1em; border-top: 1px solid #ccc; content-visibility: auto }
  figure { flex: 0 0 400px; margin: 1em 0; overflow-wrap: anywhere }
  img { width: 400px; height: 300px; object-fit: contain }
</style>
<h1>${failures.length} misread drawings</h1>
${rows.join("\n")}`;
}
