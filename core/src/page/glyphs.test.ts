import { expect, test } from "vitest";
import { withSymbolsMended } from "./glyphs";

/** Every second run is in a symbol font. */
const mended = (...runs) =>
  withSymbolsMended(runs.map((str, index) => ({ str, fontName: index % 2 ? "symbol" : "body" })))
    .map(({ str }) => str)
    .join("");

test.each([
  [["IC50 of 5 ", "m", "M"], "IC50 of 5 μM"],
  [["the ", "m", "/z"], "the m/z"],
  [["1.2", "\u0003", "0.1"], "1.2±0.1"],
  [["mp 80", "\uf0b0", "C"], "mp 80°C"],
  [["1650 cm", "\u0001", "1"], "1650 cm-1"],
  [["[α]D =", "\u0001", "12.3"], "[α]D =\ufffd12.3"],
])("%j reads %s", (runs, text) => expect(mended(...runs)).toBe(text));
