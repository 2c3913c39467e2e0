import { MarkupKind, type Connection } from "vscode-languageserver/node";
import type { Commands, Description, Place } from "../protocol";
import type { Entity } from "../text/types";
import { entitiesAt } from "./entities";
import { onRequest } from "./messages";
import { loadChemistry, smilesIn } from "./smiles";
import { symbolAt } from "./symbols";
import type { Workspace } from "./workspace";

const INK = { light: "#1f1f1f", dark: "#e6e6e6" };

export function serveHovers(connection: Connection, workspace: Workspace): void {
  const describe = async (place: Place): Promise<Description | null> =>
    (await smilesAt(workspace, place)) ??
    (await labelAt(workspace, place)) ??
    (await entityAt(workspace, place)) ??
    null;

  onRequest(connection, "kekulens/describe", describe);
  connection.onHover(async ({ textDocument: { uri }, position }) => {
    const found = await describe({ uri, position });
    return (
      found && {
        range: found.range,
        contents: { kind: MarkupKind.Markdown, value: markdownOf(found, workspace.settings.isDark) },
      }
    );
  });
}

function markdownOf({ svg, lines, smiles }: Description, isDark: boolean): string {
  // An image does not inherit the hover's text colour.
  const image =
    svg && Buffer.from(svg.replaceAll("currentColor", INK[isDark ? "dark" : "light"])).toString("base64");
  const link = (title: string, command: keyof Commands): string =>
    `[${title}](command:${command}?${encodeURIComponent(JSON.stringify([smiles]))
      .replaceAll("(", "%28")
      .replaceAll(")", "%29")})`;
  return [
    image && `![Structure](data:image/svg+xml;base64,${image})`,
    lines.map((line) => line.replace(/[\\`*_[\]()<>!&|~$#]/g, "\\$&")).join("  \n"),
    smiles &&
      [
        link("Copy SMILES", "kekulens.copySmiles"),
        ...(smiles.includes(">") ? [] : [link("Copy Name", "kekulens.copyName")]),
      ].join(" · "),
  ]
    .filter(Boolean)
    .join("\n\n");
}

async function drawn(smiles: string | null | undefined): Promise<Omit<Description, "range"> | undefined> {
  const { drawSmiles, registryOf } = await loadChemistry();
  const drawing = smiles ? drawSmiles(smiles) : undefined;
  if (!drawing) return undefined;
  const { commonName, cas } = await registryOf(drawing.smiles);
  return {
    svg: drawing.svg,
    smiles: drawing.smiles,
    lines: [[drawing.summary, commonName, cas && `CAS ${cas}`].filter(Boolean).join(" · ")],
  };
}

async function smilesAt(workspace: Workspace, { uri, position }: Place): Promise<Description | undefined> {
  const document = workspace.snapshot(uri);
  const offset = document.offsetAt(position);
  const found = smilesIn(document).find(({ start, end }) => start <= offset && offset <= end);
  const picture = found && (await drawn(found.smiles));
  return picture && { ...picture, range: document.rangeOf(found) };
}

async function labelAt(workspace: Workspace, place: Place): Promise<Description | undefined> {
  const symbol = await symbolAt(workspace, place);
  if (!symbol) return undefined;
  const { scopeOf, checkedOf } = await loadChemistry();
  const scope = scopeOf(await checkedOf(workspace, place.uri, symbol.parts));
  const definitions = symbol.definitions.get(symbol.label) ?? [];
  const name = definitions.find((definition) => definition.name)?.name;
  const picture = await drawn((await scope.structureOf({ names: [], labels: [symbol.label] }))?.smiles);
  return {
    ...picture,
    range: symbol.document.rangeOf(symbol),
    lines: [`${symbol.label}${name ? `: ${name}` : ""}`, ...(picture?.lines ?? [])],
  };
}

async function entityAt(workspace: Workspace, place: Place): Promise<Description | undefined> {
  const entities = await entitiesAt(workspace, place);
  const innermost = entities.at(-1);
  if (!innermost) return undefined;
  const { range, type, text, standsFor, smiles } = innermost;
  const facts = entities.map(factsOf);
  if (type !== "compound") return { range, lines: facts };
  const { resolverAt, displayFormula, parseFormula } = await loadChemistry();
  const resolved = smiles ? undefined : await (await resolverAt(place.uri))(standsFor ?? text);
  const picture = await drawn(smiles ?? resolved?.smiles);
  const weight =
    resolved && !picture
      ? [`${displayFormula(parseFormula(resolved.formula) ?? {})} · ${resolved.mass.toFixed(2)} g/mol`]
      : [];
  return {
    ...picture,
    range,
    lines: [
      ...(picture?.lines ?? weight),
      ...facts,
      ...(resolved?.warnings.map(({ message }) => message) ?? []),
    ],
  };
}

function factsOf({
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
  isCorrected,
}: Entity): string {
  const facts = [
    role && role !== "other" ? role : (measure ?? type),
    standsFor,
    value && `${times ? `${times} × ` : ""}${value.join(" to ")} ${unit ?? ""}`,
    components && `${components.join(" : ")}${ratio ? ` = ${ratio.join(" : ")}` : ""}`,
    confidence !== undefined && `confidence ${Math.round(confidence * 100)}%`,
    isCorrected && "corrected by hand",
  ];
  return facts.filter(Boolean).join(" · ");
}
