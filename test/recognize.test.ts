import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode as encodeBmp } from "bmp-ts";
import sharp from "sharp";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { rdkit, withMol } from "../core/src/chem/rdkit";
import { createEngine } from "../dist/index.js";
import { canonical, png, rdkitSvg } from "./drawings";

const engine = createEngine();
afterAll(() => engine.dispose());

const structuresIn = async (bytes) =>
  (await engine.recognize(await bytes)).flatMap(({ structures }) => structures);
const read = async (bytes) => (await structuresIn(bytes)).map(({ smiles }) => smiles);

const PARACETAMOL = "CC(=O)Nc1ccc(O)cc1";
const svg = rdkitSvg(PARACETAMOL);
const plain = await png(svg);
const transparent = rdkitSvg(PARACETAMOL, { clearBackground: false });

describe("chemistry", () => {
  test.each([
    "C[C@@H](N)c1ccccc1",
    "C[C@H](N)c1ccccc1",
    "C/C=C(/C)C(=O)O",
    "C/C=C(\\C)C(=O)O",
    "N#Cc1ccc([N+](=O)[O-])cc1Br",
    "CC(=O)[O-].[Na+]",
    "NCCc1ccccc1.Cl",
    "[2H]C([2H])([2H])Oc1ccccc1",
    "CC1(C)S[C@@H]2[C@H](NC(=O)Cc3ccccc3)C(=O)N2[C@H]1C(=O)O",
  ])("%s", async (smiles) => {
    const [structure, ...others] = await structuresIn(png(rdkitSvg(smiles)));
    expect([structure.smiles, others]).toEqual([canonical(smiles), []]);
    expect(withMol(structure.molfile, (mol) => rdkit.get_inchikey_for_inchi(mol.get_inchi()))).toBe(
      structure.inchiKey,
    );
  });

  test("labels are expanded in every format, and stay contracted as superatoms", async () => {
    const [{ smiles, molfile }] = await structuresIn(
      png(rdkitSvg("*c1ccc(*)cc1", { atomLabels: { 0: "OMe", 5: "F<sub>3</sub>C" } })),
    );
    expect(smiles).toBe("COc1ccc(C(F)(F)F)cc1");
    expect(withMol(molfile, (mol) => mol.get_smiles())).toBe(smiles);
    expect(molfile.match(/(?<=M {2}SMT {3}\d )\w+/g).sort()).toEqual(["CF3", "OMe"]);
  });

  test("a chain of 25 alanines is read whole", async () => {
    const peptide = `${"N[C@@H](C)C(=O)".repeat(25)}O`;
    const [{ atoms }] = await structuresIn(png(rdkitSvg(peptide)));
    expect(atoms).toHaveLength(126);
  });

  test("a stereocentre is the same at every size", async () => {
    const drawing = await png(rdkitSvg("C[C@@H](N)c1ccccc1", { scalingFactor: 120, bondLineWidth: 3 }));
    for (const width of [200, 400, 800])
      expect(await read(sharp(drawing).resize(width).toBuffer())).toEqual(["C[C@@H](N)c1ccccc1"]);
  });

  test.each(["Nc1ccc(O)cc1", "CS(N)(=O)=O"])(
    "%s is read when its letters are tiny beside its bonds",
    async (smiles) => {
      const drawing = await png(rdkitSvg(smiles, { scalingFactor: 150 }));
      expect(await read(sharp(drawing).resize(700).toBuffer())).toEqual([smiles]);
    },
  );

  test("a repeated unit in a label is written out", async () => {
    const atomLabels = { 0: "Ph", 1: "(CH<sub>2</sub>)<sub>4</sub>" };
    expect(
      await read(png(rdkitSvg("**O |(0,0,;3,0,;7,0,)|", { atomLabels, prepareMolsBeforeDrawing: false }))),
    ).toEqual(["OCCCCc1ccccc1"]);
  });

  test("a small ring in a small, blurred picture is kept, or doubt is shown", async () => {
    const smiles = canonical("N[C@@H]1C[C@H]1c1ccccc1");
    const [found] = await structuresIn(
      sharp(await png(rdkitSvg(smiles)))
        .resize(130)
        .blur(0.7)
        .toBuffer(),
    );
    expect(found.smiles === smiles || found.confidence < 0.9).toBe(true);
  });

  test("an ammonium without its plus sign is returned for correction, with the nitrogen marked", async () => {
    const [found] = await structuresIn(png(rdkitSvg("C[N+](C)(C)C", { atomLabels: { 1: "N" } })));
    expect(found).toMatchObject({
      smiles: null,
      molfile: expect.stringContaining(" N "),
      warnings: [{ type: "bad-valence" }],
    });
    expect(found.atoms[found.warnings[0].atoms[0]].element).toBe("N");
  });

  test("atoms are where they were drawn", async () => {
    const drawn = JSON.parse(rdkitSvg(PARACETAMOL, { returnDrawCoords: true })).drawCoords;
    const [{ atoms, box }] = await structuresIn(plain);
    for (const [x, y] of drawn)
      expect(Math.min(...atoms.map((atom) => Math.hypot(atom.x - x, atom.y - y)))).toBeLessThan(6);
    expect(box[2]).toBeGreaterThan((await sharp(plain).metadata()).width * 0.8);
  });
});

