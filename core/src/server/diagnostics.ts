import {
  CodeActionKind,
  DiagnosticSeverity,
  MessageType,
  ShowMessageNotification,
  type CodeAction,
  type Connection,
  type Diagnostic,
} from "vscode-languageserver/node";
import type { Commands, FindingData } from "../protocol";
import { parentOf } from "./addresses";
import { loadChemistry } from "./smiles";
import type { Analysed, Workspace } from "./workspace";

const SOURCE = "Kekulens";
const TYPING_PAUSE = 350;

const mayHoldSlips = ({ blocks, passages }: Analysed): boolean =>
  blocks.some(({ content }) => content.smiles.length) ||
  passages.some(
    ({ analysis }) =>
      analysis.sentences.length > 0 ||
      analysis.entities.some(({ type }) => type === "label") ||
      /NMR|MS\b|Anal|[Cc]alc/.test(analysis.prose.text),
  );

export function serveDiagnostics(connection: Connection, workspace: Workspace): void {
  const running = new Map<string, { stop: AbortController; timer: NodeJS.Timeout }>();
  const flagged = new Set<string>();
  let lastComplaint = "";

  function publish(uri: string, diagnostics: Diagnostic[]): void {
    if (diagnostics.length ? flagged.add(uri) : flagged.delete(uri))
      void connection.sendDiagnostics({ uri, diagnostics, version: workspace.documents.get(uri)?.version });
  }

  async function check(uri: string, signal: AbortSignal): Promise<void> {
    const parts = await workspace.whole(uri);
    const chemistry =
      workspace.settings.isChecking && parts.some(mayHoldSlips) ? await loadChemistry() : undefined;
    const findings =
      (await chemistry?.checkDocument({ ...(await chemistry.checkedOf(workspace, uri, parts)), signal })) ??
      [];
    signal.throwIfAborted();
    for (const [index, document] of parts.entries()) {
      const diagnostics = findings
        .filter(({ part }) => part === index)
        .map(({ rule, message, fixes, ...span }): Diagnostic => {
          const data: FindingData = {
            fixes: fixes.map((fix) => ({
              title: fix.title,
              edit: { range: document.rangeOf(fix), newText: fix.text },
            })),
            dismissal: { kind: "dismissal", rule },
          };
          return {
            range: document.rangeOf(span),
            severity: DiagnosticSeverity.Warning,
            source: SOURCE,
            code: rule,
            message,
            data,
          };
        });
      publish(document.uri, diagnostics);
    }
  }

  workspace.events.on("change", (uri) => {
    const [parent, stop] = [parentOf(uri), new AbortController()];
    running.get(parent)?.stop.abort();
    clearTimeout(running.get(parent)?.timer);
    if (!workspace.documents.get(uri)) publish(uri, []);
    const complain = ({ message }: Error): void => {
      if (!stop.signal.aborted && message !== lastComplaint)
        void connection.sendNotification(ShowMessageNotification.type, {
          type: MessageType.Warning,
          message: `Kekulens cannot check this text: ${(lastComplaint = message)}`,
        });
    };
    const timer = setTimeout(
      () =>
        void check(uri, stop.signal)
          .catch(complain)
          .finally(() => stop.signal.aborted || running.delete(parent)),
      TYPING_PAUSE,
    );
    running.set(parent, { stop, timer });
  });

  connection.onCodeAction(({ textDocument: { uri }, context }) =>
    context.diagnostics
      .filter(({ source, data }) => source === SOURCE && data)
      .flatMap((diagnostic): CodeAction[] => {
        const { fixes, dismissal } = diagnostic.data as FindingData;
        const shared = { kind: CodeActionKind.QuickFix, diagnostics: [diagnostic] };
        const dismiss: Commands["kekulens.applyVerdict"] = [{ uri, range: diagnostic.range }, dismissal];
        return [
          // A fix is for the text that was checked, so none is offered while a newer check is on its way.
          ...(running.has(parentOf(uri)) ? [] : fixes).map(({ title, edit }) => ({
            ...shared,
            title,
            isPreferred: true,
            edit: { changes: { [uri]: [edit] } },
          })),
          {
            ...shared,
            title: "Dismiss this finding",
            command: { title: "Dismiss", command: "kekulens.applyVerdict", arguments: dismiss },
          },
        ];
      }),
  );
}
