import type { Analysis } from "../text/analyse";
import type { Mention } from "../text/grammar/materials";
import type { Action, Entity, Material, Role } from "../text/types";
import type { Passage } from "./document";
import { isProcedure, isTitle } from "./results";

/** A paragraph of steps, or a list of them. */
export interface Procedure {
  /** The heading just above it, when there is one. */
  title?: string;
  passages: Passage[];
}

export interface Reagent {
  name: string;
  role?: Role;
  /** In g/mol. */
  molarMass?: number;
  /** As written. */
  amount: string;
  millimoles?: number;
  equivalents?: number;
}

const TITLE_LENGTH = 48;

export function findProcedures(passages: readonly Passage[]): Procedure[] {
  const procedures: Procedure[] = [];
  let open: Procedure | undefined;
  for (const [index, passage] of passages.entries()) {
    if (!passage.continues) open = undefined;
    if (!isProcedure(passage) || passage.kind === "cell" || passage.kind === "heading") continue;
    if (!open)
      procedures.push(
        (open = {
          title:
            index && isTitle(passages, index - 1)
              ? passages[index - 1].analysis.prose.text.trim()
              : undefined,
          passages: [],
        }),
      );
    open.passages.push(passage);
  }
  return procedures;
}

export function titleOf({ title, passages }: Procedure): string {
  if (title) return title;
  const mentions = passages.flatMap(({ analysis }) =>
    analysis.sentences.flatMap((sentence) => sentence.mentions),
  );
  const product = mentions.find(({ material, entity }) => material.role === "product" && entity);
  const { text } = passages[0].analysis.prose;
  return product?.material.text ?? (text.length > TITLE_LENGTH ? `${text.slice(0, TITLE_LENGTH)}…` : text);
}

// An editor asks for every outline after each keystroke, and all but one are unchanged.
const outlines = new WeakMap<Analysis, string>();

export function outlineOf({ passages }: Procedure): string {
  const parts = passages.map(({ analysis }) => {
    const outline =
      outlines.get(analysis) ??
      analysis.sentences
        .flatMap(({ actions }) => actions.filter(({ nested }) => !nested).map(summarise))
        .join(" → ");
    outlines.set(analysis, outline);
    return outline;
  });
  return parts.join(" → ");
}

/** The step in a few words: "Stir 16 h, rt" or "Yield 85%". */
export function summarise({ type, conditions, yield: percent }: Action): string {
  const of = (wanted: Entity["type"]): string[] =>
    conditions
      .filter((condition) => condition.type === wanted)
      .map(({ text }) => text.replace(/^(room|ambient) temp\w*$/i, "rt"));
  const details = percent === undefined ? [...of("time"), ...of("temperature")] : [`${percent}%`];
  return `${type} ${details.join(", ")}`.trim();
}

/** What goes into the reaction, and what comes out. Equivalents count from the scarcest reactant. */
export async function reagentsOf(
  { passages }: Procedure,
  weigh: (mention: Mention) => Promise<number | undefined>,
): Promise<Reagent[]> {
  const mentions = passages.flatMap(({ analysis }) =>
    analysis.sentences.flatMap((sentence) => sentence.mentions),
  );
  const materials = mentions.map(({ material }) => material);
  const masses = new Map(
    await Promise.all(mentions.map(async (mention) => [mention.material, await weigh(mention)] as const)),
  );
  const millimolesOf = (material: Material): number | undefined =>
    statedMillimoles(material) ?? weighedMillimoles(material, masses.get(material));
  const listed = materials.filter(({ role, amounts, text }, index) => {
    const isRepeat =
      !amounts.length &&
      materials.some(
        (other, at) =>
          other.text.toLowerCase() === text.toLowerCase() && (at < index || other.amounts.length > 0),
      );
    return role && role !== "workup" && role !== "other" && !isRepeat;
  });
  const reactants = listed.filter(({ role }) => role === "reactant");
  const stated = (material: Material): number | undefined => valueOf(material, "equivalents");
  const calibrated = listed.find((material) => millimolesOf(material) && stated(material));
  // When the text gives both for one compound, its own choice of one equivalent stands.
  const oneEquivalent = calibrated
    ? (millimolesOf(calibrated) ?? 0) / (stated(calibrated) ?? 1)
    : Math.min(...reactants.map((material) => millimolesOf(material) ?? Infinity));
  const isKnown = Number.isFinite(oneEquivalent) && oneEquivalent > 0;
  return listed.map((material) => {
    const [millimoles, equivalents] = [millimolesOf(material), stated(material)];
    return {
      name: material.text,
      role: material.role,
      molarMass: masses.get(material),
      amount: material.amounts
        .filter(({ measure }) => measure !== "amount" && measure !== "equivalents")
        .map(({ text }) => text)
        .join(", "),
      millimoles: millimoles ?? (isKnown && equivalents ? equivalents * oneEquivalent : undefined),
      equivalents: equivalents ?? (isKnown && millimoles ? millimoles / oneEquivalent : undefined),
    };
  });
}

export function valueOf({ amounts }: Material, wanted: Entity["measure"]): number | undefined {
  const found = amounts.find(({ measure }) => measure === wanted);
  return found?.value?.length === 1 ? found.value[0] * (found.times ?? 1) : undefined;
}

/** A percentage beside a mass is its purity, or its strength in oil or water. */
export function weighedMillimoles(material: Material, molarMass: number | undefined): number | undefined {
  const purity = material.role === "product" ? 100 : (valueOf(material, "percent") ?? 100);
  const grams = valueOf(material, "mass");
  return grams && molarMass ? (10 * purity * grams) / molarMass : undefined;
}

export function statedMillimoles(material: Material): number | undefined {
  const [volume, molarity] = [valueOf(material, "volume"), valueOf(material, "concentration")];
  // The molarity after a solvent, "THF (10 mL, 0.1 M)", is the reaction's.
  return (
    valueOf(material, "amount") ??
    (volume && molarity && material.role !== "solvent" ? volume * molarity : undefined)
  );
}

export function reagentTable(reagents: readonly Reagent[]): string {
  const number = (value: number | undefined): string =>
    value === undefined ? "" : String(Number(value.toPrecision(3)));
  const escaped = (text: string): string => text.replace(/[\\`*_[\]<>|~^$&]/g, "\\$&");
  const rows = reagents.map(({ name, role = "", molarMass, amount, millimoles, equivalents }) => [
    escaped(name),
    role,
    molarMass?.toFixed(2) ?? "",
    escaped(amount),
    number(millimoles),
    number(equivalents),
  ]);
  const table = [
    ["Compound", "Role", "g/mol", "Amount", "mmol", "Equiv"],
    ["---", "---", "--:", "---", "--:", "--:"],
    ...rows,
  ];
  return table.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
