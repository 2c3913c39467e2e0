import { compositionOf, parseFormula, writeFormula, type Composition } from "../../chem/formula";
import type { FoundSpectrum } from "../../text/values/types";
import type { In } from "../subjects";
import { ionOf, massToCharge, parseIon, USUAL_IONS } from "./ions";
import { slipAt, spanOfNumber, type Rule, type Slip } from "./rule";

/** In Da. It covers the electron, which many leave out, and older tables of masses. */
const TOLERANCE = 0.0025;
const FOUND_TOLERANCE = { daltons: 0.012, share: 25e-6 };
/** The other isotopes that a calculated mass may be for. */
const ISOTOPE_STEPS: Record<string, number | undefined> = { Br: 1.99795, Cl: 1.99705, B: -0.99637 };
const MANY_ISOTOPES = /^(?:Se|Sn|Te|Ge|Pd|Pt|Ru|Ir|Re|Os|Hg|Zn|Cu|Ag|Ni|Mo|W|Cd|Pb|Gd|Eu|Yb|Sb|D)$/;

function matches(calculated: number, tolerance: number, ion: Composition, charge: number): boolean {
  const shifts = Object.entries(ion).reduce(
    (sums, [symbol, count]) =>
      ISOTOPE_STEPS[symbol]
        ? sums.flatMap((sum) =>
            Array.from(
              { length: Math.min(count, 8) + 1 },
              (_, heavy) => sum + heavy * (ISOTOPE_STEPS[symbol] ?? 0),
            ),
          )
        : sums,
    [0],
  );
  return shifts.some(
    (shift) => Math.abs(massToCharge(ion, charge) + shift / Math.abs(charge) - calculated) <= tolerance,
  );
}

