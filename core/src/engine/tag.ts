import { actionsOf, entitiesOf } from "../document/results";
import type { Action, Entity } from "../text/types";
import { notesOf, parse, type Parsed, type TextFormat } from "./notes";
import type { Vocabulary } from "./vocabulary";

/** In a notebook, `cell` counts all cells from 0, and offsets are into that cell's source. */
export interface Tagged {
  entities: (Entity & { cell?: number })[];
  actions: (Action & { cell?: number })[];
}

/** Finds the chemical entities and the actions in a text. */
export async function tag(text: string, format: TextFormat = "markdown"): Promise<Tagged> {
  return taggedOf(await parse(notesOf(text, format)));
}

export function taggedOf(parsed: Parsed): Tagged {
  const inCell = <T>(items: T[], cell: number | undefined): T[] =>
    cell === undefined ? items : items.map((item) => ({ cell, ...item }));
  return {
    entities: parsed.flatMap(({ cell, passages }) =>
      inCell(
        passages.flatMap((_, index) => entitiesOf(passages, index)),
        cell,
      ),
    ),
    actions: parsed.flatMap(({ cell, passages }) => inCell(passages.flatMap(actionsOf), cell)),
  };
}

/** Gives each compound whose name resolves its `smiles`, unless a person has. */
export async function addStructures(parsed: Parsed, vocabulary: Vocabulary): Promise<void> {
  const compounds = parsed.flatMap(({ passages }) =>
    passages.flatMap(({ analysis }) =>
      analysis.entities.filter(({ type, smiles }) => type === "compound" && !smiles),
    ),
  );
  const { inBulk } = await import("./bulk");
  const found = await inBulk(
    "resolve",
    compounds.map(({ text, standsFor }) => standsFor ?? text),
    vocabulary,
  );
  for (const [index, compound] of compounds.entries()) compound.smiles = found[index]?.smiles ?? undefined;
}

/** A line for each paragraph that a person has corrected, with offsets into its own `text`. */
export function trainingLines(source: string, parsed: Parsed): string[] {
  return parsed.flatMap(({ cell, passages, corrections }) =>
    passages.flatMap(({ analysis: { prose, entities, sentences }, offset, block }) => {
      const isCorrected = corrections.some(
        ({ kind, start }) => kind !== "dismissal" && start >= offset && start < block.end,
      );
      return isCorrected
        ? [
            JSON.stringify({
              source,
              cell,
              text: prose.text,
              entities,
              actions: sentences.flatMap(({ actions }) => actions),
            }),
          ]
        : [];
    }),
  );
}
