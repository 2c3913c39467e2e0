import { decodeHTML } from "entities";
import { Parser } from "htmlparser2";
import type { Span } from "../text/types";
import type { Block, CellPlace } from "./blocks";
import { contentOf, noMarkup, type Hidden } from "./content";
import { roleOf, type Role } from "./elements";
import { TableCursor } from "./table-cursor";

export const DEEPEST = 500;
const LONGEST_CELL = 1500;
const MARKS = /^[[(]?([a-h*†‡§](?:, ?[a-h*†‡§])*)[\])]?$/;
const STRONGEST_FIRST = ["cell", "footnote", "caption", "title", "heading", "item"] as const;
/** Within these, paragraphs do not start a block of their own. */
const WHOLE = new Set<Role>(["cell", "footnote", "caption", "heading"]);

interface Open {
  role: Role;
  /** How many pieces of text came before it. */
  from: number;
  cell?: CellPlace;
}

/**
 * The blocks of HTML or XML. No entity that a DTD declares is expanded and nothing is fetched, so
 * a file can cost no more than its length.
 */
export function readMarkup(text: string, isXml: boolean): Block[] {
  const [blocks, figures]: Block[][] = [[], []];
  const open: Open[] = [];
  const tables: TableCursor[] = [];
  let [pieces, bold]: [Span[], Span[]] = [[], []];
  /** Where a tag stands for a space. */
  let spaces: number[] = [];
  let skipping = 0;
  const textOf = (some: readonly Span[]): string =>
    decodeHTML(some.map(({ start, end }) => text.slice(start, end)).join("")).trim();

  function flush(): void {
    const kind = STRONGEST_FIRST.find((wanted) => open.some(({ role }) => role === wanted)) ?? "paragraph";
    const cell = open.findLast((element) => element.cell)?.cell;
    const [start, end] = [pieces.at(0)?.start ?? 0, pieces.at(-1)?.end ?? 0];
    if (textOf(pieces)) {
      const inBlock = <T extends Span>(span: T): T => ({
        ...span,
        start: span.start - start,
        end: span.end - start,
      });
      const markup = {
        ...noMarkup(),
        hidden: hiddenBetween(text, pieces, spaces).map(inBlock),
        bold: bold.map(inBlock),
      };
      blocks.push({
        kind,
        start,
        end,
        content: contentOf(text.slice(start, end), markup, false),
        ...(cell && { cell }),
      });
    }
    [pieces, bold, spaces] = [[], [], []];
    for (const element of open) element.from = 0;
  }
  function boundary(role: Role): void {
    if (!role || ["bold", "raised", "reference"].includes(role)) return;
    // A cell that holds a heading, a table or pages of text is there for layout.
    const holder = open.findLast((element) => element.role === "cell");
    const isLong = (pieces.at(-1)?.end ?? 0) - (pieces.at(0)?.start ?? 0) > LONGEST_CELL;
    if (holder && (role === "heading" || role === "table" || (isLong && role !== "cell" && role !== "space")))
      Object.assign(holder, { role: "block", cell: undefined });
    const isInside =
      role !== "table" &&
      role !== "row" &&
      role !== "cell" &&
      open.some((element) => WHOLE.has(element.role));

    if (role === "space" || role === "skipped" || (isInside && !isLong)) spaces.push(parser.startIndex);
    else flush();
  }

  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (open.length > DEEPEST) throw new Error(`its elements nest more than ${DEEPEST} deep`);
        const name = tag.replace(/.*:/, "").toLowerCase();
        const role = skipping ? undefined : roleOf(name, attributes);
        boundary(role);
        const target =
          !skipping &&
          /^(?:img|graphic)$/.test(name) &&
          (attributes.src || attributes.file || attributes["xlink:href"]);
        const span = { start: 0, end: parser.endIndex + 1 - parser.startIndex };
        if (target && !/^(?:\w+:|\/)/.test(target))
          figures.push({
            kind: "code",
            start: parser.startIndex,
            end: parser.endIndex + 1,
            content: { paragraphs: [], smiles: [], images: [{ ...span, target }] },
          });
        if (role === "skipped") skipping++;
        if (role === "table") tables.push(new TableCursor(parser.startIndex));
        const cell = skipping ? undefined : tables.at(-1)?.open(name, role, attributes);
        open.push({ role, from: pieces.length, cell });
        // Word tells a paragraph's style and a run's weight by an empty element within it.
        const style =
          name === "pstyle" ? /^(?:(Title)|(Heading)|(Caption))/.exec(attributes["w:val"] || "") : null;
        const holder = open.at(-3);
        if (holder && style) holder.role = style[1] ? "title" : style[2] ? "heading" : "caption";
        if (holder && !holder.role && tag === "w:b" && !/^(?:0|false)$/.test(attributes["w:val"] || ""))
          holder.role = "bold";
        if (holder && !holder.role && attributes["w:val"] === "superscript") holder.role = "raised";
      },
      ontext() {
        const piece = { start: parser.startIndex, end: parser.endIndex + 1 };
        if (!skipping && (pieces.length || text.slice(piece.start, piece.end).trim())) pieces.push(piece);
      },
      onclosetag(tag) {
        const { role, from } = open.at(-1) ?? {};
        const inner = pieces.slice(from);
        const cell = open.findLast((element) => element.cell)?.cell;
        const marks = role === "raised" && cell && from ? MARKS.exec(textOf(inner))?.[1] : undefined;
        if (marks) (cell as CellPlace).marks = [...(cell?.marks ?? []), ...marks.split(/, ?/)];
        if (marks || role === "reference") pieces.length = from ?? 0;
        if (role === "bold" && inner.length)
          bold.push({ start: inner[0].start, end: inner[inner.length - 1].end });
        if (tag.endsWith("label")) spaces.push(parser.startIndex);
        const closed = open.pop();
        if (
          closed &&
          role &&
          role !== "space" &&
          role !== "skipped" &&
          !open.some((element) => WHOLE.has(element.role) && role !== "cell")
        ) {
          open.push(closed);
          if (!["bold", "raised", "reference"].includes(role)) flush();
          open.pop();
        } else boundary(role);
        if (role === "skipped") skipping--;
        if (role === "table") tables.pop();
        else tables.at(-1)?.close(tag);
      },
    },
    { xmlMode: isXml, decodeEntities: false, recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.end(text);
  flush();
  return [...blocks, ...figures];
}

/** The tags between the pieces of text, and the entities within them. */
function hiddenBetween(text: string, pieces: readonly Span[], spaces: readonly number[]): Hidden[] {
  let space = 0;
  return pieces.flatMap(({ start, end }, index) => {
    const after = index ? pieces[index - 1].end : start;
    while (spaces[space] < after) space++;
    const entities = [...text.slice(start, end).matchAll(/&#?\w{1,32};/g)].map(
      ({ 0: entity, index: at }) => ({
        start: start + at,
        end: start + at + entity.length,
        text: decodeHTML(entity),
      }),
    );
    return [
      ...(after < start ? [{ start: after, end: start, text: spaces[space] < start ? " " : "" }] : []),
      ...entities,
    ];
  });
}
