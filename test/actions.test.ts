import { describe, expect, test } from "vitest";
import { tag } from "../dist/index.js";
import { phrases, roles } from "./tagging";

describe("each action type, with its whole phrase", () => {
  test.each([
    ["Add", "Sodium hydride (1.2 g) was added in portions at 0 °C"],
    ["ApparatusAction", "The flask was fitted with a reflux condenser"],
    ["Concentrate", "The filtrate was concentrated in vacuo"],
    ["Cool", "The mixture was allowed to cool to room temperature"],
    ["Degass", "The solution was degassed with argon for 15 min"],
    ["Dissolve", "The residue was taken up in ethanol (5 mL)"],
    ["Dry", "The organic layer was dried over MgSO4"],
    ["Extract", "Extract the aqueous layer with ether (3 × 20 mL)"],
    ["Filter", "The suspension was filtered through Celite"],
    ["Heat", "The mixture was heated under reflux for 3 h"],
    ["Partition", "The residue was partitioned between water and chloroform"],
    ["Precipitate", "The product was precipitated from hexane"],
    ["Purify", "The residue was purified by chromatography on silica gel"],
    ["Quench", "The reaction was quenched by addition of water"],
    ["Recover", "The solid was collected by filtration"],
    ["Remove", "The solvent was distilled off under reduced pressure"],
    ["Stir", "The mixture was left to stir overnight"],
    ["Synthesize", "The title compound was prepared from aniline (1 g)"],
    ["Wait", "The solution was allowed to stand for 2 h at 4 °C"],
    ["Wash", "The crystals were washed twice with cold methanol"],
    ["Yield", "Benzamide (2.1 g, 85%) was obtained as a white solid"],
  ])("%s", async (type, phrase) => expect(await phrases(`${phrase}.`)).toEqual([`${type}: ${phrase}`]));
});

test.each([
  [
    "To a stirred solution of aniline (1 g) in THF (5 mL) was added acetyl chloride (1 mL), and the mixture was stirred for 2 h.",
    [
      "Dissolve: a stirred solution of aniline (1 g) in THF (5 mL)",
      "Add: To a stirred solution of aniline (1 g) in THF (5 mL) was added acetyl chloride (1 mL)",
      "Stir: the mixture was stirred for 2 h",
    ],
  ],
  [
    "After filtration, the solvent was removed in vacuo to give an oil (2 g).",
    ["Filter: After filtration", "Remove: the solvent was removed in vacuo", "Yield: to give an oil (2 g)"],
  ],
  [
    "The organic layer was washed with water and brine, dried over Na2SO4 and evaporated.",
    [
      "Wash: The organic layer was washed with water and brine",
      "Dry: dried over Na2SO4",
      "Concentrate: evaporated",
    ],
  ],
  [
    "Cool the flask to 0° C. and add methanol (5 mL). Stir for 1 h at 20° C. The mixture was filtered.",
    [
      "Cool: Cool the flask to 0° C",
      "Add: add methanol (5 mL)",
      "Stir: Stir for 1 h at 20° C",
      "Filter: The mixture was filtered",
    ],
  ],
  [
    "The mixture was cooled to 0 °C and triethylamine (1 mL) and DMAP (5 mg) were added with stirring.",
    [
      "Cool: The mixture was cooled to 0 °C",
      "Add: triethylamine (1 mL) and DMAP (5 mg) were added with stirring",
      "Stir: with stirring",
    ],
  ],
  ["Stirred 2 h - - - then filtered\n\n| a | b |\n|---|---|\n", ["Stir: Stirred 2 h", "Filter: filtered"]],
  [
    "THF (((5 mL ??? was added @@ and the residue was dried",
    ["Add: THF (((5 mL ??? was added", "Dry: the residue was dried"],
  ],
])("%j is shared out among its actions", async (text, expected) =>
  expect(await phrases(text)).toEqual(expected),
);

test("adjectives, analysis and provenance are no actions", async () => {
  const text =
    "The oil obtained in Example 2 (1 g) was added to concentrated HCl and distilled water. It was used without further purification. Yield: 80%.";
  expect((await tag(text)).actions.map(({ type }) => type)).toEqual(["Add"]);
});

test("an action has its materials, amounts and conditions", async () => {
  const { actions } = await tag(
    "To 2.0 g of phenol in DMF (10 mL) was added NaH (0.9 g, 22 mmol) at 0 °C over 10 min under nitrogen to give anisole (2 g, 87%).",
  );
  const [dissolve, add, yields] = actions;
  expect([dissolve.nested, add.nested, yields.yield]).toEqual([true, false, 87]);
  expect(add.materials.map(({ text, amounts }) => [text, ...amounts.map((amount) => amount.text)])).toEqual([
    ["phenol", "2.0 g"],
    ["DMF", "10 mL"],
    ["NaH", "0.9 g", "22 mmol"],
    ["nitrogen"],
  ]);
  expect(add.conditions.map(({ text }) => text)).toEqual(["0 °C", "10 min", "under nitrogen"]);
});

test("every compound has a role", async () => {
  const text = `4-Methoxybiphenyl (3): A mixture of 4-bromoanisole (1.87 g, 10 mmol), phenylboronic acid (1.46 g, 12 mmol), K2CO3 (2.8 g) and
Pd(PPh3)4 (0.3 g) in toluene (30 mL) was heated under argon for 5 h. Water was added, and the mixture was extracted with EtOAc.
1H NMR (CDCl3) δ 3.85 (s, 3H).`;
  expect(await roles(text)).toEqual({
    "4-Methoxybiphenyl": "product",
    "4-bromoanisole": "reactant",
    "phenylboronic acid": "reactant",
    K2CO3: "reagent",
    "Pd(PPh3)4": "reagent",
    toluene: "solvent",
    argon: "other",
    Water: "workup",
    EtOAc: "workup",
    CDCl3: "other",
  });
});

test("a solvent that is counted in moles is not called one", async () => {
  expect(
    await roles("Acetone (0.58 g, 10 mmol) was added to aniline (0.93 g, 10 mmol) in ethanol (20 mL)."),
  ).toMatchObject({ Acetone: "reactant", ethanol: "solvent" });
});

test("a procedure goes on into a paragraph that takes it up", async () => {
  const text =
    "Phenol (1 g) in DMF (5 mL) was stirred for 2 h and quenched.\n\nThe mixture was treated with ether (20 mL).";
  for (const lineEnd of ["\n", "\r\n", "\r"])
    expect(await roles(text.replaceAll("\n", lineEnd))).toMatchObject({ DMF: "solvent", ether: "workup" });
});

test("the items of a list are one procedure", async () => {
  const text =
    "1. Dissolve benzaldehyde (1 g) in methanol (10 mL).\n2. Stir for 2 h.\n3. Quench with water.\n4. Add ether (20 mL).\n";
  expect(await roles(text)).toMatchObject({ methanol: "solvent", water: "workup", ether: "workup" });
});
