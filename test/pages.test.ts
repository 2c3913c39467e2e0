import sharp from "sharp";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine } from "../dist/index.js";
import { canonical, png, rdkitSvg } from "./drawings";
import { A4, grid, markush, pdfOf, scanOf, scheme, SIX } from "./pdfs";

const engine = createEngine();
afterAll(() => engine.dispose());

const firstPage = async (file) => (await engine.recognize(await file))[0];
const read = async (file) => (await firstPage(file)).structures;
const pairs = (structures) => structures.map(({ label, smiles }) => [label, smiles]);
const LABELLED = SIX.map((smiles, index) => [`4${"abcdef"[index]}`, canonical(smiles)]);
const CHOLESTEROL = "CC(C)CCCC(C)C1CCC2C3CC=C4CC(O)CCC4(C)C3CCC12C";

const scanned = async (pdf, change = (image) => image) => {
  const picture = await change(sharp(await scanOf(await pdf))).toBuffer();
  const { width, height } = await sharp(picture).metadata();
  return pdfOf((page) => page.picture(picture, 0, 0, A4[0], (A4[0] * height) / width));
};

describe("each structure has its label", () => {
  test("from the text layer, with its figure and its box in points", async () => {
    const structures = await read(pdfOf(grid));
    expect(pairs(structures)).toEqual(LABELLED);
    const {
      box: [x, y, width, height],
      figure,
    } = structures[0];
    expect([figure, Math.abs(x + width / 2 - 150) < 4, Math.abs(y + height / 2 - 150) < 4]).toEqual([
      "Figure 2",
      true,
      true,
    ]);
  });

  test("in a scan", async () => expect(pairs(await read(scanned(pdfOf(grid))))).toEqual(LABELLED));

  test.each([90, 270])("on a page turned by %i°", async (angle) => {
    const structures = await read(pdfOf((page) => [grid(page), page.turn(angle)]));
    expect(pairs(structures)).toEqual(LABELLED);
    const [x, , width] = structures[0].box;
    expect(x + width / 2).toBeCloseTo(angle === 90 ? A4[1] - 150 : 150, -1);
  });

  test("when it is a name, which OCR reads in a scan", async () => {
    const pdf = pdfOf((page) => [
      page.molecule("CC(=O)Nc1ccc(O)cc1", 300, 200),
      page.centred("Paracetamol", 300, 245),
    ]);
    for (const file of [pdf, scanned(pdf)])
      expect(await read(file)).toMatchObject([{ label: "Paracetamol" }]);
  });

  test("when it stands at the side", async () => {
    const pdf = pdfOf((page) => [
      page.molecule(SIX[1], 200, 200),
      page.text("(II)", 480, 200),
      page.text("Example 19", 60, 403),
      page.molecule(SIX[2], 200, 400),
    ]);
    expect((await read(pdf)).map(({ label }) => label)).toEqual(["(II)", "Example 19"]);
  });
});

test("six small structures and a page-sized one need no mode", async () => {
  const pages = await engine.recognize(
    await pdfOf(grid, (page) => page.molecule(CHOLESTEROL, 297, 420, { scale: 1 })),
  );
  expect(pages.map(({ structures }) => structures.length)).toEqual([6, 1]);
  expect(pages[1].structures[0].smiles).toBe(canonical(CHOLESTEROL));
});

test("a table's rules take no outer group away, add none, and cast no doubt", async () => {
  let box;
  const [structure, ...others] = await read(
    pdfOf((page) => {
      box = page.molecule("Cc1ccc(S(N)(=O)=O)cc1", 300, 200, { padding: 0.02 });
      const [x, y, width, height] = box;
      page.path(`M60 ${y - 3}H540M60 ${y + height + 3}H540M${x - 3} 100V400M${x + width + 3} 100V400`);
    }),
  );
  expect([structure.smiles, others]).toEqual(["Cc1ccc(S(N)(=O)=O)cc1", []]);
  expect(structure.box[2] / box[2]).toBeCloseTo(1, 0.7);
  expect(structure.confidence).toBeGreaterThan(0.7);
});

describe("nothing is found in", () => {
  test.each(
    Object.entries({
      "a blank page": () => undefined,
      "a hexagonal logo": (page) => [
        page.path("M300 100l52 30v60l-52 30l-52 -30v-60z", { borderWidth: 9 }),
        page.text("K", 282, 180, 56),
        page.text("Kekulé Labs", 245, 260, 20),
      ],
      "a bar chart": (page) => {
        page.path("M100 100V300H400");
        [60, 150, 90, 180, 40].forEach((height, bar) => [
          page.path(`M${115 + bar * 55} 300v-${height}h35v${height}`),
          page.text(String(bar + 1), 130 + bar * 55, 315),
        ]);
      },
      "a zigzag plot": (page) => {
        page.path("M100 100V300H400M100 280l50 -90l50 40l50 -110l50 60l50 -70");
        [0, 1, 2, 3, 4].forEach((tick) => [
          page.text(String(tick * 10), 82, 303 - tick * 45),
          page.path(`M96 ${300 - tick * 45}h4`),
        ]);
      },
      prose: (page) =>
        Array.from({ length: 40 }, (_, line) =>
          page.text(
            "The C-H and C=O bonds of CH3-CO-CH3 were compared with those in HCl, N2 and water.",
            60,
            80 + line * 12,
          ),
        ),
    }),
  )("%s", async (_, draw) => expect(await read(pdfOf(draw))).toEqual([]));
});

