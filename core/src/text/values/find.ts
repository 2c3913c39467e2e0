import { byPosition, within } from "../types";
import { findBands } from "./bands";
import { findElementalAnalyses } from "./elemental";
import type { PropertyKind } from "./kinds";
import { findMassSpectra } from "./mass";
import { findNmr } from "./nmr";
import { findProperties } from "./properties";
import type { FoundProperty, FoundSpectrum } from "./types";
import { findYields } from "./yields";

export interface Values {
  properties: FoundProperty[];
  spectra: FoundSpectrum[];
}

export const findSpectra = (text: string): FoundSpectrum[] =>
  [...findNmr(text), ...findBands(text), ...findMassSpectra(text)].sort(byPosition);

export function findValues(text: string, kinds: readonly PropertyKind[]): Values {
  if (!/\d/.test(text)) return { properties: [], spectra: [] };
  const spectra = findSpectra(text);
  const properties = [
    ...findProperties(text, kinds),
    ...findYields(text),
    ...findElementalAnalyses(text),
  ].sort(byPosition);
  // "Quantum yield (Φ) of 0.5" has two cues for one value.
  const isOwn = (property: FoundProperty, index: number): boolean =>
    properties[index - 1]?.start !== property.start &&
    !spectra.some((spectrum) => within(property, spectrum));
  return { properties: properties.filter(isOwn), spectra };
}
