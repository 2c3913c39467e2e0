import xmlbuilder, { type XMLElement } from "xmlbuilder";
import { findProcedures } from "../../document/procedures";
import { parseTree, type TreeNode } from "../../text/grammar/tree";
import type { Entity, Material } from "../../text/types";
import type { Parsed } from "../notes";

const CML = "http://www.xml-cml.org/schema";
const CML_LISTS = {
  reactant: ["reactantList", "reactant"],
  product: ["productList", "product"],
  solvent: ["substanceList", "substance"],
  reagent: ["substanceList", "substance"],
};

const start = (name: string): XMLElement =>
  xmlbuilder.create(name, { headless: true, invalidCharReplacement: "\ufffd" });

/** The parse tree of each sentence of each procedure, in ChemicalTagger's element names. */
export function toXml(source: string, parsed: Parsed): string {
  const document = start("Document").att("source", source);
  for (const { analysis } of parsed.flatMap(({ passages }) => passages)) {
    const { text } = analysis.prose;
    const write = (parent: XMLElement, { name, attributes = {}, children, start, end }: TreeNode): void => {
      const element = parent.ele(name, attributes);
      if (children) for (const child of children) write(element, child);
      else element.txt(text.slice(start, end).trim());
    };
    for (const sentence of analysis.sentences) write(document, parseTree(text, sentence, analysis.entities));
  }
  return document.end({ pretty: true });
}

/** A CML reaction for each procedure, with its substances and its actions. */
export function toCml(source: string, parsed: Parsed): string {
  const list = start("reactionList").att({ xmlns: CML, title: source });
  for (const { title, passages } of parsed.flatMap((part) => findProcedures(part.passages))) {
    const reaction = list.ele("reaction", title ? { title } : {});
    const sentences = passages.flatMap(({ analysis }) => analysis.sentences);
    const structures = new Map(
      sentences.flatMap(({ mentions }) => mentions.map(({ material, entity }) => [material, entity?.smiles])),
    );
    const lists = new Map<string, XMLElement>();
    for (const { material } of sentences.flatMap(({ mentions }) => mentions)) {
      if (!material.role || material.role === "workup" || material.role === "other") continue;
      const [listName, itemName] = CML_LISTS[material.role];
      const parent = lists.get(listName) ?? reaction.ele(listName);
      lists.set(listName, parent);
      writeMaterial(parent.ele(itemName, { role: material.role }), material, structures.get(material));
    }
    const actions = reaction.ele("actionList");
    for (const { type, materials, conditions, yield: percent } of sentences.flatMap(
      (sentence) => sentence.actions,
    )) {
      const action = actions.ele("action", { type });
      for (const material of materials)
        writeMaterial(
          action.ele("substance", material.role ? { role: material.role } : {}),
          material,
          structures.get(material),
        );
      for (const condition of conditions)
        writeValue(action.ele("parameter", { name: condition.type }), condition);
      if (percent !== undefined)
        action.ele("parameter", { name: "yield" }).ele("scalar", { units: "unit:percent" }, String(percent));
    }
  }
  return list.end({ pretty: true });
}

function writeMaterial(element: XMLElement, { text, amounts }: Material, smiles: string | undefined): void {
  const molecule = element.ele("molecule");
  molecule.ele("name", {}, text);
  if (smiles) molecule.ele("identifier", { dictRef: "cml:smiles", value: smiles });
  for (const { value = [], unit = "", text: written, times = 1 } of amounts) {
    if (value.length === 1)
      element.ele("amount", { units: unitName(unit), title: written }, String(value[0] * times));
  }
}

function writeValue(element: XMLElement, { value, unit = "", text }: Entity): void {
  if (!value) element.ele("scalar", {}, text);
  else if (value.length === 1)
    element.ele("scalar", { units: unitName(unit), title: text }, String(value[0]));
  else
    element.ele("scalar", {
      units: unitName(unit),
      title: text,
      min: Math.min(...value),
      max: Math.max(...value),
    });
}

/** CML wants a prefixed XML name. */
const unitName = (unit: string): string =>
  `unit:${unit.replace("°C", "celsius").replace("%", "percent").replace("/", "_per_")}`;
