import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { DataFactory, Writer, type NamedNode, type Quad } from "n3";
import type { Tagged } from "../tag";

const TERMS = "urn:kekulens:";
const RDF_TYPE = DataFactory.namedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type");

const term = (name: string): NamedNode => DataFactory.namedNode(TERMS + name);

/** Entities and actions as RDF. Each is named by its file and its offsets, as in RFC 5147. */
export function toTurtle(source: string, { entities, actions }: Tagged): string {
  const file = pathToFileURL(resolve(source)).href;
  const quads = new Map<string, Quad>();
  const state = (subject: NamedNode, predicate: NamedNode, object: Quad["object"]): unknown =>
    quads.set(`${subject.id} ${predicate.id} ${object.id}`, DataFactory.quad(subject, predicate, object));

  function describe(
    item: { start: number; end: number },
    cell: number | undefined,
    kind: string,
    facts: Record<string, string | number | undefined>,
  ): NamedNode {
    const node = DataFactory.namedNode(
      `${file}#${cell === undefined ? "" : `cell=${cell};`}char=${item.start},${item.end};${kind}`,
    );
    state(node, RDF_TYPE, term(kind));
    state(node, term("source"), DataFactory.namedNode(file));
    for (const [name, value] of Object.entries({ cell, start: item.start, end: item.end, ...facts })) {
      if (value !== undefined) state(node, term(name), DataFactory.literal(value));
    }
    return node;
  }
  const describeEntity = (entity: Tagged["entities"][number], cell = entity.cell): NamedNode => {
    const { type, text, role, smiles, confidence, unit, times, value = [] } = entity;
    const numbers = value.length === 2 ? { from: value[0], to: value[1] } : { value: value.at(0) };
    return describe(entity, cell, type[0].toUpperCase() + type.slice(1), {
      text,
      role,
      smiles,
      confidence,
      unit,
      times,
      ...numbers,
    });
  };

  for (const entity of entities) describeEntity(entity);
  for (const [index, action] of actions.entries()) {
    const node = describe(action, action.cell, action.type, { step: index + 1, yield: action.yield });
    for (const condition of action.conditions)
      state(node, term("condition"), describeEntity(condition, action.cell));
    for (const material of action.materials) {
      const used = describe(material, action.cell, "Material", { text: material.text, role: material.role });
      state(node, term("material"), used);
      for (const amount of material.amounts) state(used, term("amount"), describeEntity(amount, action.cell));
    }
  }
  const writer = new Writer({ prefixes: { k: TERMS } });
  writer.addQuads([...quads.values()]);
  let turtle = "";
  writer.end((_, text: string) => (turtle = text));
  return turtle;
}
