import { expect, test } from "vitest";
import { rdkit, withMol } from "../../chem/rdkit";
import { canonicalSmiles, smilesOfMolfile } from "../../chem/sketch";
import { decode } from "./decode";

const BOND = 27;
const RELATIONS =
  "none single double triple wedge wedge-back hash hash-back wavy bold dashed crossed aromatic same-label".split(
    " ",
  );

const mark = (x, y, kind, glyphs = [], port = 0) => ({
  x: 100 + x * BOND,
  y: 100 + y * BOND,
  kind,
  probability: 0.999,
  glyphs,
  port,
  superscript: 0,
  subscript: 0,
});
const pair = (from, to, given) => ({
  from,
  to,
  probabilities: { ...Object.fromEntries(RELATIONS.map((name) => [name, 1e-9])), ...given },
});

/**
 * Decodes what a perfect network would see. An atom is [x, y, label], and bonds point at a label's
 * first character. A bond is [from, to, relation], or has probabilities in place of the relation.
 */
function read(atoms, bonds, circles = [], brackets = []) {
  const labels = atoms.map(([x, y, text], atom) =>
    text
      ? [...text].map((character, index) =>
          mark(
            x + index * 0.35,
            y,
            "character",
            [{ text: character, probability: 0.999 }],
            Number(index === 0 && bonds.some(([from, to]) => from === atom || to === atom)),
          ),
        )
      : [mark(x, y, "vertex")],
  );
  const pairs = [
    ...labels.flatMap((label) =>
      label.slice(1).map((next, index) => pair(label[index], next, { "same-label": 1 })),
    ),
    ...bonds.map(([from, to, relation = "single"]) =>
      pair(labels[from][0], labels[to][0], typeof relation === "string" ? { [relation]: 1 } : relation),
    ),
  ];
  const marks = [
    ...labels.flat(),
    ...circles.map(([x, y]) => mark(x, y, "circle")),
    ...brackets.map(([x, y]) => mark(x, y, "bracket")),
  ];
  const view = { data: new Float32Array(0), width: 0, height: 0, scale: 1, toSheet: (point) => point };
  const structures = decode({ view, marks, pairs, bondLength: BOND }).drawings;
  for (const { smiles, molfile, inchiKey } of structures.filter((structure) => structure.inchiKey)) {
    const fromMolfile = withMol(
      molfile,
      (mol) => [mol.get_smiles(), rdkit.get_inchikey_for_inchi(mol.get_inchi())],
      { removeHs: true },
    );
    expect(fromMolfile).toEqual([smiles, inchiKey]);
  }
  return structures;
}

const ring = (size) =>
  Array.from({ length: size }, (_, corner) => [
    Math.cos((2 * Math.PI * corner) / size),
    Math.sin((2 * Math.PI * corner) / size),
  ]);
const ringBonds = (size) => Array.from({ length: size }, (_, corner) => [corner, (corner + 1) % size]);
const CENTRE = [
  [0, 0],
  [0, -1, "NH2"],
  [-0.87, 0.5],
  [0.87, 0.5, "CO2H"],
];

test.each([
  [[0, 1, "wedge"], "C[C@@H](N)C(=O)O"],
  [[1, 0, "wedge-back"], "C[C@@H](N)C(=O)O"],
  [[1, 0, "bold"], "C[C@@H](N)C(=O)O"],
  [[0, 1, "hash"], "C[C@H](N)C(=O)O"],
  [[1, 0, "dashed"], "C[C@H](N)C(=O)O"],
  [[0, 1, "wavy"], "CC(N)C(=O)O"],
])("the bond %j makes %s", (bond, smiles) => {
  expect(read(CENTRE, [bond, [0, 2], [0, 3]])[0].smiles).toBe(smiles);
});

test("a double bond has the geometry that is drawn, and none when it is drawn in a line or in a label", () => {
  const butene = (first, last) =>
    read(
      [first, [0, 0], [1, 0], last],
      [
        [0, 1],
        [1, 2, "double"],
        [2, 3],
      ],
    )[0].smiles;
  expect(butene([-0.5, -0.87], [1.5, 0.87])).toBe("C/C=C/C");
  expect(butene([-0.5, 0.87], [1.5, 0.87])).toBe("C/C=C\\C");
  expect(butene([-1, 0.08], [2, 0.08])).toBe("CC=CC");
  expect(
    read(
      [
        [-0.5, 0.87],
        [0, 0],
        [1, 0, "NOH"],
      ],
      [
        [0, 1],
        [1, 2, "double"],
      ],
    )[0].smiles,
  ).toBe("CC=NO");
});

test("a circle makes a ring aromatic, and a written hydrogen stays on its nitrogen", () => {
  expect(read(ring(6), ringBonds(6), [[0, 0]])[0].smiles).toBe("c1ccccc1");
  const imidazole = ring(5).map((corner, index) => [...corner, { 0: "NH", 2: "N" }[index]]);
  expect(read([...imidazole, [0.6, 1.9]], [...ringBonds(5), [1, 5]], [[0, 0]])[0].smiles).toBe("Cc1ncc[nH]1");
});

