import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Connection } from "vscode-languageserver/node";
import { annotated } from "../document/annotations";
import { actionsOf, entitiesOf } from "../document/results";
import { withinRoot } from "../engine/root";
import { trainingLines } from "../engine/tag";
import type { AnnotationChoice } from "../protocol";
import { overlaps, type Verdict } from "../text/corrections";
import { findQuantities } from "../text/entities/quantities";
import { ACTION_TYPES, ROLES, type Entity, type EntityType, type Span } from "../text/types";
import { isCell, parentOf, pathOf } from "./addresses";
import { onRequest } from "./messages";
import { loadChemistry } from "./smiles";
import type { Analysed, Workspace } from "./workspace";

const TYPES: EntityType[] = [
  "compound",
  "class",
  "label",
  "quantity",
  "temperature",
  "time",
  "pressure",
  "apparatus",
  "state",
  "colour",
  "reaction",
  "enzyme",
];
const MEASURED = ["quantity", "temperature", "time", "pressure"];

function choicesFor(
  document: Analysed,
  span: Span,
  entity: Entity | undefined,
  hasAction: boolean,
): AnnotationChoice[] {
  const earlier = document.corrections.filter((correction) => overlaps(correction, span));
  const own = earlier.find((correction) => correction.kind === "entity");
  const isMeasured = MEASURED.includes(entity?.type ?? "");
  // What was said before of these words holds, unless it is what is being changed.
  const kept = {
    kind: "entity",
    type: entity?.type ?? "compound",
    role: own?.role,
    smiles: own?.smiles,
    amount: own?.amount,
  } as const;
  const compound = {
    ...kept,
    type: entity?.type === "label" ? "label" : "compound",
    amount: isMeasured ? undefined : kept.amount,
  } as const;
  const current = (isIt: boolean): string | undefined => (isIt ? "as it is now" : undefined);
  const isResized = !!entity && (entity.start !== span.start || entity.end !== span.end);
  const structure = { field: "smiles", title: "SMILES or name", value: own?.smiles ?? "" };
  return [
    ...(isResized
      ? [
          {
            label: "Resize to the selection",
            description: entity.text,
            verdict: { ...kept, role: own?.role ?? entity.role },
          },
        ]
      : []),
    ...ROLES.map((role) => ({
      label: `Role: ${role}`,
      description: current(entity?.role === role),
      verdict: { ...compound, role },
    })),
    {
      label: "Amount…",
      verdict: isMeasured ? kept : compound,
      prompt: {
        field: "amount",
        title: "Amount, such as 1.2 g, 5 mmol",
        value: own?.amount ?? (isMeasured ? (entity?.text ?? "") : ""),
      },
    },
    { label: "Structure: type…", verdict: compound, prompt: structure },
    { label: "Structure: draw…", verdict: compound, prompt: { ...structure, isDrawn: true } },
    ...TYPES.map((type) => ({
      label: `Entity: ${type}`,
      description: current(entity?.type === type && !isResized),
      verdict: type === kept.type ? kept : { kind: "entity", type },
    })),
    ...ACTION_TYPES.map((type) => ({ label: `Action: ${type}`, verdict: { kind: "action", type } })),
    ...(entity ? [{ label: "Remove the entity", verdict: { kind: "entity", type: null } }] : []),
    ...(hasAction ? [{ label: "Remove the action", verdict: { kind: "action", type: null } }] : []),
    ...(earlier.length ? [{ label: "Withdraw the corrections here", verdict: null }] : []),
  ];
}

async function checked(uri: string, verdict: Verdict): Promise<Verdict> {
  if (verdict.kind !== "entity") return verdict;
  if (verdict.amount && !findQuantities(verdict.amount).length)
    throw new Error(`"${verdict.amount}" is not a number with a unit, such as 1.2 g`);
  if (!verdict.smiles) return verdict;
  const { canonicalSmiles, smilesOfSketch, resolverAt } = await loadChemistry();
  const given = verdict.smiles;
  const smiles = given.includes("\n")
    ? smilesOfSketch(given)
    : (canonicalSmiles(given.trim()) ?? (await (await resolverAt(uri))(given))?.smiles);
  if (!smiles) throw new Error("that is neither a possible molecule nor a name that is known");
  return { ...verdict, smiles };
}

export function serveAnnotations(connection: Connection, workspace: Workspace): void {
  onRequest(connection, "kekulens/annotationChoices", async ({ uri, range }) => {
    const document = await workspace.analysed(uri);
    const { text, passages } = document;
    const given = document.spanOf(range);
    const index = passages.findLastIndex(({ offset }) => offset <= given.start);
    if (index < 0 || given.end > passages[index].block.end + 1) return null;
    const entities = entitiesOf(passages, index).filter(
      ({ type }) => type !== "mixture" && type !== "atmosphere",
    );
    const selected = text.slice(given.start, given.end);
    const [left, right] = [
      /[\p{L}\d]*$/u.exec(text.slice(Math.max(0, given.start - 60), given.start)),
      /^[\p{L}\d]*/u.exec(text.slice(given.start, given.start + 60)),
    ];
    const { start, end } = selected.trim()
      ? { start: given.end - selected.trimStart().length, end: given.start + selected.trimEnd().length }
      : (entities.find((entity) => entity.start <= given.start && given.start <= entity.end) ?? {
          start: given.start - (left?.[0].length ?? 0),
          end: given.start + (right?.[0].length ?? 0),
        });
    const span = { start, end };
    const shared = (entity: Entity): number => Math.min(end, entity.end) - Math.max(start, entity.start);
    const entity = entities
      .filter((one) => shared(one) > 0)
      .sort((a, b) => shared(b) - shared(a))
      .at(0);
    const hasAction = actionsOf(passages[index]).some(({ trigger }) => overlaps(trigger, span));
    return end > start
      ? {
          range: document.rangeOf(span),
          text: text.slice(start, end),
          choices: choicesFor(document, span, entity, hasAction),
        }
      : null;
  });

  onRequest(connection, "kekulens/annotate", async ({ uri, range, verdict }) => {
    const document = workspace.snapshot(uri);
    const span = document.spanOf(range);
    if (span.end <= span.start) throw new Error("the words are no longer there");
    const sound = verdict ? await checked(uri, verdict as Verdict) : undefined;
    return workspace.annotations.update(uri, (stored) => annotated(document.text, stored, span, sound));
  });

  onRequest(connection, "kekulens/exportAnnotations", async ({ uri, target }) => {
    const parts = (await workspace.whole(uri)).map((part, cell) => ({
      ...part,
      cell: isCell(uri) ? cell : undefined,
    }));
    const lines = trainingLines(basename(pathOf(uri) ?? parentOf(uri)), parts);
    if (lines.length) await writeFile(await withinRoot(target), `${lines.join("\n")}\n`);
    return lines.length;
  });
}
