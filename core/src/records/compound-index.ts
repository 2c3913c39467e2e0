import { inchiKeyOf } from "../chem/identifiers";
import { nameKey } from "../chem/names/dictionary";
import type { Compound } from "./types";

const skeletonOf = (smiles: string | null): string | undefined =>
  (smiles && inchiKeyOf(smiles)?.slice(0, 14)) || undefined;

/** A table's "I-a-18" is the text's "Example I-a-18", but a plain 18 may be any compound. */
const labelKey = (label: string): string => `label ${label.replace(/^Example (?!\d+$)/, "")}`;

/** Joins what different places say of one compound, by its labels and names. */
export class CompoundIndex {
  readonly compounds: Compound[] = [];
  private readonly byKey = new Map<string, Compound[]>();

  find(labelOrName: string): Compound[] | undefined {
    return this.byKey.get(labelKey(labelOrName)) ?? this.byKey.get(`name ${nameKey(labelOrName)}`);
  }

  add(compound: Compound, isMention: boolean): void {
    // Two names that each have their own spectra are two compounds, unless their structures say otherwise.
    const agrees = (other: Compound): boolean =>
      other.smiles && compound.smiles
        ? other.smiles === compound.smiles || skeletonOf(other.smiles) === skeletonOf(compound.smiles)
        : byName.includes(other) ||
          [other, compound].some(({ names, spectra }) => !names.length || !spectra.length);
    const number = ({ labels }: Compound): string | undefined =>
      labels.find((label) => /^(?:Example )?\d/.test(label));
    const byLabel = compound.labels.flatMap((label) => this.byKey.get(labelKey(label)) ?? []);
    const byName = [...compound.names.map((name) => `name ${nameKey(name)}`), `smiles ${compound.smiles}`]
      .flatMap((key) => this.byKey.get(key) ?? [])
      .filter((other) => !number(other) || !number(compound));
    // A label that two structures claim, as in the examples of a patent, says nothing of which is meant.
    const candidates = [...new Set([...byLabel, ...byName])].filter(agrees);
    const known = candidates.length === 1 || compound.smiles || byName.length ? candidates.at(0) : undefined;
    if (isMention && !known && new Set(byLabel).size === 1)
      return this.add({ ...compound, names: [], smiles: null, warnings: [] }, false);
    if (isMention && !known && byLabel.length && !compound.properties.length) return;
    if (known) {
      const { names, labels, properties, spectra, warnings, ...rest } = compound;
      known.names.push(
        ...names.filter((name) => !known.names.some((other) => nameKey(other) === nameKey(name))),
      );
      known.labels = [...new Set([...known.labels, ...labels])];
      known.properties.push(...properties);
      known.spectra.push(...spectra);
      if (!known.smiles) [known.smiles, known.warnings] = [rest.smiles, warnings];
      // The place of its own section is a better source than that of a passing mention.
      Object.assign(
        known,
        rest.preparation && !known.preparation ? { ...rest, smiles: known.smiles } : { ...rest, ...known },
      );
    } else this.compounds.push(compound);
    const target = known ?? compound;
    for (const key of [
      ...target.labels.map(labelKey),
      ...(target.smiles ? [`smiles ${target.smiles}`] : []),
      ...target.names.map((name) => `name ${nameKey(name)}`),
    ])
      this.byKey.set(key, [...new Set([...(this.byKey.get(key) ?? []), target])]);
  }

  addDrawing(label: string | null, drawing: NonNullable<Compound["drawing"]>): void {
    const isGeneric = !drawing.smiles || drawing.smiles.includes("*");
    const named = label ? (this.find(label) ?? this.find(`Example ${label}`)) : undefined;
    const same = isGeneric ? undefined : this.compounds.find(({ smiles }) => smiles === drawing.smiles);
    const compound = same ?? (named?.length === 1 ? named[0] : undefined);
    if (isGeneric || (!compound && !label)) return;
    if (!compound) {
      const isName = /[a-z]{4}/.test(label ?? "");
      const words = label ? [label] : [];
      const { page, box } = drawing;
      return this.add(
        {
          names: isName ? words : [],
          labels: isName ? [] : words,
          smiles: drawing.smiles,
          properties: [],
          spectra: [],
          drawing,
          warnings: [],
          page,
          box,
        },
        false,
      );
    }
    if (compound.drawing && (compound.drawing.smiles === compound.smiles || !same)) return;
    compound.drawing = drawing;
    compound.smiles ??= drawing.smiles;
    if (skeletonOf(compound.smiles) !== skeletonOf(drawing.smiles))
      compound.warnings.push(
        `The drawing labelled ${label} was read as another structure, ${drawing.smiles}.`,
      );
  }
}