describe("the same drawing", async () => {
  const { width, height } = await sharp(plain).metadata();
  const { data } = await sharp(plain).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  // The encoder takes alpha, blue, green, red.
  const abgr = Buffer.from(data).swap32();
  const frame = (side) => ({ top: side, bottom: side, left: side, right: side, background: "white" });

  test.each(
    Object.entries({
      "as JPEG": () => sharp(plain).jpeg({ quality: 50 }).toBuffer(),
      "as CMYK JPEG": () => sharp(plain).toColourspace("cmyk").jpeg().toBuffer(),
      "as fax TIFF": () =>
        sharp(plain)
          .threshold(160)
          .toColourspace("b-w")
          .tiff({ compression: "ccittfax4", bitdepth: 1 })
          .toBuffer(),
      "as 16-bit PNG": () => sharp(plain).toColourspace("grey16").png().toBuffer(),
      "as WebP": () => sharp(plain).webp().toBuffer(),
      "as GIF": () => sharp(plain).gif().toBuffer(),
      "as BMP": () => encodeBmp({ data: abgr, width, height, bitPP: 24 }).data,
      "as HEIC": () => readFile("test/fixtures/paracetamol.heic"),
      "in a shadow, on ruled paper": () => {
        const rules = Array.from(
          { length: 9 },
          (_, line) => `<path d="M0 ${line * 22}H999" stroke="#9bd"/>`,
        ).join("");
        const paper = `<linearGradient id="g"><stop stop-color="#888"/><stop offset="1" stop-color="#eee"/></linearGradient><rect width="999" height="999" fill="url(#g)"/>${rules}`;
        return png(transparent.replace("<!-- END OF HEADER -->", paper));
      },
      "as SVG": () => Buffer.from(svg),
      "on nothing": () => sharp(Buffer.from(transparent)).png().toBuffer(),
      "in white on nothing": () =>
        sharp(Buffer.from(transparent.replaceAll("#000000", "#ffffff")))
          .png()
          .toBuffer(),
      "on a dark page": () => png(svg.replaceAll("#000000", "#dddddd").replace("#FFFFFF", "#1e1e28")),
      "on yellow": () => png(svg.replace("#FFFFFF", "#ffe066")),
      "in colour": () => png(rdkitSvg(PARACETAMOL, { atomColourPalette: "default" })),
      "with a highlight": () =>
        png(rdkitSvg(PARACETAMOL, { atoms: [1, 2, 3], highlightColour: [1, 1, 0.3] })),
      "turned by EXIF": () => sharp(plain).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
      "turned left": () => sharp(plain).rotate(270).toBuffer(),
      "turned right": () => sharp(plain).rotate(90).toBuffer(),
      tiny: () => sharp(plain).resize(130).toBuffer(),
      huge: () => sharp(plain).resize(8000).png({ compressionLevel: 1 }).toBuffer(),
      "lost on a big page": () => sharp(plain).extend(frame(2000)).toBuffer(),
    }),
  )("%s", async (_, make) => expect(await read(make())).toEqual([PARACETAMOL]));
});

describe("no structure is found in", () => {
  const blank = (background) =>
    sharp({ create: { width: 300, height: 200, channels: 4, background } })
      .png()
      .toBuffer();
  test.each(
    Object.entries({
      "a white picture": () => blank("white"),
      "a clear picture": () => blank("#0000"),
      "one pixel": () => sharp(plain).resize(1, 1).toBuffer(),

      "a rule": () =>
        png(
          '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="60"><rect width="300" height="60" fill="white"/><path d="M20 30H280" stroke="black"/></svg>',
        ),
    }),
  )("%s", async (_, make) => expect(await read(make())).toEqual([]));
});

