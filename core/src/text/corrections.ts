import { findQuantities } from "./entities/quantities";
import { entityAt } from "./entities/terms";
import type { Sentence } from "./grammar/parse";
import type { ActionType, Entity, EntityType, Role, Span } from "./types";

/** What a person has said of some words. A `type` of null says that they are no entity, or no action. */
export type Verdict =
  | { kind: "entity"; type: EntityType | null; role?: Role; smiles?: string; amount?: string }
  | { kind: "action"; type: ActionType | null }
  | { kind: "dismissal"; rule: string };

export type Correction = Verdict & Span;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The entities that a person has marked, in the place of any that they overlap. */
export function correctEntities(
  text: string,
  found: readonly Entity[],
  corrections: readonly Correction[],
): Entity[] {
  const own = corrections.filter((correction) => correction.kind === "entity");
  const marked = own.flatMap(({ start, end, type, role, smiles, amount }): Entity[] => {
    if (!type) return [];
    const entity = entityAt(text, { start, end }, type);
    const measured = ["quantity", "temperature", "time", "pressure"].includes(type)
      ? findQuantities(amount ?? entity.text).at(0)
      : undefined;
    return [
      {
        ...entity,
        ...(measured && { ...measured, type, start, end }),
        ...(role && { role }),
        ...(smiles && { smiles }),
        isCorrected: true,
      },
    ];
  });
  return [...found.filter((entity) => !own.some((correction) => overlaps(correction, entity))), ...marked];
}

/** Roles and amounts are worked out after the parse, so a person's are put back after that. */
export function correctMaterials(
  entities: readonly Entity[],
  sentences: readonly Sentence[],
  corrections: readonly Correction[],
): void {
  for (const correction of corrections) {
    if (correction.kind !== "entity" || !/^(compound|class|label)$/.test(correction.type ?? "")) continue;
    const { start, end, role, amount } = correction;
    const materials = sentences
      .flatMap(({ mentions }) => mentions.map(({ material }) => material))
      .filter((material) => overlaps(material, correction));
    for (const item of [
      ...materials,
      ...entities.filter((entity) => entity.start === start && entity.end === end),
    ])
      if (role) item.role = role;
    for (const material of materials)
      if (amount)
        material.amounts = findQuantities(amount).map((quantity) => ({
          ...quantity,
          start,
          end,
          isCorrected: true,
        }));
  }
}
