import type { Action, Entity, Span } from "../text/types";
import type { Passage } from "./document";

/** From offsets in a passage's prose to offsets in its source. */
export function locate<T extends Span>({ analysis, offset }: Passage, item: T): T {
  const { start, end } = analysis.prose.toSource(item);
  return { ...item, start: start + offset, end: end + offset };
}

export const isProcedure = ({ analysis }: Passage): boolean =>
  analysis.sentences.some(({ actions }) => actions.length > 0);

/** A heading or a lone line just before a procedure, which names what is made. */
export function isTitle(passages: readonly Passage[], index: number): boolean {
  const [{ kind, analysis }, next] = [passages[index], passages.at(index + 1)];
  const isLine =
    kind === "paragraph" &&
    analysis.prose.text.length < 300 &&
    !/\.$|\b(was|were|is|are)\b/.test(analysis.prose.text.trim());
  return (kind === "heading" || isLine) && !!next && isProcedure(next) && !isProcedure(passages[index]);
}

export function entitiesOf(passages: readonly Passage[], index: number): Entity[] {
  const namesProduct = isTitle(passages, index);
  return passages[index].analysis.entities.map((entity) =>
    locate(
      passages[index],
      namesProduct && entity.type === "compound" && !(entity.isCorrected && entity.role)
        ? { ...entity, role: "product" }
        : entity,
    ),
  );
}

export function actionsOf(passage: Passage): Action[] {
  const located = <T extends Span>(item: T): T => locate(passage, item);
  return passage.analysis.sentences.flatMap(({ actions }) =>
    actions.map((action) => ({
      ...located(action),
      trigger: located(action.trigger),
      materials: action.materials.map((material) => ({
        ...located(material),
        amounts: material.amounts.map(located),
      })),
      conditions: action.conditions.map(located),
    })),
  );
}