describe("a scaffold gives exactly its listed compounds", () => {
  const EXPECTED = [
    ["7a", "O=C(O)c1ccc(F)cc1"],
    ["7b", "Cc1cc(Cl)ccc1C(=O)O"],
  ];
  const legend = (page) => [markush(page), page.centred("7a R1 = F, R2 = H; 7b R1 = Cl, R2 = Me", 300, 255)];
  const table = (page) => {
    markush(page);
    [
      ["Compound", "R1", "R2", "IC50"],
      ["7a", "F", "H", "12"],
      ["7b", "Cl", "Me", "3.4"],
    ].forEach((cells, row) =>
      cells.forEach((cell, column) => page.text(cell, 200 + column * 60, 265 + row * 14)),
    );
  };

  test.each([
    ["from a legend", () => pdfOf(legend)],
    ["from a scanned legend", () => scanned(pdfOf(legend))],
    ["from a table", () => pdfOf(table)],
    ["from a scanned table", () => scanned(pdfOf(table))],
  ])("%s", async (_, make) => {
    const [scaffold, ...others] = await read(make());
    expect([scaffold.generic, scaffold.label === "7a", others, pairs(scaffold.compounds)]).toEqual([
      true,
      false,
      [],
      EXPECTED,
    ]);
  });
});

test("a lettered circle on a floating bond is generic", async () => {
  const [structure] = await read(
    pdfOf((page) => {
      page.path(
        "M300 182l15.6 9v18l-10 5.8M294.4 214.8l-10 -5.8v-18l15.6 -9M287.5 193v14M301 186.3l11 6.4M312 207.3l-8 4.6M303 200H338",
      );
      page.centred("N", 300, 222);
      page.path("M338 200a11 11 0 1 0 22 0a11 11 0 1 0 -22 0");
      page.centred("Q", 349, 203);
    }),
  );
  expect(structure).toMatchObject({ generic: true, inchiKey: null });
  expect(structure.warnings.map(({ type }) => type)).toContain("variable-attachment");
});

test.each([
  ["a PDF", () => pdfOf(scheme), /^pyridine, DCM; 0 °C, 2 h$/],
  ["a scan", () => scanned(pdfOf(scheme)), /^pyridine, DCM; 0.*2 ?h$/],
])("an arrow and a plus sign in %s make a reaction with its conditions", async (_, make, conditions) => {
  expect((await firstPage(make())).reactions).toMatchObject([
    {
      smiles: "Nc1ccccc1.CC(=O)Cl>>CC(=O)Nc1ccccc1",
      conditions: expect.stringMatching(conditions),
      reactants: [0, 1],
      products: [2],
    },
  ]);
});

describe("a compound figure", async () => {
  const bars = (page, x, y) => {
    page.path(`M${x} ${y}v110h150`);
    [40, 90, 60, 100].forEach((height, bar) => [
      page.path(`M${x + 12 + bar * 35} ${y + 110}v-${height}h22v${height}`),
      page.text(String(bar), x + 20 + bar * 35, y + 121),
      page.text(String(bar * 5), x - 13, y + 112 - bar * 33),
    ]);
  };
  // Panel B holds two plots, which must stay together.
  const pdf = await pdfOf((page) => {
    page.text("A", 70, 112, 18);
    page.molecule("CC(=O)Nc1ccc(O)cc1", 180, 170, { scale: 0.5 });
    page.text("C", 70, 272, 18);
    bars(page, 110, 275);
    page.text("B", 310, 112, 18);
    bars(page, 350, 120);
    bars(page, 350, 275);
    page.text("Figure 1. A structure and the three plots that were made from it in this study.", 70, 430);
  });

  test("is split into the panels that were lettered", async () => {
    const { value } = await engine.panels([pdf]).next();
    const panels = value.result.panels.toSorted((a, b) => a.label.localeCompare(b.label));
    expect(panels.map(({ label, figure }) => `${figure}${label}`)).toEqual([
      "Figure 1A",
      "Figure 1B",
      "Figure 1C",
    ]);
    expect(panels[1].box[3]).toBeGreaterThan(250);
  });

  test("tells a structure its panel", async () =>
    expect(await read(pdf)).toMatchObject([{ figure: "Figure 1", panel: "A" }]));
});

test("a raster figure in a PDF is read", async () => {
  const picture = await png(rdkitSvg(SIX[3]));
  const { width, height } = await sharp(picture).metadata();
  expect(await read(pdfOf((page) => page.picture(picture, 100, 100, width / 3, height / 3)))).toMatchObject([
    { smiles: canonical(SIX[3]) },
  ]);
});

describe("a bad PDF", async () => {
  const good = await pdfOf(grid, scheme, grid);
  const edited = (from, to) => Buffer.from(good.toString("latin1").replace(from, to), "latin1");

  test("that is cut short is called damaged", () =>
    expect(engine.recognize(good.subarray(0, 300))).rejects.toThrow("the PDF is damaged"));

  test("that needs a password is called encrypted", async () => {
    const key = `<${"ab".repeat(32)}>`;
    const locked = edited(
      "trailer\n<<",
      `trailer\n<< /ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`,
    );
    await expect(engine.recognize(locked)).rejects.toThrow("the PDF is encrypted");
  });

  test("keeps its good pages and names the bad one", async () => {
    const broken = Buffer.from(good);
    const [, second] = good.toString("latin1").matchAll(/>>\nstream\n/g);
    broken.fill(0xff, second.index + 12, second.index + 200);
    const outcomes = [];
    for await (const { result, error } of engine.recognizeAll([broken]))
      outcomes.push(error?.message ?? result.structures.length);
    expect(outcomes).toEqual([6, 0, expect.stringMatching(/^page 2: the page is damaged/), 6]);
  });

  test("has its scripts ignored", async () => {
    const scripted = edited(
      "/Type /Catalog",
      "/Type /Catalog /OpenAction << /S /JavaScript /JS (process.exit\\(1\\)) >>",
    );
    expect(await read(scripted)).toHaveLength(6);
  });
});
