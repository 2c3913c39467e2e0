import {
  LSPErrorCodes,
  ResponseError,
  type Connection,
  type Location,
  type TextDocumentPositionParams,
  type TextEdit,
} from "vscode-languageserver/node";
import type { Place } from "../protocol";
import { LABEL } from "../records/labels";
import { findDefinitions, findUses, usesIn, type Definition, type Site } from "../records/symbols";
import type { Span } from "../text/types";
import type { Analysed, Workspace } from "./workspace";

export interface Symbol extends Span {
  label: string;
  parts: Analysed[];
  document: Analysed;
  definitions: Map<string, Definition[]>;
}

/** The defined compound label at a place. */
export async function symbolAt(workspace: Workspace, { uri, position }: Place): Promise<Symbol | undefined> {
  const parts = await workspace.whole(uri);
  const part = parts.findIndex((one) => one.uri === uri);
  if (part < 0) return undefined;
  const [document, definitions] = [parts[part], findDefinitions(parts)];
  const offset = document.offsetAt(position);
  const passage = document.passages.findLast((one) => one.offset <= offset);
  const sites = [
    ...(passage ? usesIn(passage, (label) => definitions.has(label)) : []),
    ...[...definitions.values()].flat().filter((one) => one.part === part),
  ];
  const found = sites.find(({ start, end }) => start <= offset && offset <= end);
  return found && { label: found.label, start: found.start, end: found.end, parts, document, definitions };
}

export function serveSymbols(connection: Connection, workspace: Workspace): void {
  const at = ({ textDocument: { uri }, position }: TextDocumentPositionParams) =>
    symbolAt(workspace, { uri, position });
  const located = ({ parts }: Symbol, sites: readonly Site[]): Location[] =>
    sites.map((site) => ({ uri: parts[site.part].uri, range: parts[site.part].rangeOf(site) }));
  const usesOf = (symbol: Symbol): Location[] =>
    located(symbol, findUses(symbol.parts, symbol.label, symbol.definitions.get(symbol.label) ?? []));

  connection.onDefinition(async (params) => {
    const symbol = await at(params);
    return symbol && located(symbol, symbol.definitions.get(symbol.label)?.slice(0, 1) ?? []);
  });
  connection.onReferences(async (params) => {
    const symbol = await at(params);
    return symbol && usesOf(symbol);
  });
  connection.onPrepareRename(async (params) => {
    const symbol = await at(params);
    return symbol && { range: symbol.document.rangeOf(symbol), placeholder: symbol.label };
  });
  connection.onRenameRequest(async (params) => {
    const [symbol, newText] = [await at(params), params.newName.trim()];
    if (!symbol) return null;
    if (!LABEL.test(newText))
      throw new ResponseError(
        LSPErrorCodes.RequestFailed,
        `"${newText}" is not a label such as 4a, IV or KL-102.`,
      );
    // Two compounds under one label could not be told apart again.
    if (newText !== symbol.label && symbol.definitions.has(newText))
      throw new ResponseError(
        LSPErrorCodes.RequestFailed,
        `${newText} is already the label of another compound.`,
      );
    const changes: Record<string, TextEdit[]> = {};
    for (const { uri, range } of usesOf(symbol)) (changes[uri] ??= []).push({ range, newText });
    return { changes };
  });
}
