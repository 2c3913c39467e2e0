import type { MarkdownIt } from "markdown-it";
import { drawSmilesIn, figureHtml, type Figure } from "../../../webviews/src/smiles-markdown";

export interface DrawingQuestion {
  key: string;
  smiles: string;
  isDeclared: boolean;
}

export interface DrawingAnswer {
  key: string;
  svg?: string;
}

interface RendererContext {
  getRenderer(
    id: string,
  ): Promise<{ extendMarkdownIt(extend: (markdown: MarkdownIt) => void): void } | undefined>;
  postMessage?(question: DrawingQuestion): void;
  onDidReceiveMessage?(listener: (answer: DrawingAnswer) => void): unknown;
}

export async function activate(context: RendererContext): Promise<void> {
  const answers = new Map<string, Promise<string | undefined>>();
  const waiting = new Map<string, (svg?: string) => void>();
  context.onDidReceiveMessage?.(({ key, svg }) => waiting.get(key)?.(svg));

  function draw({ smiles, isDeclared }: Figure): Promise<string | undefined> {
    const key = `${isDeclared} ${smiles}`;
    const answer =
      answers.get(key) ??
      new Promise((resolve) => {
        waiting.set(key, resolve);
        context.postMessage?.({ key, smiles, isDeclared });
      });
    answers.set(key, answer);
    return answer;
  }

  (await context.getRenderer("vscode.markdown-it-renderer"))?.extendMarkdownIt((markdown) => {
    const { escapeHtml } = markdown.utils;
    // Cells are rendered into shadow roots, where only an element of our own learns that it has appeared.
    customElements.define(
      "kekulens-smiles",
      class extends HTMLElement {
        async connectedCallback(): Promise<void> {
          const figure = JSON.parse(this.dataset.figure ?? "{}") as Figure;
          const svg = await draw(figure);
          if (svg) this.innerHTML = figureHtml(svg, escapeHtml(figure.caption));
        }
      },
    );
    drawSmilesIn(
      markdown,
      (figure, plain) =>
        `<kekulens-smiles data-figure="${escapeHtml(JSON.stringify(figure))}">${plain}</kekulens-smiles>`,
    );
  });
}
