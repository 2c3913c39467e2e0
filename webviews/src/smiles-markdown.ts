import type { MarkdownIt } from "markdown-it";

type Token = ReturnType<MarkdownIt["parse"]>[number];

/** Text that may be a SMILES, and what to write under its drawing. */
export interface Figure {
  smiles: string;
  isDeclared: boolean;
  caption: string;
}

/** Gives the HTML for a figure; `plain` is the HTML to show as long as there is no drawing. */
export type RenderFigure = (figure: Figure, plain: string) => string;

export const GALLERY_STYLE = "display:flex;flex-wrap:wrap;align-items:flex-end;gap:1em 2em;margin:1em 0";

export const figuresInFence = (content: string): Figure[] =>
  [...content.matchAll(/^[ \t]*([^\s#]\S*(?: \|[^|\n]*\|)?)[ \t]*(.*)/gm)].map(([, smiles, caption]) => ({
    smiles,
    caption,
    isDeclared: true,
  }));

export const mayBeSmiles = (cell: string, isDeclared: boolean): boolean =>
  /^[^\s<]{2,}( \|.*\|)?$/.test(cell) && (isDeclared || /[Cc]/.test(cell));

/** Draws `smiles` fences, <smiles> tags, and SMILES in table cells, captioned with their row's label. */
export function drawSmilesIn(markdown: MarkdownIt, render: RenderFigure): MarkdownIt {
  const asCode = (text: string): string => `<code>${markdown.utils.escapeHtml(text)}</code>`;
  const { fence } = markdown.renderer.rules;

  markdown.renderer.rules.fence = (tokens, index, ...rest) => {
    const { info, content } = tokens[index];
    if (!/^\s*smiles\b/i.test(info)) return fence(tokens, index, ...rest);
    const figures = figuresInFence(content).map((figure) =>
      render(figure, asCode(`${figure.smiles} ${figure.caption}`.trim())),
    );
    return `<div style="${GALLERY_STYLE}">${figures.join("")}</div>`;
  };
  markdown.renderer.rules.smiles = (tokens, index) =>
    render(tokens[index].meta as unknown as Figure, tokens[index].content);

  markdown.inline.ruler.before("html_inline", "smiles", (state, silent) => {
    const found =
      state.src.startsWith("<smiles>", state.pos) &&
      /^<smiles>([^<]+)<\/smiles>/.exec(state.src.slice(state.pos));
    if (!found) return false;
    if (!silent)
      Object.assign(state.push("smiles", "", 0), {
        meta: { smiles: found[1].trim(), isDeclared: true, caption: "" },
        content: asCode(found[1]),
      });
    state.pos += found[0].length;
    return true;
  });

  markdown.core.ruler.push("smiles_cells", ({ tokens, Token, env }) => {
    let [headers, row]: Token[][] = [[], []];
    for (const [index, token] of tokens.entries()) {
      if (token.type === "table_open") headers = [];
      if (token.type === "tr_open") row = [];
      if (token.type === "th_open") headers.push(tokens[index + 1]);
      if (token.type !== "td_open") continue;
      const cell = tokens[index + 1];
      const isDeclared = /smiles/i.test(headers.at(row.length)?.content ?? "");
      const smiles = cell.content.replace(/^`(.*)`$/, "$1");
      if (mayBeSmiles(smiles, isDeclared)) {
        const caption =
          row
            .at(0)
            ?.children?.map(({ content, type }) => (type === "smiles" ? "" : content))
            .join("") ?? "";
        const content = markdown.renderer.renderInline(cell.children ?? [], markdown.options, env);
        cell.children = [
          Object.assign(new Token("smiles", "", 0), { meta: { smiles, isDeclared, caption }, content }),
        ];
      }
      row.push(cell);
    }
  });
  return markdown;
}

export function figureHtml(svg: string, escapedCaption: string): string {
  const caption = escapedCaption && `<span style="display:block;font-weight:600">${escapedCaption}</span>`;
  return `<span class="kekulens-figure" style="display:inline-block;text-align:center;vertical-align:middle">${svg.replace("<svg", '<svg style="max-width:100%;height:auto"')}${caption}</span>`;
}
