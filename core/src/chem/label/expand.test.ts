import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { identify } from "../identifiers";
import { append } from "../molecule";
import { withMol } from "../rdkit";
import { COMPANIONS, fragmentOf, GROUPS } from "../vocabulary";
import { readCompanion } from "./companion";
import { expandLabel } from "./expand";

/** "-OMe" has a bond at its left, "MeO-" at its right and "=NOH" a double one. Bonds lead to I, then Br. */
function read(drawn) {
  const [, left, text, right] = /^([-=]?)(.*?)((?<!\^)[-=])?$/.exec(drawn);
  const ends = [
    [left, 0],
    [right, text.replaceAll("^", "").length - 1],
  ].filter(([bond]) => bond);
  const ports = ends.map(([bond, character]) => ({ order: bond === "=" ? 2 : 1, character }));
  const fragment = expandLabel(text, ports)?.fragment;
  if (!fragment) return undefined;
  const whole = { atoms: [], bonds: [] };
  append(whole, fragment);
  ports.forEach(({ order }, port) => {
    const to = whole.atoms.push({ element: order === 2 ? "C" : ["I", "Br"][port] }) - 1;
    whole.bonds.push({ from: fragment.sockets[port], to, order });
  });
  return identify({ ...whole, atoms: whole.atoms.map((atom) => ({ ...atom, x: 0, y: 0 })) }).smiles;
}

const canonical = (smiles) => withMol(smiles, (mol) => mol.get_smiles());

describe("a label", () => {
  test.each([
    ["-OMe MeO- -OCH3 H3CO- CH3O-", "IOC"],
    ["-CO2Et EtO2C- -COOEt EtOOC- -CO2C2H5 C2H5OOC- -C(O)OEt -C(=O)OCH2CH3", "IC(=O)OCC"],
    ["-OAc AcO- -OCOCH3 CH3COO- -OC(O)Me -O2CCH3", "IOC(C)=O"],
    ["-NHBoc BocHN- BocNH-", "INC(=O)OC(C)(C)C"],
    ["-CF3 F3C- CF3-", "IC(F)(F)F"],
    ["-NO2 O2N- NO2-", "I[N+](=O)[O-]"],
    ["-CN NC-", "IC#N"],
    ["-NC CN-", "I[N+]#[C-]"],
    ["-CHO OHC-", "IC=O"],
    ["-SO2NH2 H2NO2S- H2NSO2-", "IS(N)(=O)=O"],
    ["-SO2Me MeO2S- MeSO2- CH3SO2- -Ms", "IS(C)(=O)=O"],
    ["-SO3H HO3S-", "IS(=O)(=O)O"],
    ["-PO3H2 -P(O)(OH)2 (HO)2OP-", "IP(=O)(O)O"],
    ["-N(CH3)2 (H3C)2N- (CH3)2N- Me2N- -NMe2", "IN(C)C"],
    ["-tBu t-Bu- -^tBu -Bu^t -C(CH3)3 (H3C)3C-", "IC(C)(C)C"],
    ["-C6H13 -n-C6H13 H13C6- -(CH2)5CH3 CH3(CH2)5-", "ICCCCCC"],
    ["-B(OH)2 (HO)2B-", "IB(O)O"],
    ["-OTBS TBSO- -OSiMe2tBu", "IO[Si](C)(C)C(C)(C)C"],
    ["-CONHMe MeHNOC- MeNHCO-", "IC(=O)NC"],
    ["-(CH2)4-", "ICCCCBr"],
    ["-OCH2-", "IOCBr"],
    ["-CONH-", "IC(=O)NBr"],
    ["-NHCO-", "INC(=O)Br"],
    ["-SO2-", "IS(=O)(=O)Br"],
    ["-NH3^+ ^+H3N-", "I[NH3+]"],
    ["-NMe3^+ -N^+(CH3)3", "I[N+](C)(C)C"],
    ["-COO^- -CO2^-", "IC(=O)[O-]"],
    ["-O^-Na^+", "I[O-].[Na+]"],
    ["-^1^3CH3", "I[13CH3]"],
    ["-CD3", "IC([2H])([2H])[2H]"],
    ["=NOH HON=", "C=NO"],
    ["-N -NH2 H2N-", "IN"],
    ["-Br -Br+", "IBr"],
  ])("%s is %s", (spellings, smiles) => {
    for (const drawn of spellings.split(" "))
      expect([drawn, read(drawn)]).toEqual([drawn, canonical(smiles)]);
  });

  test.each([
    ["-R^1", "*I |$R1;$|"],
    ["-OR2", "*OI |$R2;;$|"],
    ["-NR^1R^2", "*N(*)I |$R1;;R2;$|"],
    ["-Ar", "*I |$Ar;$|"],
    ["-(CH2)n-", "Br*I |$;(CH2)n;$|"],
  ])("%s keeps its variables as %s", (drawn, cxsmiles) => expect(read(drawn)).toBe(cxsmiles));

  test.each(["-Example", "=Cl", "-NH4", "-(CH2"])("%s has no reading", (drawn) =>
    expect(read(drawn)).toBeUndefined(),
  );

  test("that has a reading always gives a valid molecule", () => {
    const parts = fc.array(
      fc.constantFrom(..."C H O N S P F Cl 2 3 ( ) Me Et Ph ^+ ^- CH2 CO Si B".split(" ")),
      { minLength: 1, maxLength: 7 },
    );
    fc.assert(
      fc.property(parts, (some) => read(`-${some.join("")}`) !== null),
      { seed: 1, numRuns: 1500 },
    );
  });
});

test("every group and companion in the vocabulary is a valid SMILES with the right sockets", () => {
  for (const smiles of GROUPS.values())
    expect(fragmentOf(smiles).sockets.length).toBe(smiles.split("*").length - 1);
  for (const smiles of COMPANIONS.values()) expect(fragmentOf(smiles).atoms.length).toBeGreaterThan(0);
});

test("loose text is a salt only when it is a known one", () => {
  expect(readCompanion(".2HCl")).toMatchObject({ amount: 2, fragment: { atoms: [{ element: "Cl" }] } });
  expect(readCompanion("Ca^2^+").fragment.atoms).toEqual([{ element: "Ca", charge: 2 }]);
  for (const caption of ["C27H25ClN5O3", "(1)", "I", "Ar-", "Chiral"])
    expect(readCompanion(caption)).toBeUndefined();
});
