import { expect, test } from "vitest";
import { name, resolve } from "../dist/index.js";
import { file, folder, runWith } from "./command";
import { canonical } from "./drawings";

const resolved = async (text) => (await resolve([text], folder))[0];

test.each([
  ["4-bromoaniline", "Nc1ccc(Br)cc1"],
  ["ethyl (S)-2-(4-fluorophenyl)propanoate", "CCOC(=O)[C@@H](C)c1ccc(F)cc1"],
  ["4-bromo\u00adani\u00adline", "Nc1ccc(Br)cc1"],
  ["2, 4- dichloro-\nphenol", "Oc1ccc(Cl)cc1Cl"],
  ["benzylamine HCl", "Cl.NCc1ccccc1"],
  ["caffeine", "Cn1c(=O)c2c(ncn2C)n(C)c1=O"],
  ["DIPEA", "CCN(C(C)C)C(C)C"],
])("%j resolves", async (text, smiles) => expect((await resolved(text)).smiles).toBe(canonical(smiles)));

test("a formula has a mass, and a word has nothing", async () => {
  expect([(await resolved("K2CO3")).mass, await resolved("mixture")]).toEqual([
    expect.closeTo(138.2, 1),
    undefined,
  ]);
});

test.each([
  ["(1r,4r)-4-aminocyclohexan-1-ol", "NC1CCC(O)CC1"],
  ["trans-(1R,2R)-2-aminocyclopentan-1-ol", "NC1CCCC1O"],
])("%s gives its skeleton at least, and never loses stereo silently", async (text, skeleton) => {
  const { smiles, warnings } = await resolved(text);
  expect(canonical(smiles.replaceAll("@", ""))).toBe(skeleton);
  expect(smiles.includes("@") || /stereo/i.test(warnings[0].message)).toBe(true);
});

test.each([
  ["CC(=O)Nc1ccc(O)cc1", "N-(4-hydroxyphenyl)acetamide"],
  ["CC(C)Cc1ccc(cc1)[C@H](C)C(=O)O", "(2S)-2-[4-(2-methylpropyl)phenyl]propanoic acid"],
  ["CCOC(=O)/C=C/c1ccccc1", "ethyl (2E)-3-phenylprop-2-enoate"],
  ["Cn1ccc2cc(Br)ccc21", "5-bromo-1-methyl-1H-indole"],
  ["*c1ccccc1", null],
  ["C1CC", null],
])("%s is named %s", async (smiles, expected) => expect((await name([smiles]))[0].name).toBe(expected));

test("the commands keep a line for each line, and use a group's own names", () => {
  file("kekulens.json", JSON.stringify({ names: { "AB-12": "CCS" } }));
  expect(runWith({ input: "ethanol\r\n\r\nnonsense\r\nAB-12\r\n" }, "resolve").stdout).toBe("CCO\n\n\nCCS\n");
  expect(runWith({ input: "CCO first\nC1CC\nCC\n" }, "name").stdout).toBe("ethanol\n\nethane\n");
  file("kekulens.json", JSON.stringify({ names: { "AB-12": "C1CC" } }));
  expect(runWith({}, "resolve", "ethanol").stderr).toContain("names.AB-12: not a valid SMILES");
  file("kekulens.json", "{}");
});
