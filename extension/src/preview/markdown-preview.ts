import type { MarkdownIt } from "markdown-it";
import { commands } from "vscode";
import { drawSmilesIn, figureHtml } from "../../../webviews/src/smiles-markdown";
import type { Engine } from "../engine";

const MOST_REMEMBERED = 5000;

/** The preview renders at once and the engine answers later, so it is refreshed when new drawings are in. */
export function drawInPreview(markdown: MarkdownIt, engine: Engine): MarkdownIt {
  const drawings = new Map<string, string | undefined>();
  let pending = 0;
  let hasNew = false;

  async function fetch(key: string, smiles: string, isDeclared: boolean): Promise<void> {
    if (!pending++ && drawings.size > MOST_REMEMBERED) drawings.clear();
    drawings.set(key, undefined);
    const drawing = await engine.request("kekulens/draw", { smiles, isDeclared }).catch(() => null);
    drawings.set(key, drawing?.svg);
    hasNew ||= !!drawing && drawings.size <= MOST_REMEMBERED;
    if (--pending || !hasNew) return;
    hasNew = false;
    await commands.executeCommand("markdown.preview.refresh");
  }

  return drawSmilesIn(markdown, ({ smiles, isDeclared, caption }, plain) => {
    const key = `${isDeclared} ${smiles}`;
    if (!drawings.has(key)) void fetch(key, smiles, isDeclared);
    const svg = drawings.get(key);
    return svg ? figureHtml(svg, markdown.utils.escapeHtml(caption)) : plain;
  });
}
