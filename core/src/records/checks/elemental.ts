import { molarMass, parseFormula } from "../../chem/formula";
import { slipAt, spanOfNumber, type Rule } from "./rule";

/** In percentage points. A found value may be poor, but beyond this it is mistyped. */
const TOLERANCE = { calculated: 0.22, found: 2 };
/** After the formula, these show that it goes on in a way that was not read. */
const UNREAD =
  /^(?: ?[·.×x*+&/-] ?[\d(A-Z](?![a-z]{3}|, ?\d)| ?\(?\d\.\d+ ?[A-Z]|[A-Za-z\d]| ?\((?![\d.]+\)|%|M))|hydrate|solvate|containing|H2O|water/;

/** An elemental analysis against its formula. */
export const elemental: Rule = {
  name: "elemental-analysis",
  async *check(scope) {
    for (const analysis of scope.subjects.flatMap(({ properties }) =>
      properties.filter(({ type }) => type === "elementalAnalysis"),
    )) {
      await scope.pause();
      const { formula: written = "", passage, text } = analysis;
      const formula = parseFormula(written);
      const bare = text.replaceAll(" ", "").replace(/[×x*+]/g, "·");
      const rest = bare.includes(written)
        ? bare
            .slice(bare.indexOf(written) + written.length)
            .replace(/^(?:requires|[Ff]ound|[Cc]alc|C(?=[,:=]?\d\d\.))/, ":")
        : "A";
      if (!formula || UNREAD.test(rest) || /\d1[01]B/.test(written)) continue;
      const percentOf = (element: string): number =>
        (100 * molarMass({ [element]: formula[element] || 0 })) / molarMass(formula);
      for (const kind of ["calculated", "found"] as const) {
        const wrong = Object.entries(analysis[kind] ?? {}).filter(
          ([element, value]) => Math.abs(percentOf(element) - value) > TOLERANCE[kind],
        );
        if (!wrong.length) continue;
        const [[element, value]] = wrong;
        const sums = wrong
          .map(([symbol, stated]) => `${symbol} ${percentOf(symbol).toFixed(2)}%, not ${stated}`)
          .join("; ");
        yield slipAt(
          passage,
          spanOfNumber(passage, analysis, value),
          `${written} has ${sums}.`,
          kind === "calculated" && wrong.length === 1 ? percentOf(element).toFixed(2) : undefined,
        );
        break;
      }
    }
  },
};
