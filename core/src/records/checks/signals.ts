import { compositionOf, parseFormula } from "../../chem/formula";
import { slipAt, type Rule } from "./rule";

/** A sample of several species has more signals than one structure. */
const SEVERAL =
  /rotamer|isomer|mixture|major|minor|diastereo|tautomer|conformer|anomer|epimer|\bd\.?r\b|\bE\/Z|salt|solvent|impur/i;

/** More ¹H or ¹³C signals than the structure has atoms. Fewer are usual: protons exchange, and signals overlap. */
export const signals: Rule = {
  name: "nmr-signals",
  async *check(scope) {
    for (const subject of scope.subjects) {
      await scope.pause();
      const spectra = subject.spectra.filter(({ type }) => /^(?:1H|13C) NMR/.test(type));
      // Two spectra of one kind may be of two compounds.
      const smiles =
        spectra.length === new Set(spectra.map(({ type }) => type)).size && spectra.length
          ? (await scope.structureOf(subject))?.smiles
          : undefined;
      const composition = smiles && compositionOf(smiles)?.composition;
      const prose = subject.stretches
        .map(({ passage, start, end }) => passage.analysis.prose.text.slice(start, end))
        .join(" ");
      if (
        !composition ||
        SEVERAL.test(
          prose.replace(/\b(?:reaction|the|a|this|resulting|crude) mixture|[Tt]he solvents?/gi, ""),
        )
      )
        continue;
      // Where the mass spectrum shows a larger molecule, it is the name that is wrong, which another rule tells.
      const formulae = [...subject.spectra, ...subject.properties].map(
        ({ formula = "" }) => parseFormula(formula) ?? {},
      );
      if (formulae.some((formula) => formula.C > composition.C)) continue;
      for (const spectrum of spectra) {
        const isProton = spectrum.type === "1H NMR";
        const limit = composition[isProton ? "H" : "C"] || 0;
        const shifts = new Set(spectrum.peaks.map(({ value }) => value[0]));
        const total = isProton ? spectrum.peaks.reduce((sum, { count = 0 }) => sum + count, 0) : shifts.size;
        // An amine may be measured as its salt; fluorine and phosphorus split carbons, whose lines some list singly.
        const spare = isProton
          ? Number("N" in composition && /TFA|HCl|hydrochlor|trifluoroacet|HPLC|formic|acidif/.test(prose)) *
            2
          : "F" in composition || "P" in composition || "D" in composition
            ? Infinity
            : [...shifts].filter((shift) => Math.abs(shift - 77.1) < 0.6 || Math.abs(shift - 39.6) < 0.8)
                .length;
        const isSplit =
          spectrum.peaks.some(({ count = 0 }) => count % 1) ||
          (!isProton && !/@.*@/.test(smiles) && total >= 1.25 * limit);
        // So far off, the spectrum is of another compound than the name that was found for it.
        if (total <= limit + spare || isSplit || total > 1.4 * limit + 5) continue;
        const span = {
          start: spectrum.start,
          end: spectrum.start + Math.max(spectrum.text.indexOf("NMR") + 3, 3),
        };
        yield slipAt(
          spectrum.passage,
          span,
          isProton
            ? `The signals add up to ${total} H, but the structure has ${limit}.`
            : `There are ${total} signals, but the structure has ${limit} carbons.`,
        );
      }
    }
  },
};
