import {
  CodeActionKind,
  DiagnosticSeverity,
  type Connection,
  type Diagnostic,
} from "vscode-languageserver/node";
import type { SmilesCandidate } from "../document/blocks";
import { looksLikeSmiles } from "../document/smiles";
import type * as Drawing from "../engine/drawing";
import { onRequest } from "./messages";
import type { Snapshot, Workspace } from "./workspace";

const BARE_SMILES = "bare-smiles";
const TYPING_PAUSE = 250;

/** RDKit takes a tenth of a second and 20 MB to load, and most notes never need it. */
export const loadDrawing = (): Promise<typeof Drawing> => import("../engine/drawing");

export function smilesIn({ blocks }: Snapshot): SmilesCandidate[] {
  return blocks.flatMap(({ start, content }) =>
    content.smiles.map((found) => ({ ...found, start: found.start + start, end: found.end + start })),
  );
}

export function serveSmiles(connection: Connection, workspace: Workspace): void {
  onRequest(connection, "kekulens/draw", async ({ smiles, isDeclared }) =>
    isDeclared || looksLikeSmiles(smiles) ? ((await loadDrawing()).drawSmiles(smiles) ?? null) : null,
  );

  async function pointOutBareSmiles(uri: string): Promise<void> {
    const document = workspace.snapshot(uri);
    const diagnostics: Diagnostic[] = [];
    for (const found of workspace.documents.get(uri)?.languageId === "markdown" ? smilesIn(document) : []) {
      if (!found.isBare || !(await loadDrawing()).summariseSmiles(found.smiles)) continue;
      const message = "Markdown may read this SMILES as a link or as emphasis. Put it in backticks.";
      diagnostics.push({
        range: document.rangeOf(found),
        severity: DiagnosticSeverity.Information,
        source: "Kekulens",
        code: BARE_SMILES,
        message,
      });
    }
    await connection.sendDiagnostics({ uri, diagnostics });
  }

  const timers = new Map<string, NodeJS.Timeout>();
  function schedule({ document: { uri } }: { document: { uri: string } }): void {
    clearTimeout(timers.get(uri));
    timers.set(
      uri,
      setTimeout(() => timers.delete(uri) && void pointOutBareSmiles(uri), TYPING_PAUSE),
    );
  }
  workspace.documents.onDidChangeContent(schedule);
  workspace.documents.onDidClose(schedule);

  connection.onCodeAction(({ textDocument: { uri }, context }) =>
    context.diagnostics
      .filter(({ code }) => code === BARE_SMILES)
      .map((diagnostic) => {
        const edits = [diagnostic.range.start, diagnostic.range.end].map((at) => ({
          range: { start: at, end: at },
          newText: "`",
        }));
        return {
          title: "Wrap the SMILES in backticks",
          kind: CodeActionKind.QuickFix,
          isPreferred: true,
          diagnostics: [diagnostic],
          edit: { changes: { [uri]: edits } },
        };
      }),
  );
}
