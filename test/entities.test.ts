import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tag } from "../dist/index.js";
import { entity, found } from "./tagging";

describe("names", () => {
  test.each([
    ["Ethyl (S)-2-(4-fluorophenyl)propanoate (6b)", ["Ethyl (S)-2-(4-fluorophenyl)propanoate"]],
    ["benzylamine HCl", ["benzylamine HCl"]],
    ["Add benzylamine HCl (144 mg) and CuSO4·5H2O (25 mg).", ["benzylamine HCl", "CuSO4·5H2O"]],
    ["Per the SOP, stirred ON with NCS; CNS data to follow.", ["NCS"]],
    ["Aspirin (CAS 50-78-2) shipped on 2024-01-15 as lot 50-78-3.", ["Aspirin", "50-78-2"]],
    [
      "The mixture was cooled in an ice-water bath and stirred with Pd/C in DCM/MeOH.",
      ["Pd/C", "DCM", "MeOH"],
    ],
    ["1H NMR (CDCl3): δ 7.4 (4H, m), 7.2 (br s, 1H, NH), 2.2 (s, 3H).", ["CDCl3"]],
  ])("in %j are %j", async (text, names) => expect(await found(text, "compound")).toEqual(names));

  test("of families are classes", async () => {
    expect(await found("Many flavonoids inhibit the enzyme.", "class")).toEqual(["flavonoids"]);
    expect(await found("The ketone (1.0 g) was dissolved in THF.", "class")).toEqual(["ketone"]);
  });

  test("have a confidence", async () => {
    expect((await entity("Rats were given ibuprofen.", "compound")).confidence).toBeGreaterThan(0.9);
  });

  test("follow the document's own abbreviations, in every paragraph", async () => {
    const { entities } = await tag(
      "We used 2,6-dichlorobenzoquinone (DCBQ) as the acceptor.\n\nNothing happened without DCBQ.",
    );
    expect(entities.at(-1)).toMatchObject({
      text: "DCBQ",
      type: "compound",
      standsFor: "2,6-dichlorobenzoquinone",
    });
    expect(
      await found("Patients had dilated cardiomyopathy (DCM).\n\nDCM was common in the cohort.", "compound"),
    ).toEqual([]);
  });
});

