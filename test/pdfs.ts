import { degrees, PDFDocument, rgb, StandardFonts } from "pdf-lib";
import sharp from "sharp";
import { rdkitSvg } from "./drawings";

export const A4 = [595, 842];
const BLACK = rgb(0, 0, 0);

/** Draws on a page from its top left, in points. A bond is about 15 points long. */
function pen(page, font, document) {
  const height = page.getHeight();
  const path = (outline, options = {}) =>
    page.drawSvgPath(outline, { x: 0, y: height, borderColor: BLACK, borderWidth: 0.7, ...options });
  return {
    path,
    turn: (angle) => page.setRotation(degrees(angle)),
    text: (text, x, y, size = 9) => page.drawText(text, { x, y: height - y, size, font }),
    centred(text, x, y) {
      this.text(text, x - font.widthOfTextAtSize(text, 9) / 2, y);
    },
    arrow(from, to, y) {
      path(`M${from} ${y}H${to - 6}`);
      path(`M${to} ${y}l-8 -2.5v5z`, { color: BLACK });
    },
    /** As vector paths, centred on a point. Returns its box. */
    molecule(smiles, x, y, { scale = 0.3, ...options } = {}) {
      const svg = rdkitSvg(smiles, { baseFontSize: 0.75, ...options });
      const [width, tall] = /viewBox='0 0 (\d+) (\d+)'/
        .exec(svg)
        .slice(1)
        .map((size) => size * scale);
      for (const [, outline, rest] of svg.matchAll(/<path [^>]*?d='([^']+)'([^>]*)>/g)) {
        const paint = rest.includes("fill:none")
          ? { borderColor: BLACK, borderWidth: 2.2 }
          : { color: BLACK };
        page.drawSvgPath(outline.replace(/\s+/g, " "), {
          x: x - width / 2,
          y: height - y + tall / 2,
          scale,
          ...paint,
        });
      }
      return [x - width / 2, y - tall / 2, width, tall];
    },
    async picture(png, x, y, width, tall) {
      page.drawImage(await document.embedPng(png), { x, y: height - y - tall, width, height: tall });
    },
  };
}

/** A PDF with a page for each function, which is given a pen. */
export async function pdfOf(...pages) {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const draw of pages) await draw(pen(document.addPage(A4), font, document));
  return Buffer.from(await document.save({ useObjectStreams: false }));
}

/** The first page as a picture at 200 dpi, with no text layer left. */
export async function scanOf(pdf) {
  const { openSheets } = await import("../core/src/page/open");
  const sheet = await (await openSheets(pdf)).sheet(1);
  return sharp(await sheet.cutOut(sheet.bounds, 200 / 72))
    .greyscale()
    .png()
    .toBuffer();
}

export const SIX = [
  "Oc1ccccc1",
  "Nc1ccc(Cl)cc1",
  "O=Cc1ccco1",
  "CC(=O)c1cccnc1",
  "COc1ccccc1Br",
  "N#Cc1cccs1",
];

/** Two rows of three, captioned 4a to 4f with yields, over a figure caption. */
export function grid(page) {
  SIX.forEach((smiles, index) => {
    const [x, y] = [150 + (index % 3) * 140, 150 + Math.floor(index / 3) * 100];
    page.molecule(smiles, x, y);
    page.centred(`4${"abcdef"[index]}, ${70 + index}%`, x, y + 40);
  });
  page.text("Figure 2. The scope of the reaction with the six substrates that were tried.", 100, 330);
}

export function scheme(page) {
  page.molecule("Nc1ccccc1", 100, 200);
  page.centred("+", 155, 203);
  page.molecule("CC(=O)Cl", 200, 200);
  page.arrow(250, 330, 200);
  page.centred("pyridine, DCM", 290, 192);
  page.centred("0 °C, 2 h", 290, 214);
  page.molecule("CC(=O)Nc1ccccc1", 410, 200);
}

export function markush(page) {
  page.molecule("*c1ccc(C(=O)O)c(*)c1", 300, 200, { atomLabels: { 0: "R1", 9: "R2" } });
}
