import { spawn } from "node:child_process";
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  type MessageConnection,
} from "vscode-languageserver/node";
import { built } from "./measure";

export interface Client {
  connection: MessageConnection;
  pid: string;
  open(uri: string, languageId: string, text: string): Promise<void>;
  stop(): void;
}

/** The built language server in a child process, spoken to over standard input and output. */
export async function startServer(script = built("server.js")): Promise<Client> {
  const server = spawn(process.execPath, [script, "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  return {
    connection,
    pid: String(server.pid),
    open: (uri, languageId, text) =>
      connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri, languageId, version: 1, text },
      }),
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}
