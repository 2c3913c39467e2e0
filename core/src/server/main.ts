import {
  CodeActionKind,
  createConnection,
  ProposedFeatures,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import type { Settings } from "../protocol";
import { serveEntities } from "./entities";
import { serveHovers } from "./hovers";
import { serveLenses } from "./lenses";
import { onNotification } from "./messages";
import { serveOutline } from "./outline";
import { serveRecognition } from "./recognition";
import { serveSmiles } from "./smiles";
import { Workspace } from "./workspace";

const connection = createConnection(ProposedFeatures.all);
const workspace = new Workspace(connection);

connection.onInitialize(({ initializationOptions }) => {
  if (initializationOptions) workspace.configure(initializationOptions as Settings);
  return {
    serverInfo: { name: "kekulens", version },
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      hoverProvider: true,
      codeLensProvider: { resolveProvider: true },
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    },
  };
});
onNotification(connection, "kekulens/settings", (settings) => workspace.configure(settings));

serveRecognition(connection);
for (const serve of [serveEntities, serveOutline, serveSmiles, serveLenses, serveHovers])
  serve(connection, workspace);
connection.listen();