/** `parts` are the compositions of the whole structure and of each of its ions. */
function* slipsIn(spectrum: In<FoundSpectrum>, parts: readonly Composition[]): Generator<Slip> {
  const { passage, calculated, found, text } = spectrum;
  const ion = spectrum.ion ? parseIon(/M ?\+ ?\+ ?1/.test(text) ? "[M+H]+" : spectrum.ion) : undefined;
  const isLabelled = /(?:1[01]|3[57]|79|81) ?(?:B|Cl)|\b(?:13C|15N|18O|2H\b)/.test(
    text.replace(/\[[^\]]*\]/g, ""),
  );
  const formula = spectrum.formula && !isLabelled ? parseFormula(spectrum.formula) : undefined;
  const isWhole =
    !!formula &&
    !/^ ?[\w·(]/.test(
      text
        .replaceAll(" ", "")
        .split(spectrum.formula ?? "")[1]
        .replace(/^(?:\d+[.,]\d|[a-z]{2}|[[(]\W?\d?M|\(\w+\)\W|[FC][a-z]).*/, ""),
    );
  const ions = ion ? [ion] : USUAL_IONS;
  if (!calculated || (spectrum.ion && !ion)) return;
  const place = spanOfNumber(passage, spectrum, calculated);
  const tolerance = TOLERANCE + 10 ** -place.decimals;
  const fitsFound = (mass: number): boolean =>
    !found || Math.abs(found - mass) <= Math.max(FOUND_TOLERANCE.daltons, FOUND_TOLERANCE.share * mass);
  // Many give the mass of the molecule, then the ion that they found.
  const isNeutralFirst =
    !!found &&
    (!!spectrum.formula || !/\][+-]?[ :,]{1,2}[Cc]alc/.test(text)) &&
    !fitsFound(calculated) &&
    ions.some(
      ({ molecules, change, charge }) =>
        Math.abs((molecules * calculated) / Math.abs(charge) + massToCharge(change, charge) - found) < 0.005,
    );
  // With carbons so far off, the spectrum is of another compound than the name that was found for it.
  const molecule = parts.find(
    (part, index) => !index && !(formula && Math.abs(Math.log(formula.C / (part.C || 1))) > 0.3),
  );
  const basis = isWhole ? formula : spectrum.formula || !ion ? undefined : molecule;

  if (basis && !Object.keys(basis).some((symbol) => MANY_ISOTOPES.test(symbol))) {
    const isMolecule = parts.some((part) => writeFormula(part) === writeFormula(basis));
    // A formula may be the ion's or the molecule's.
    const asWritten = { composition: basis, charge: ion?.charge ?? 1 };
    const asIons = ions.flatMap((one) =>
      (formula ? [basis] : parts).map((part) => ({ composition: ionOf(part, one), charge: one.charge })),
    );
    const readings =
      isMolecule && ion && !isNeutralFirst && !formula
        ? asIons
        : isMolecule && ion
          ? [...asIons, asWritten]
          : [asWritten, ...asIons, { ...asWritten, charge: 2 }];
    if (!readings.some(({ composition, charge }) => matches(calculated, tolerance, composition, charge))) {
      const distance = ({ composition, charge }: typeof asWritten): number =>
        Math.abs(massToCharge(composition, charge) - calculated);
      const meant =
        ion && readings.length > 1 && distance(readings[1]) < Math.min(0.5, distance(readings[0]))
          ? readings[1]
          : readings[0];
      const mass = massToCharge(meant.composition, meant.charge).toFixed(4);
      const cause = matches(calculated, tolerance, basis, 1)
        ? " That is the mass of the neutral molecule."
        : "";
      yield slipAt(
        passage,
        place,
        `${writeFormula(meant.composition)}${meant.charge > 0 ? "⁺" : "⁻"} is ${mass}, not ${calculated.toFixed(place.decimals)}.${cause}`,
        mass,
      );
      return;
    }
  }
  // With several pairs in a list, the found mass may be another pair's.
  if ((text.match(/[Cc]alc/g) ?? []).length > 1) return;
  const isIsotope =
    !!found &&
    [1.998, 3.996].some((step) => fitsFound(calculated + step) || fitsFound(calculated - step)) &&
    /Br|Cl/.test(text);
  if (found && !fitsFound(calculated) && !isNeutralFirst && !isIsotope) {
    const error = Math.abs(found - calculated);
    yield slipAt(
      passage,
      spanOfNumber(passage, spectrum, found),
      `Found ${found} is ${error.toFixed(4)} (${((1e6 * error) / calculated).toFixed(0)} ppm) from the calculated ${calculated}.`,
    );
  }
  const isPossible = (part: Composition): boolean =>
    [...USUAL_IONS, ...ions].some((one) => writeFormula(ionOf(part, one)) === writeFormula(formula ?? {}));
  if (molecule && isWhole && !parts.some(isPossible) && !/fragment|loss|M ?- ?[A-Z][a-z]{2}/.test(text)) {
    const at = text.indexOf("C", text.search(/C ?\d/));
    const span = { start: spectrum.start + at, end: spectrum.start + at + (spectrum.formula?.length ?? 0) };
    yield slipAt(
      passage,
      span,
      `The structure is ${writeFormula(molecule)}${ion ? `, so ${spectrum.ion} is ${writeFormula(ionOf(molecule, ion))}` : ""}, not ${spectrum.formula}.`,
    );
  }
}

/** The calculated mass against the formula and the ion, the found against the calculated, and the formula against the structure. */
export const hrms: Rule = {
  name: "hrms",
  async *check(scope) {
    for (const subject of scope.subjects) {
      await scope.pause();
      const spectra = subject.spectra.filter(({ type }) => type === "HRMS");
      const smiles = spectra.length === 1 ? (await scope.structureOf(subject))?.smiles : undefined;
      const parts = smiles
        ? [...new Set([smiles, ...smiles.split(" ")[0].split(".")])].map(
            (part) => compositionOf(part)?.composition ?? {},
          )
        : [];
      for (const spectrum of spectra) yield* slipsIn(spectrum, parts);
    }
  },
};
