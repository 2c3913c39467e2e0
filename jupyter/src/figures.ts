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
export async function drawFigures(lab: Lab, root: HTMLElement, source: string): Promise<void> {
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
  // JupyterLab takes a <smiles> tag away and leaves its text.
  const tags = [...source.matchAll(/<smiles>([^<]+)<\/smiles>/g)].flatMap(([, smiles]) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode() as globalThis.Text | null);) {
      const at = node.data.split(/(?<=[\s(])|(?=[\s,;]|\.$|\. )/).includes(smiles)
        ? node.data.indexOf(smiles)
        : -1;
      if (at < 0 || node.parentElement?.closest("code, td, [data-kekulens], .kekulens-figure")) continue;
      const [own, holder] = [node.splitText(at), element("span", "")];
      own.splitText(smiles.length);
      holder.dataset.kekulens = "";
      own.replaceWith(holder);
      holder.append(own);
      return pictureOf({ smiles, isDeclared: true, caption: "" }).then(
        (picture) => picture && holder.append(element("span", "kekulens-drawn", own), picture),
      );
    }
    return [];
  });
  await Promise.all([...fences, ...cells, ...tags]);
}
