import type { Span } from "../types";

export interface Conditions {
  solvent?: string;
  /** As written. */
  temperature?: string;
  apparatus?: string;
}

export interface PropertyValue extends Conditions {
  type: string;
  /** One number, or the two ends of a range. Empty for "n.d." or a grade. */
  value: number[];
  unit: string;
  /** The value as it is written: ">10 μM", "127-129 °C (dec.)". */
  text: string;
  /** Present when the value is a limit or an estimate. */
  relation?: "<" | ">" | "~";
  uncertainty?: number;
  /** What an activity was measured against. */
  target?: string;
  pressure?: string;
  concentration?: string;
  /** For an elemental analysis, with the per cent of each element. */
  formula?: string;
  calculated?: Record<string, number>;
  found?: Record<string, number>;
  /** In a table: its column's heading, and the footnotes on it. */
  heading?: string;
  note?: string;
}

export interface Peak {
  value: number[];
  multiplicity?: string;
  /** In Hz. */
  coupling?: number[];
  count?: number;
  assignment?: string;
  intensity?: string;
  /** The molar absorption coefficient, also where its logarithm is printed. */
  extinction?: number;
}

export interface SpectrumValue extends Conditions {
  /** "1H NMR" and the like for other nuclei, "IR", "UV-vis", "MS" or "HRMS". */
  type: string;
  peaks: Peak[];
  text: string;
  /** In MHz. */
  frequency?: number;
  calculated?: number;
  found?: number;
  formula?: string;
  ion?: string;
}

/** In a paragraph's prose. */
export type FoundProperty = PropertyValue & Span;
export type FoundSpectrum = SpectrumValue & Span;
