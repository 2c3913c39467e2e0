import type { HighlightKind } from "../../../core/src/protocol";

export interface Look {
  name: string;
  example: string;
  /** A tint behind the text, or the style of a line under it. Neither touches the text's own colour. */
  mark: "tint" | "solid" | "dashed" | "dotted";
}

export const LOOKS: Record<HighlightKind, Look> = {
  reactant: { name: "Reactant", example: "gives the product its atoms", mark: "tint" },
  reagent: { name: "Reagent", example: "base, acid, catalyst", mark: "tint" },
  solvent: { name: "Solvent", example: "the reaction's medium", mark: "tint" },
  product: { name: "Product", example: "what is made", mark: "tint" },
  workup: { name: "Work-up", example: "used after the reaction", mark: "tint" },
  compound: { name: "Other compound", example: "argon, CDCl₃", mark: "tint" },
  class: { name: "Class", example: "flavonoids, the ketone", mark: "tint" },
  label: { name: "Compound label", example: "4a", mark: "tint" },
  action: { name: "Action", example: "stirred, filtration", mark: "solid" },
  quantity: { name: "Quantity", example: "1.2 g, 5 mmol", mark: "solid" },
  condition: { name: "Condition", example: "−78 °C, 16 h", mark: "solid" },
  term: { name: "Reaction or enzyme", example: "Suzuki coupling", mark: "dashed" },
  apparatus: { name: "Apparatus", example: "flask", mark: "dashed" },
  description: { name: "State or colour", example: "white solid", mark: "dotted" },
};

export const KINDS = Object.keys(LOOKS) as HighlightKind[];
