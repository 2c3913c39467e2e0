import type { Passage } from "../document/document";
import { isProcedure } from "../document/results";
import { within, type Span } from "../text/types";
import { factsOf } from "./facts";
import type { In, Subject } from "./subjects";
import type { Participant, Preparation } from "./types";

const GENERAL =
  /\b(?:(?:[Gg]eneral|[Tt]ypical|[Rr]epresentative|[Ss]tandard) (?:[Ss]ynthetic |[Ee]xperimental )?(?:[Pp]rocedure|[Mm]ethod|[Pp]rotocol)|(?:Method|Procedure|GP)(?= ?[A-Z\d]\b))(?: ?\(?([A-Z]|[IVX]{2,4}|\d{1,2})\b)?/;

const textOf = ({ passage, start, end }: In<Span>): string => passage.analysis.prose.text.slice(start, end);
const all = (passage: Passage): In<Span> => ({ passage, start: 0, end: passage.analysis.prose.text.length });

function contentOf(stretches: readonly In<Span>[]): Pick<Preparation, "participants" | "steps"> {
  const participants = new Map<string, Participant>();
  const steps = stretches.flatMap((stretch) => {
    const { analysis } = stretch.passage;
    const { references } = factsOf(analysis);
    for (const { material } of analysis.sentences.flatMap(({ mentions }) => mentions)) {
      const reference = references.find(({ start, end }) => start < material.end && end > material.start);
      const { role } = material;
      if (!within(material, stretch) || !role || role === "product" || role === "other" || !reference)
        continue;
      const name = reference.name ?? material.text;
      if (!participants.has(`${role} ${name}`))
        participants.set(`${role} ${name}`, {
          name,
          role,
          smiles: reference.smiles,
          ...(reference.labels.length && { label: reference.labels[0] }),
        });
    }
    return analysis.sentences.flatMap(({ actions }) =>
      actions.filter((action) => !action.nested && within(action.trigger, stretch)).map(({ type }) => type),
    );
  });
  return { participants: [...participants.values()], steps };
}

/** Gives how a subject was made, with the steps of any general procedure that it cites. */
export function preparationReader(
  passages: readonly Passage[],
): (subject: Subject) => (Omit<Preparation, keyof Span> & { at: In<Span> }) | undefined {
  const procedures = new Map<string, { title: string; stretch: In<Span> }>();
  for (const [index, passage] of passages.entries()) {
    const { text } = passage.analysis.prose;
    const title = GENERAL.exec(text);
    const isTitle = title && (passage.kind === "heading" || /^[\d. ]*$/.test(text.slice(0, title.index)));
    const body = isTitle
      ? passages
          .slice(index, index + 3)
          .find(
            (next) => next.kind !== "heading" && isProcedure(next) && next.analysis.prose.text.length > 120,
          )
      : undefined;
    if (title && body && !procedures.has(title.at(1) ?? ""))
      procedures.set(title.at(1) ?? "", { title: title[0].replace("(", ""), stretch: all(body) });
  }
  return ({ stretches, properties }) => {
    const own = stretches.filter(({ passage }) => passage.kind !== "heading" && isProcedure(passage));
    const citing = stretches.find(
      (stretch) => stretch.passage.kind !== "heading" && GENERAL.test(textOf(stretch)),
    );
    const cited = citing && procedures.get(GENERAL.exec(textOf(citing))?.at(1) ?? "");
    const general = cited && cited.stretch.passage !== citing.passage ? cited : undefined;
    const [mine, theirs] = [contentOf(own), contentOf(general ? [general.stretch] : [])];
    // A general procedure's reactants stand for those that each compound names.
    const shared = theirs.participants.filter(
      ({ name, role }) => role !== "reactant" && !mine.participants.some((known) => known.name === name),
    );
    const [participants, at] = [[...mine.participants, ...shared], own.at(0) ?? citing];
    if (!at || !participants.some(({ role }) => role !== "workup")) return undefined;
    const percent = properties.findLast(({ type }) => type === "yield")?.value[0];
    const steps = general
      ? [
          ...theirs.steps,
          ...mine.steps.filter((step) => step !== "Synthesize" && !theirs.steps.includes(step)),
        ]
      : mine.steps;
    return {
      participants,
      steps,
      ...(percent !== undefined && { yield: percent }),
      ...(general && { follows: general.title }),
      at,
    };
  };
}

/** The last state and colour that are told of it: "white solid". */
export function appearanceOf({ stretches }: Subject): { state?: string; colour?: string } {
  const found = stretches
    .flatMap((stretch) => [
      ...textOf(stretch).matchAll(
        /\b((?:(?:pale|light|dark|deep|bright|off)[ -])?(?:white|yellow(?:ish)?|colou?rless|brown(?:ish)?|red|orange|green|blue|purple|beige|black|gr[ae]y|pink|tan|cream|violet)(?:-[a-z]+)?),? (?:(?:crystalline|amorphous|viscous|waxy|hygroscopic|fluffy) )?(solid|oil|powder|crystals|needles|foam|liquid|gum|syrup|prisms|plates|wax)\b/gi,
      ),
    ])
    .at(-1);
  return found ? { state: found[2].toLowerCase(), colour: found[1].toLowerCase() } : {};
}
