import { useOf, type Use } from "../entities/substances";
import { within, type Action, type ActionType, type Entity, type Material, type Role } from "../types";
import type { Sentence } from "./parse";
import { findWorkup } from "./workup";

/** Kinds of compound that drive a reaction without ending up in its product. */
const REAGENT_WORDS = new RegExp(
  [
    "pallad|platin|rhodi|rutheni|iridi|nickel|copper|cupr|zinc|catalyst",
    "phosphine|phosphino|phos$|crown|tetra-?n?-?butylammonium",
    "carbodiimide|uronium|hexafluorophosphate|azodicarb|hydroxybenzotriazol",
    "(?<!an)hydride|peracet|hydroborate|borane|silane$|peroxi|per(?:oxy)?benz|periodi|permanganate|chromate",
    "hydroxide|butoxide|butoxy(?:potass|sod)|silazide|silyl\\)amide|diazabicyclo|isopropyl-?ethylamine|diisopropylamine",
    "^\\w+ium (?:hydrogen ?|bi)?(?:carbonate|phosphate|sul(?:f|ph)[ai]te|acetate|chloride|bromide|oxide)",
    "toluene ?sul(?:f|ph)onic|trifluoride",
  ].join("|"),
  "i",
);
const REAGENT_FORMULAE =
  /(?:Pd|Pt|Rh|Ru|Ir|Cu|Ni|Zn|Fe|Ti|Sc|Yb|Ag|Au)(?![a-z])|^(?:Li|Na|K|Cs|Ca|Mg|Ba)\d?\(?(?:H?CO3|H\d?PO4|PO4|OH|OAc|Cl|Br)/;
/** Less than this share of the substrate is a catalyst. */
const CATALYTIC_SHARE = 0.16;
const SALT_OF =
  /hydrochloride|hydrobromide|sulfate|fumarate|maleate|oxalate|citrate|mesylate|trifluoroacetate|\bsalt\b/;
const RECALLING = new Set<ActionType>(["Concentrate", "Remove", "Filter", "Quench"]);
const ISOLATING = new Set<ActionType>([
  "Recover",
  "Purify",
  "Dry",
  "Precipitate",
  "Filter",
  "Wash",
  "Extract",
]);

/** Where a compound stands. */
interface Place {
  sentence: Sentence;
  /** The outermost action around it. */
  action?: Action;
  /** Absent inside a bracket. */
  material?: Material;
  isWorkup: boolean;
  makesSalt: boolean;
  /** Whether a true solvent is named in the same sentence. */
  hasSolvent: boolean;
  isOpening: boolean;
  /** The millimoles of the first unlisted compound, which is nearly always the substrate. */
  scale: number;
}

/** Gives each compound and material its role, and says whether the passage ends in the work-up. */
export function assignRoles(text: string, sentences: readonly Sentence[], startsInWorkup: boolean): boolean {
  const steps = sentences.flatMap(({ actions }) => actions.filter((action) => !action.nested));
  const workup = findWorkup(text, steps, startsInWorkup);
  const makesSalt = steps.some(
    (step) => step.type === "Yield" && SALT_OF.test(text.slice(step.start, step.end)),
  );
  const substrate = steps
    .flatMap(({ materials }) => materials)
    .find((material) => millimoles(material) && !useOf(material.text));
  const scale = (substrate && millimoles(substrate)) ?? 0;
  const roleOfName = new Map<string, Role>();
  let isWorkup = startsInWorkup;
  for (const sentence of sentences) {
    const compounds = sentence.units
      .flatMap((unit) => [unit, ...unit.aside])
      .flatMap(({ entity }) => (entity?.type === "compound" ? [entity] : []));
    const hasSolvent = compounds.some((compound) => useOf(compound.text) === "solvent");
    const placeOf = (start: number, end: number, material?: Material): Place => {
      const action = sentence.actions.find((step) => !step.nested && within({ start, end }, step));
      return {
        sentence,
        action,
        material,
        isWorkup: action ? workup.has(action) : isWorkup,
        makesSalt,
        hasSolvent,
        scale,
        isOpening: sentence.start <= (steps.at(0)?.start ?? Infinity),
      };
    };
    for (const compound of compounds) {
      const material = sentence.mentions.find((mention) => mention.entity === compound)?.material;
      const place = placeOf(compound.start, compound.end, material);
      // "The THF was evaporated" is the portion that was named before.
      const isRecalled =
        place.action &&
        RECALLING.has(place.action.type) &&
        !material?.amounts.length &&
        (compound.end <= place.action.trigger.start ||
          /\b(the|excess|(?:removal|evaporation) of) $/i.test(
            text.slice(Math.max(0, compound.start - 16), compound.start),
          ));
      // In "acetyl chloride (AcCl)" both name one portion.
      const alias =
        text[compound.start - 1] === "(" && text[compound.end] === ")"
          ? compounds.find(({ end }) => end === compound.start - 2)
          : undefined;
      compound.role =
        alias?.role ??
        (isRecalled ? roleOfName.get(compound.text.toLowerCase()) : undefined) ??
        roleOf(text, compound, place);
      roleOfName.set(compound.text.toLowerCase(), compound.role);
    }
    for (const { material, entity } of sentence.mentions) {
      const role =
        entity?.role ?? roleOfUnlisted(text, material, placeOf(material.start, material.end, material));
      if (role) material.role = role;
    }
    const last = sentence.actions.findLast((action) => !action.nested);
    if (last) isWorkup = workup.has(last);
  }
  return isWorkup && steps.at(-1)?.type !== "Yield";
}

function roleOf(text: string, compound: Entity, place: Place): Role {
  const use = useOf(compound.text);
  if (
    compound.start >= place.sentence.analysisFrom ||
    use === "analytical" ||
    use === "gas" ||
    /^C\d+H\d+/.test(compound.text)
  )
    return "other";
  if (!use) return roleOfUnlisted(text, compound, place) ?? (place.isWorkup ? "workup" : "other");
  if (
    place.action?.type === "Yield" &&
    compound.start > place.action.trigger.start &&
    place.material?.amounts.some(({ measure }) => measure === "mass")
  )
    return "product";
  const isEluent = place.action?.type === "Yield" && !place.material?.amounts.length;
  if (place.isWorkup || isEluent) return "workup";
  if (use === "solvent" || use === "medium") return liquidRole(text, compound, use, place);
  if (use === "acid") return place.makesSalt && !/TFA|trifluoro/.test(compound.text) ? "reactant" : "reagent";
  if (use === "aid") return "workup";
  return use === "other" ? "reactant" : "reagent";
}

/** A solvent that is measured out in moles is there to react. */
function liquidRole(
  text: string,
  { start, text: name }: Entity,
  use: Use,
  { material, action, hasSolvent }: Place,
): Role {
  const amounts = material?.amounts ?? [];
  const isCounted = amounts.some(({ measure }) => measure === "amount" || measure === "equivalents");
  const followsIn =
    /\bin (?:\S+ ){0,5}$/.test(text.slice(Math.max(0, (amounts.at(0)?.start ?? start) - 40), start)) &&
    !/ and (?:\S+ ){0,3}$/.test(text.slice(Math.max(0, start - 30), start));
  if (use === "medium")
    return !isCounted && (followsIn || !hasSolvent) && !amounts.some(({ measure }) => measure === "drops")
      ? "solvent"
      : "reagent";
  if (isCounted && !followsIn) return /DMF|formamide|water|H2O/i.test(name) ? "reagent" : "reactant";
  const isActivator =
    /DMF|formamide/i.test(name) &&
    /oxalyl chloride|thionyl chloride|SOCl2|POCl3|\(COCl\)2|oxychloride/i.test(text);
  const isSplash = amounts.some(
    ({ measure, value = [] }) => measure === "drops" || (isActivator && measure === "volume" && value[0] < 1),
  );
  if (isSplash || /catalytic( amount of)? $/.test(text.slice(Math.max(0, start - 22), start)))
    return "reagent";
  return material || (action && /(?: in |[/(])$/.test(text.slice(Math.max(0, start - 4), start)))
    ? "solvent"
    : "other";
}

function roleOfUnlisted(text: string, { start, end }: Material | Entity, place: Place): Role | undefined {
  const { action, material, sentence, isWorkup, isOpening } = place;
  const name = text.slice(start, end);
  const isSubject = !!action && end <= action.trigger.start;
  const before = text.slice(Math.max(sentence.start, start - 24), start);
  if (/(synthesis|preparation) of (the )?$/i.test(before)) return "product";
  if (!action)
    return isOpening && material && !material.amounts.length
      ? "product"
      : material?.amounts.length
        ? isWorkup
          ? "product"
          : "reactant"
        : undefined;
  if (action.type === "Yield" && material) {
    const isPassive = /^(obtained|formed|produced)$/i.test(
      text.slice(action.trigger.start, action.trigger.end),
    );
    const isSource = /\b(from|using|with)\b/i.test(
      text.slice(isSubject ? action.start : action.trigger.end, start),
    );
    const isLastSubject =
      action.materials.findLast((other) => other.end <= action.trigger.start) === material;
    if (
      isSubject
        ? isPassive &&
          (!isSource ||
            (isLastSubject && !/\b(title|desired) \w+ (was|is)/.test(text.slice(end, action.trigger.start))))
        : !isSource
    )
      return "product";
    return isReagent(name) ? "reagent" : "reactant";
  }
  const isMade =
    action.type === "Synthesize" &&
    /^(prepar|synthes|made)/i.test(text.slice(action.trigger.start, action.trigger.end));
  if (isMade && isSubject && material && !/\b(using|from|following)\b/i.test(before)) return "product";
  if (
    action.type === "Synthesize" &&
    /\b(in)?to (\S+ ){0,2}$/.test(before) &&
    /convert/i.test(text.slice(action.trigger.start, action.trigger.end))
  )
    return "product";
  if (isWorkup) return isSubject && material && ISOLATING.has(action.type) ? "product" : "workup";
  if (!material) return undefined;
  return isReagent(name) || isCatalytic(material, place.scale) ? "reagent" : "reactant";
}

/** A long systematic name is a substrate, even when part of it sounds like a reagent. */
function isReagent(name: string): boolean {
  const isSubstrate = name.length > 45 && /\d-yl/.test(name) && !/uronium|pallad|phosph/.test(name);
  return !isSubstrate && (REAGENT_WORDS.test(name) || REAGENT_FORMULAE.test(name));
}

const millimoles = ({ amounts }: Material): number | undefined =>
  amounts.find(({ measure }) => measure === "amount")?.value?.[0];

function isCatalytic(material: Material, scale: number): boolean {
  const equivalents = material.amounts.find(({ measure }) => measure === "equivalents")?.value?.[0];
  return (equivalents ?? (millimoles(material) ?? Infinity) / scale) < CATALYTIC_SHARE;
}
