import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import { canonicalSmiles } from "../../core/src/chem/sketch";
import { evaluate, evenlySpaced, readTruth, type Drawing } from "./drawings";
import { freehand } from "./freehand";
import { inFolder, share } from "./measure";
import { kekulens } from "./recognisers";
import { drawingOf } from "./workloads";

const WHITE = { background: "white" };
/** From -1 to 1, evenly over the indices. */
const spread = (index: number, step: number): number => 2 * ((index * step) % 1) - 1;

const CHANGES: Record<string, (image: Sharp, width: number, index: number) => Sharp> = {
  "rotated up to 5° and sheared": (image, _, index) => {
    const [angle, shear] = [(spread(index, 0.618) * 5 * Math.PI) / 180, 0.1 * spread(index, 0.414)];
    return image.affine([Math.cos(angle), shear - Math.sin(angle), Math.sin(angle), Math.cos(angle)], WHITE);
  },
  "shrunk to 40%": (image, width) => image.resize(Math.round(0.4 * width)),
  "light on dark": (image) => image.linear(-0.75, 225),
  "turned sideways": (image, _, index) => image.rotate(index % 2 ? 90 : 270),
};
const VARIABLES = ["R", "R1", "R2", "R3", "R4", "R5", "R12", "X", "X1", "Y", "Z", "Ar", "Ar1", "Ar2"];

const drawn = (
  folder: string,
  all: readonly Drawing[],
  draw: (drawing: Drawing, index: number) => Promise<Buffer>,
): Promise<Drawing[]> =>
  Promise.all(
    all.map(async (drawing, index) => {
      const file = join(folder, `${index}.jpg`);
      await writeFile(
        file,
        await sharp(await draw(drawing, index))
          .flatten(WHITE)
          .jpeg({ quality: 80 })
          .toBuffer(),
      );
      return { ...drawing, file };
    }),
  );

/** CLEF's scaffolds, whose truth has no labels, drawn again with labels that are known. */
async function labels(data: string, folder: string): Promise<object> {
  const scaffolds = (await readTruth(data, "clef")).filter(({ truth }) => /^[^[]*\*[^[]*$/.test(truth));
  const named = scaffolds.map((drawing, index) => {
    const names = (drawing.truth.match(/Cl|Br|[A-Za-z*]/g) ?? []).map((atom, at) =>
      atom === "*" ? VARIABLES[(index + 5 * at) % VARIABLES.length] : "",
    );
    return { ...drawing, names };
  });
  const pictures = await drawn(folder, named, ({ truth }, index) => {
    const script = index % 2 ? "sup" : "sub";
    const written = named[index].names.flatMap((name, at) =>
      name ? [[at, name.replace(/\d+/, `<${script}>$&</${script}>`)]] : [],
    );
    return drawingOf(truth, { atomLabels: Object.fromEntries(written) as object, atomColourPalette: "bw" });
  });
  const { readings } = await kekulens(pictures.map(({ file }) => file));
  const namesIn = (smiles: string | null = ""): string =>
    (/\$(.*)\$/.exec(smiles ?? "")?.[1].split(";") ?? []).filter(Boolean).sort().join();
  const right = pictures.filter(
    ({ file }, index) =>
      namesIn(readings.get(file)?.at(0)?.smiles) === named[index].names.filter(Boolean).sort().join(),
  );
  return {
    images: pictures.length,
    "exact %": (await evaluate(kekulens, pictures)).row["exact %"],
    "every label right %": Number(((100 * right.length) / pictures.length).toFixed(1)),
  };
}

export async function benchRobustness(data: string, { limit }: { limit: number }): Promise<void> {
  const clean = evenlySpaced(await readTruth(data, "uspto"), limit);
  const base = (await evaluate(kekulens, clean)).row["exact %"];
  const table: Record<string, object> = { clean: { images: clean.length, "exact %": base } };
  await inFolder(async (folder) => {
    for (const [name, change] of Object.entries(CHANGES)) {
      const changed = await drawn(folder, clean, async ({ file }, index) => {
        const { data: flat, info } = await sharp(file)
          .flatten(WHITE)
          .png()
          .toBuffer({ resolveWithObject: true });
        return change(sharp(flat), info.width, index).png().toBuffer();
      });
      const exact = (await evaluate(kekulens, changed)).row["exact %"];
      table[name] = { images: changed.length, "exact %": exact, "share of clean": share(exact, base) };
    }
    table["variables with indices"] = await labels(data, folder);
    const large = clean
      .filter(({ truth }) => /^(?:[^A-Za-z]*[A-Za-z]){25,50}[^A-Za-z]*$/.test(truth) && !/[*.]/.test(truth))
      .slice(0, 150);
    const flat = large.map((drawing) => ({
      ...drawing,
      truth: canonicalSmiles(drawing.truth.replace(/[@/\\]/g, "")) ?? "",
      countsStereo: false,
    }));
    const { row } = await evaluate(
      kekulens,
      await drawn(folder, flat, ({ truth }, index) => freehand(truth, index)),
    );
    table["large, in unseen handwriting"] = { images: row.images, "exact %": row["exact %"] };
  });
  console.table(table);
}