describe("a file that cannot be read is refused with its cause", () => {
  test.each([
    ["empty", Buffer.alloc(0), /empty/],
    ["cut short", plain.subarray(0, plain.length / 2), /damaged/],
    ["a cut BMP", Buffer.from("BM and no more"), /damaged/],
    ["text", Buffer.from("hello"), /not a PDF, or a PNG, JPEG/],
  ])("%s", (_, bytes, cause) => expect(engine.recognize(bytes)).rejects.toThrow(cause));

  test("a thumbnail", async () => {
    await expect(engine.recognize(await sharp(plain).resize(40).toBuffer())).rejects.toThrow(
      "too small to read",
    );
  });

  test("over the pixel limit", async () => {
    const jpeg = await sharp(plain).jpeg().toBuffer();
    const frame = jpeg.indexOf(Buffer.from([0xff, 0xc0]));
    for (const offset of [5, 7]) jpeg.writeUInt16BE(20_000, frame + offset);
    await expect(engine.recognize(jpeg)).rejects.toThrow(
      "20000 × 20000 pixels, over the limit of 100 megapixels",
    );
  });
});

test("every page of a TIFF is read, or the chosen ones", async () => {
  const pages = await Promise.all(
    ["CCO", PARACETAMOL].map((smiles) =>
      png(rdkitSvg(smiles, { width: 400, height: 250, fixedBondLength: 40 })),
    ),
  );
  const tiff = await sharp(pages, { join: { animated: true } })
    .tiff({ compression: "lzw" })
    .toBuffer();
  expect(await read(tiff)).toEqual(["CCO", PARACETAMOL]);
  expect(await engine.recognize(tiff, { pages: [[2, 5]] })).toMatchObject([{ page: 2 }]);
  await expect(engine.recognize(tiff, { pages: [[3, 3]] })).rejects.toThrow("only 2 pages");
});

test("a batch keeps its order, goes on past a bad file, and can be cancelled", async () => {
  const folder = await mkdtemp(join(tmpdir(), "kekulens-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "good.png"), plain);
  const inputs = Array.from({ length: 40 }, (_, index) =>
    join(folder, index % 10 === 3 ? "missing.png" : "good.png"),
  );
  const outcomes = [];
  for await (const { error, result } of engine.recognizeAll(inputs))
    outcomes.push(error?.message ?? result.structures[0].smiles);
  expect(outcomes).toEqual(
    inputs.map((path) => (path.endsWith("good.png") ? PARACETAMOL : "no such file or directory")),
  );

  const stop = new AbortController();
  const batch = engine.recognizeAll(inputs, { signal: stop.signal });
  await batch.next();
  stop.abort();
  await expect(batch.next()).rejects.toThrow(/aborted/);
  expect(await read(plain)).toEqual([PARACETAMOL]);
});

// .ci/run points this at software Vulkan; on a machine with a GPU, set KEKULENS_TEST_GPU.
describe.runIf(process.env.VK_ICD_FILENAMES || process.env.KEKULENS_TEST_GPU)("on a GPU", () => {
  test("the readings agree with the CPU's", async () => {
    const devices = [];
    const gpu = createEngine({ device: "gpu", onDevice: (device) => devices.push(device) });
    onTestFinished(() => gpu.dispose());
    for (const smiles of [PARACETAMOL, "C[C@@H](N)c1ccccc1", "N#Cc1ccc([N+](=O)[O-])cc1Br"]) {
      const bytes = await png(rdkitSvg(smiles));
      const [
        [
          {
            structures: [onGpu],
          },
        ],
        [onCpu],
      ] = [await gpu.recognize(bytes), await structuresIn(bytes)];
      expect(onGpu).toMatchObject({
        smiles: onCpu.smiles,
        inchiKey: onCpu.inchiKey,
        confidence: expect.closeTo(onCpu.confidence, 1),
      });
    }
    expect(devices).toEqual([expect.not.stringMatching("cpu")]);
  });

  test.runIf(process.env.VK_ICD_FILENAMES?.includes("lvp"))("auto leaves a slow one alone", async () => {
    const devices = [];
    const auto = createEngine({ onDevice: (device) => devices.push(device) });
    onTestFinished(() => auto.dispose());
    await auto.recognizeAll(Array(200).fill(plain)).next();
    expect(devices).toEqual(["cpu"]);
  });
});