test("valence overrules a doubtful bond order", () => {
  const star = [
    [0, 0],
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  const [{ smiles, confidence }] = read(star, [
    [0, 1, { double: 0.7, single: 0.3 }],
    [0, 2],
    [0, 3],
    [0, 4],
  ]);
  expect(smiles).toBe("CC(C)(C)C");
  expect(confidence).toBeGreaterThan(0.9);
});

test("a doubtful bond lowers its own confidence and the molecule's", () => {
  const [{ bonds, confidence }] = read(
    [
      [0, 0],
      [1, 0.5],
      [2, 0],
    ],
    [
      [0, 1, { double: 0.7, single: 0.3 }],
      [1, 2],
    ],
  );
  expect(bonds.map((bond) => bond.confidence.toFixed(1))).toEqual(["0.7", "1.0"]);
  expect(confidence).toBeCloseTo(0.7, 1);
});

test("tetramethylammonium without its plus sign is returned for correction, with the nitrogen marked", () => {
  const [structure] = read(
    [
      [0, 0, "N"],
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ],
    [
      [0, 1],
      [0, 2],
      [0, 3],
      [0, 4],
    ],
  );
  expect(structure).toMatchObject({
    smiles: null,
    inchiKey: null,
    confidence: 0,
    warnings: [{ type: "bad-valence" }],
  });
  expect(structure.atoms[structure.warnings[0].atoms[0]].element).toBe("N");
  expect(structure.molfile).toContain("  5  4  0");
});

test("a salt is one structure, two molecules are two, and a caption is none", () => {
  const ethylamine = [
    [0, 0],
    [0.87, 0.5],
    [1.74, 0, "NH2"],
  ];
  const found = read(
    [...ethylamine, [3.4, 0, "HCl"], [0, 2, "(12)"], [9, 0], [9.87, 0.5], [10.74, 0, "OH"]],
    [
      [0, 1],
      [1, 2],
      [5, 6],
      [6, 7],
    ],
  );
  expect(found.map(({ smiles }) => smiles)).toEqual(["CCN.Cl", "CCO"]);
});

test("R groups are named in the SMILES and in the molfile", () => {
  const [{ smiles, molfile, inchiKey }] = read(
    [
      [0, 0, "R1"],
      [1.5, 0.5],
      [2.4, 0, "Ar"],
    ],
    [
      [0, 1],
      [1, 2],
    ],
  );
  expect([smiles, inchiKey]).toEqual(["*C* |$Ar;;R1$|", null]);
  expect(molfile).toMatch(/A {4}\d\nAr\nM {2}RGP {2}1 {3}\d {3}1/);
});

test("an unknown label is kept by name, with a warning and little confidence", () => {
  const [structure] = read(
    [
      [0, 0],
      [0.87, 0.5],
      [1.74, 0, "biotin"],
    ],
    [
      [0, 1],
      [1, 2],
    ],
  );
  expect(structure).toMatchObject({ smiles: "*CC |$biotin;;$|", warnings: [{ type: "unknown-label" }] });
  expect(structure.confidence).toBeLessThan(0.1);
});

test.each([
  ["4", "NCCCCO", false],
  ["n", "NCO |Sg:n:1:n:ht|", true],
])("a bracketed CH2 with the subscript %s is %s", (count, smiles, generic) => {
  const atoms = [
    [0, 0.5, "O"],
    [0.9, 0],
    [1.8, 0.5, "N"],
    [1.55, 0.95, count],
  ];
  const [found] = read(
    atoms,
    [
      [0, 1],
      [1, 2],
    ],
    [],
    [
      [0.45, 0.25],
      [1.35, 0.25],
    ],
  );
  expect(found).toMatchObject({ smiles, generic, warnings: [] });
  expect([smilesOfMolfile(found.molfile), found.atoms.length]).toEqual([smiles, smiles.split(" ")[0].length]);
});

test("a bracket without a partner is not passed over", () => {
  const [found] = read(
    [
      [0, 0.5, "O"],
      [0.9, 0],
      [1.8, 0.5, "N"],
    ],
    [
      [0, 1],
      [1, 2],
    ],
    [],
    [[0.45, 0.25]],
  );
  expect([found.confidence < 0.5, found.warnings[0].type]).toEqual([true, "repeat-unit"]);
});

test("a bond into a ring may join each of its atoms that has room", () => {
  const corners = ring(6).with(3, [-1, 0, "O"]);
  const [{ smiles }] = read([...corners, [0.2, 0.1], [1.6, 0.9, "Cl"]], [...ringBonds(6), [6, 7]]);
  expect([smiles, canonicalSmiles(smiles)]).toEqual(Array(2).fill("*Cl.C1CCOCC1 |m:0:2.3.4.6.7|"));
  expect(canonicalSmiles("O1CCCCC1.Cl* |m:7:1.2.3.4.5|")).toBe(smiles);
});