describe("typography neither breaks a name nor shifts a span", () => {
  test.each([
    ["a soft hyphen", "di\u00adchloro\u00admethane", "dichloromethane"],
    ["a non-breaking space", "ethyl\u00a0acetate", "ethyl acetate"],
    ["a non-breaking hyphen", "2\u2011chloropyridine", "2-chloropyridine"],
    ["subscripts", "CH₂Cl₂", "CH2Cl2"],
    ["sub tags", "CH<sub>2</sub>Cl<sub>2", "CH2Cl2"],
    ["italics", "N*,*N*-dimethylaniline", "N,N-dimethylaniline"],
    ["an entity", "&beta;-naphthol", "β-naphthol"],
    ["a wrapped line", "ethyl\r\nacetate", "ethyl acetate"],
    ["a wrap at a hyphen", "2-chloro-\r\n4-nitroaniline", "2-chloro-4-nitroaniline"],
    ["a decomposed accent", "Hu\u0308nig's base", "Hünig's base"],
  ])("%s", async (kind, written, text) => {
    const before = `🧪 The residue was stirred with ${kind === "italics" ? "*" : ""}`;
    const name = await entity(
      `${before}${written}${kind === "sub tags" ? "</sub>" : ""} (5 mL).`,
      "compound",
    );
    expect(name).toMatchObject({ start: before.length, end: before.length + written.length, text });
  });

  test("wherever invisible characters and emoji are put", async () => {
    const clean = "To benzaldehyde (1.06 g) in methanol was added sodium borohydride at 0 °C.";
    const expected = (await tag(clean)).entities.map(({ type, text }) => [type, text]);
    const insertions = fc.array(
      fc.tuple(fc.nat(clean.length), fc.constantFrom("\u00ad", "\u200b", "\u2060")),
      { maxLength: 8 },
    );
    await fc.assert(
      fc.asyncProperty(insertions, async (some) => {
        const text =
          "😀 " +
          some.reduce((sofar, [at, character]) => sofar.slice(0, at) + character + sofar.slice(at), clean);
        const { entities } = await tag(text);
        expect(
          entities.map(({ type, start, end }) => [
            type,
            text.slice(start, end).replace(/\u00ad|\u200b|\u2060/g, ""),
          ]),
        ).toEqual(expected);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

test("code, maths, addresses and front matter are not prose", async () => {
  const text =
    "---\ntitle: toluene\n---\n\nWash with `benzene`, $NaCl$, https://example.org/acetone and [ethanol](notes/methanol.md).\n\n```\nhexane\n```\n";
  expect(await found(text, "compound")).toEqual(["ethanol"]);
});

test("writing about software is left unmarked", async () => {
  const readme = `# Widget\n\nA solid, fast React library for Python and C. Add the package, remove the cache and wait 5 min.\n
- Filter rows with SQL, extract the ZIP and give the API key to CI.\n- The red button takes 2 s to warm up; NO data is sent.\n
Keep the mixture of tabs and spaces. The solution was tested on Ubuntu, Azure and Electron with 16 GB.`;
  expect(await tag(readme)).toEqual({ entities: [], actions: [] });
});

describe("values are given in base units", () => {
  test.each([
    ["250 mg", "quantity", [0.25], "g"],
    ["1,250 mg", "quantity", [1.25], "g"],
    ["2,5 g", "quantity", [2.5], "g"],
    ["50 µL", "quantity", [0.05], "mL"],
    ["0.1 mol", "quantity", [100], "mmol"],
    ["5 mol%", "quantity", [0.05], "equiv"],
    ["−78 °C", "temperature", [-78], "°C"],
    ["0–5 ºC", "temperature", [0, 5], "°C"],
    ["-10 to -5 °C", "temperature", [-10, -5], "°C"],
    ["298 K", "temperature", [24.85], "°C"],
    ["two hours", "time", [120], "min"],
    ["2-3 h", "time", [120, 180], "min"],
    ["50 psi", "pressure", [344.738], "kPa"],
  ])("%s", async (written, type, value, unit) => {
    expect(await entity(`The mixture in toluene was stirred (${written}).`, type)).toMatchObject({
      value,
      unit,
    });
  });
});

test.each([
  ["hexane/EtOAc 4:1", ["hexane", "EtOAc"], [4, 1]],
  ["9:1 DCM–MeOH", ["DCM", "MeOH"], [9, 1]],
  ["chloroform/methanol/water (65:25:4)", ["chloroform", "methanol", "water"], [65, 25, 4]],
  ["5% MeOH in DCM", ["MeOH", "DCM"], [5, 95]],
])("%s is a mixture with its ratio", async (written, components, ratio) => {
  const text = `The residue was purified with ${written} as the eluent.`;
  expect(await entity(text, "mixture")).toMatchObject({ components, ratio });
  expect(await found(text, "mixture")).toEqual([written]);
});

test("the other kinds of entity", async () => {
  const text =
    "In a round-bottom flask under argon, **4g** (2 g) from the Suzuki coupling was stirred with lipase in methanolic ammonia, and N-alkylation gave a pale yellow oil.";
  const kinds = {
    apparatus: ["round-bottom flask"],
    atmosphere: ["under argon"],
    label: ["4g"],
    reaction: ["Suzuki coupling", "alkylation"],
    enzyme: ["lipase"],
    adjective: ["methanolic"],
    prefix: ["N-"],
    colour: ["pale yellow"],
    state: ["oil"],
  };
  for (const [type, texts] of Object.entries(kinds)) expect(await found(text, type)).toEqual(texts);
});

test("any text at all gives spans within it", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constantFrom(
      ..."was added|stirred|THF|(|)|5 mL|in|and|.|,|**|`|\n|\n\n|- |to give|<sub>|[|](| |:|$".split("|"),
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 40 }), async (pieces) => {
      const text = pieces.join(" ");
      const { entities, actions } = await tag(text);
      for (const { start, end } of [...entities, ...actions])
        expect(0 <= start && start < end && end <= text.length).toBe(true);
    }),
    { seed: 1, numRuns: 400 },
  );
});
