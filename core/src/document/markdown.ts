import { TreeFragment, type ChangedRange, type SyntaxNode } from "@lezer/common";
import {
  parser,
  Strikethrough,
  Subscript,
  Superscript,
  Table,
  TaskList,
  type MarkdownConfig,
} from "@lezer/markdown";
import { Rounds, type Block, type BlockReader, type Content } from "./blocks";
import { contentOf } from "./content";
import { htmlMarkup, inlineMarkup } from "./markdown-inline";
import { candidateAt, findSmilesLines, namesSmiles } from "./smiles";

/** The library's own rule takes quadratic time on a run of spaces, and spaces need no rule. */
const BackslashBreak: MarkdownConfig = {
  parseInline: [
    {
      name: "HardBreak",
      parse: (line, _, at) =>
        line.slice(at, at + 1) === "\\" && /^ ?\n/.test(line.slice(at + 1, at + 3))
          ? line.addElement(line.elt("HardBreak", at, at + 2))
          : -1,
    },
  ],
};
const markdown = parser.configure([
  { remove: ["HardBreak"] },
  BackslashBreak,
  Table,
  TaskList,
  Strikethrough,
  Subscript,
  Superscript,
]);
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n[^]*?\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|$)/;
const FOOTNOTE_MARK = /<sup>([a-h](?:,[a-h])*)<\/sup>|\^([a-h](?:,[a-h])*)\^|\[\^(\w+)\]/g;
/** The parser sees no table when its rule ends in white space, so that goes before the last bar. */
const AFTER_TABLE_RULE = /\|(?<=-:?[ \t]*\|)([ \t]+)$/gm;
const CONTAINERS = new Set(["Document", "Blockquote", "BulletList", "OrderedList", "ListItem"]);

export function markdownReader(): BlockReader {
  const contents = new Rounds<Content>();
  const tables = new Rounds<Block[]>();
  let previous: { input: string; fragments: readonly TreeFragment[] } = { input: "", fragments: [] };

  return (text) => {
    const input = text
      .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, " "))
      .replaceAll("\r", " ")
      .replace(AFTER_TABLE_RULE, "$1|");
    const reusable = TreeFragment.applyChanges(previous.fragments, [difference(previous.input, input)]);
    const tree = markdown.parse(input, reusable);
    previous = { input, fragments: TreeFragment.addTree(tree, reusable) };
    contents.next();
    tables.next();

    const blocks: Block[] = [];
    tree.iterate({
      enter({ name, from: start, to: end, node }) {
        if (CONTAINERS.has(name)) return true;
        const source = text.slice(start, end);
        const add = (kind: Block["kind"], read: () => Content): number =>
          blocks.push({ kind, start, end, content: contents.get(name + source, read) });
        const prose = (): Content => contentOf(source, inlineMarkup(node, source));
        if (name === "Paragraph" || name === "Task")
          add(node.parent?.name === "ListItem" ? "item" : "paragraph", prose);
        else if (name.includes("Heading")) add("heading", prose);
        else if (name === "HTMLBlock") add("paragraph", () => contentOf(source, htmlMarkup(source)));
        else if (name === "FencedCode") add("code", () => fence(node, text));
        else if (name === "Table") {
          const cells = tables.get(source, () => tableCells(node, text, contents));
          for (const cell of cells)
            blocks.push({
              ...cell,
              start: cell.start + start,
              end: cell.end + start,
              cell: cell.cell && { ...cell.cell, table: start },
            });
        }
        return false;
      },
    });
    return blocks;
  };
}

function difference(before: string, after: string): ChangedRange {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  while (
    tail < shorter - head &&
    before.charCodeAt(before.length - tail - 1) === after.charCodeAt(after.length - tail - 1)
  )
    tail++;
  return { fromA: head, toA: before.length - tail, fromB: head, toB: after.length - tail };
}

function fence(node: SyntaxNode, text: string): Content {
  const info = node.getChild("CodeInfo");
  const isSmiles = info && /^smiles\b/i.test(text.slice(info.from, info.to));
  const lines = isSmiles ? node.getChildren("CodeText") : [];
  return {
    paragraphs: [],
    images: [],
    smiles: lines.flatMap(({ from, to }) => findSmilesLines(text.slice(from, to), from - node.from)),
  };
}

/** Offsets are from the table's start. */
function tableCells(table: SyntaxNode, text: string, contents: Rounds<Content>): Block[] {
  const smilesColumns = new Set<number>();
  return [...table.getChildren("TableHeader"), ...table.getChildren("TableRow")].flatMap((row, index) => {
    const bars = row.getChildren("TableDelimiter").filter(({ from }) => from > row.from);
    return row.getChildren("TableCell").map((cell): Block => {
      const source = text.slice(cell.from, cell.to);
      const column = bars.filter(({ from }) => from < cell.from).length;
      const isDeclared = smilesColumns.has(column);
      if (row.name === "TableHeader" && namesSmiles(source)) smilesColumns.add(column);
      const marks = [...source.matchAll(FOOTNOTE_MARK)];
      const content = contents.get(`cell ${isDeclared} ${source}`, () => {
        const markup = inlineMarkup(cell, source, isDeclared);
        markup.hidden.push(
          ...marks.map(({ 0: mark, index: start }) => ({ start, end: start + mark.length, text: "" })),
        );
        const whole =
          markup.opaque.length || source.startsWith("<") ? [] : candidateAt(source, 0, isDeclared);
        markup.smiles.push(...whole.map((smiles) => ({ ...smiles, isBare: /\]\(|\*/.test(source) })));
        return contentOf(source, markup);
      });
      const place = {
        table: 0,
        row: index,
        column,
        isHeader: !index,
        marks: marks.flatMap((mark) => mark.slice(1).join("").split(",")),
      };
      return { kind: "cell", start: cell.from - table.from, end: cell.to - table.from, content, cell: place };
    });
  });
}
