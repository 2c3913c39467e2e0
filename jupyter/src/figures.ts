import {
  figureHtml,
  figuresInFence,
  GALLERY_STYLE,
  mayBeSmiles,
  type Figure,
} from "../../webviews/src/smiles-markdown";
import type { Lab } from "./lab";
import { element } from "./tooltip";

/** Draws the `smiles` fences and the SMILES in table cells of rendered Markdown. Their text stays, hidden. */
export async function drawFigures(lab: Lab, root: HTMLElement): Promise<void> {
  async function pictureOf({ smiles, isDeclared, caption }: Figure): Promise<HTMLElement | undefined> {
    const drawing = await lab.editor.request("kekulens/draw", { smiles, isDeclared });
    const html = drawing && figureHtml(drawing.svg, element("span", "", caption).innerHTML);
    return html ? Object.assign(element("span", ""), { innerHTML: html, title: drawing.summary }) : undefined;
  }
  const fresh = <E extends HTMLElement>(selector: string): E[] =>
    [...root.querySelectorAll<E>(`${selector}:not([data-kekulens])`)].map(
      (found) => (found.setAttribute("data-kekulens", ""), found),
    );

  const fences = fresh("pre > code.language-smiles").map(async (code) => {
    const figures = figuresInFence(code.textContent);
    const pictures = await Promise.all(figures.map(pictureOf));
    const gallery = element(
      "div",
      "",
      ...figures.map(({ smiles }, index) => pictures[index] ?? element("code", "kekulens-figure", smiles)),
    );
    gallery.style.cssText = GALLERY_STYLE;
    code.parentElement?.after(gallery);
    code.parentElement?.classList.add("kekulens-drawn");
  });
  const cells = fresh<HTMLTableCellElement>("td").map(async (cell) => {
    const isDeclared = /smiles/i.test(
      cell.closest("table")?.rows[0].cells.item(cell.cellIndex)?.textContent ?? "",
    );
    const [smiles, caption] = [
      cell.textContent.trim(),
      cell.cellIndex ? (cell.parentElement?.firstElementChild?.textContent ?? "") : "",
    ];
    const picture = mayBeSmiles(smiles, isDeclared) && (await pictureOf({ smiles, isDeclared, caption }));
    if (picture) cell.append(element("span", "kekulens-drawn", ...cell.childNodes), picture);
  });
  await Promise.all([...fences, ...cells]);
}
