import { MarkupKind, type Connection, type Hover } from "vscode-languageserver/node";
import type { Place } from "../protocol";
import type { Entity } from "../text/types";
import { entitiesAt } from "./entities";
import { loadDrawing, smilesIn } from "./smiles";
import type { Workspace } from "./workspace";

const INK = { light: "#1f1f1f", dark: "#e6e6e6" };

export function serveHovers(connection: Connection, workspace: Workspace): void {
  connection.onHover(
    async ({ textDocument: { uri }, position }) =>
      (await drawingHover(workspace, { uri, position })) ?? entityHover(workspace, { uri, position }),
  );
}

async function drawingHover(workspace: Workspace, { uri, position }: Place): Promise<Hover | undefined> {
  const document = workspace.snapshot(uri);
  const offset = document.offsetAt(position);
  const found = smilesIn(document).find(({ start, end }) => start <= offset && offset <= end);
  const drawing = found && (await loadDrawing()).drawSmiles(found.smiles);
  if (!drawing) return undefined;
  // An image does not inherit the hover's text colour.
  const svg = drawing.svg.replaceAll("currentColor", INK[workspace.settings.isDark ? "dark" : "light"]);
  const value = `![Structure](data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")})\n\n${drawing.summary}`;
  return { range: document.rangeOf(found), contents: { kind: MarkupKind.Markdown, value } };
}

async function entityHover(workspace: Workspace, place: Place): Promise<Hover | undefined> {
  const entities = await entitiesAt(workspace, place);
  const range = entities.at(-1)?.range;
  return (
    range && { range, contents: { kind: MarkupKind.PlainText, value: entities.map(describe).join("\n") } }
  );
}

function describe({
  type,
  role,
  confidence,
  standsFor,
  value,
  unit,
  times,
  components,
  ratio,
  measure,
}: Entity): string {
  const facts = [
    role && role !== "other" ? role : (measure ?? type),
    standsFor,
    value && `${times ? `${times} × ` : ""}${value.join(" to ")} ${unit ?? ""}`,
    components && `${components.join(" : ")}${ratio ? ` = ${ratio.join(" : ")}` : ""}`,
    confidence !== undefined && `confidence ${Math.round(confidence * 100)}%`,
  ];
  return facts.filter(Boolean).join(" · ");
}
