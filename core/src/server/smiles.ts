import type { Connection } from "vscode-languageserver/node";
import type { SmilesCandidate } from "../document/blocks";
import { looksLikeSmiles } from "../document/smiles";
import type * as Chemistry from "./chemistry";
import { onRequest } from "./messages";
import type { Snapshot } from "./snapshot";
import type { Workspace } from "./workspace";

/** RDKit takes a tenth of a second and 20 MB to load, and most notes never need it. */
export const loadChemistry = (): Promise<typeof Chemistry> => import("./chemistry");

export function smilesIn({ blocks }: Snapshot): SmilesCandidate[] {
  return blocks.flatMap(({ start, content }) =>
    content.smiles.map((found) => ({ ...found, start: found.start + start, end: found.end + start })),
  );
}

/** A SMILES as it must be written where `old` stands, so that it reads back the same. */
function quoted(
  smiles: string,
  old: SmilesCandidate,
  { text, blocks, isMarkdown, uri }: Snapshot,
  language: string | undefined,
): string {
  const before = text.slice(Math.max(0, old.start - 2), old.start);
  if (language === "python") return /^r/i.test(before) ? smiles : smiles.replaceAll("\\", "\\\\");
  if (/\.csv$/i.test(uri)) return /[,;]/.test(smiles) && !before.endsWith('"') ? `"${smiles}"` : smiles;
  const isInTable = blocks.some(
    ({ kind, start, end }) => kind === "cell" && start <= old.start && old.end <= end,
  );
  const escaped = isInTable ? smiles.replaceAll("|", "\\|") : smiles;
  return isMarkdown && old.caption === undefined && !/[`>]$/.test(before) ? `\`${escaped}\`` : escaped;
}

export function serveSmiles(connection: Connection, workspace: Workspace): void {
  onRequest(connection, "kekulens/draw", async ({ smiles, isDeclared }) =>
    isDeclared || looksLikeSmiles(smiles) ? ((await loadChemistry()).drawSmiles(smiles) ?? null) : null,
  );
  onRequest(connection, "kekulens/name", async ({ smiles }) => (await loadChemistry()).nameOf(smiles));
  onRequest(
    connection,
    "kekulens/toSketch",
    async ({ smiles }) =>
      (!smiles.includes(">") && (await loadChemistry()).molfileOfSmiles(smiles)) || smiles,
  );

  onRequest(connection, "kekulens/replaceSmiles", async ({ uri, range, smiles: was, sketch }) => {
    const { canonicalSmiles, smilesOfSketch } = await loadChemistry();
    const smiles = smilesOfSketch(sketch);
    if (!smiles) throw new Error("the drawing is not a possible molecule, so it has no SMILES");
    if (smiles === canonicalSmiles(was)) return null;
    // The document may have been edited while the sketcher was open.
    const document = workspace.snapshot(uri);
    const offset = document.offsetAt(range.start);
    const old = smilesIn(document)
      .filter((found) => found.smiles === was)
      .sort((a, b) => Math.abs(a.start - offset) - Math.abs(b.start - offset))
      .at(0);
    if (!old)
      throw new Error(`the SMILES that was opened is no longer in the document; the drawing is ${smiles}`);
    return {
      range: document.rangeOf(old),
      newText: quoted(smiles, old, document, workspace.documents.get(uri)?.languageId),
    };
  });
}
