import type { Description } from "../../core/src/protocol";
import type { Lab } from "./lab";

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function link(text: string, action: () => void): HTMLElement {
  return Object.assign(element("button", "kekulens-link", text), {
    onclick: action,
    onmousedown: (event: Event) => event.preventDefault(),
  });
}

export function tooltipOf(lab: Lab, { svg = "", lines, smiles }: Omit<Description, "range">): HTMLElement {
  const links = smiles
    ? [
        link("Copy SMILES", () => lab.run("kekulens.copySmiles", smiles)),
        link("Copy Name", () => lab.run("kekulens.copyName", smiles)),
      ]
    : [];
  // The SVG is RDKit's, in which even letters are paths.
  const picture = Object.assign(element("div", ""), { innerHTML: svg });
  return element(
    "div",
    "kekulens-tooltip",
    picture,
    ...lines.map((line) => element("div", "", line)),
    ...links,
  );
}
