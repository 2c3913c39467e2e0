import type { Location } from "../document/article";
import type { ActionType, Role } from "../text/types";
import type { PropertyValue, SpectrumValue } from "../text/values/types";

export type { Location };
export type Property = PropertyValue & Location;
export type Spectrum = SpectrumValue & Location;

export interface Participant {
  name: string;
  role: Role;
  label?: string;
  smiles?: string;
}

/** How a compound was made. */
export interface Preparation extends Location {
  participants: Participant[];
  steps: ActionType[];
  yield?: number;
  /** The general procedure that it follows, whose steps and reagents are included. */
  follows?: string;
}

/** All that a document says of one compound. Its location is where it is introduced. */
export interface Compound extends Location {
  names: string[];
  labels: string[];
  smiles: string | null;
  properties: Property[];
  spectra: Spectrum[];
  state?: string;
  colour?: string;
  preparation?: Preparation;
  /** Where it is drawn, and what was read there. */
  drawing?: Location & { smiles: string | null; molfile: string | null; confidence: number };
  warnings: string[];
}
