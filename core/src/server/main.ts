import {
  CodeActionKind,
  createConnection,
  ProposedFeatures,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import type { Settings } from "../protocol";
import { serveAnnotations } from "./annotations";
import { serveDatasets } from "./datasets";
import { serveDiagnostics } from "./diagnostics";
import { serveDocuments } from "./documents";
import { serveEntities } from "./entities";
import { serveHovers } from "./hovers";
import { serveLenses } from "./lenses";
import { serveOutline } from "./outline";
import { serveRecognition } from "./recognition";
import { serveSmiles } from "./smiles";
import { serveSymbols } from "./symbols";
import { Workspace } from "./workspace";

const connection = createConnection(ProposedFeatures.all);
const workspace = new Workspace(connection);

connection.onInitialize(({ initializationOptions }) => {
  workspace.configure((initializationOptions ?? {}) as Partial<Settings>);
  return {
    serverInfo: { name: "kekulens", version },
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      hoverProvider: true,
      definitionProvider: true,
      referencesProvider: true,
      renameProvider: { prepareProvider: true },
      codeLensProvider: { resolveProvider: true },
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    },
  };
});

const FEATURES = [
  serveRecognition,
  serveDatasets,
  serveDocuments,
  serveEntities,
  serveOutline,
  serveAnnotations,
  serveSmiles,
  serveLenses,
  serveHovers,
  serveSymbols,
  serveDiagnostics,
];
for (const serve of FEATURES) serve(connection, workspace);
connection.listen();
