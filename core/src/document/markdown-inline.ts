import type { SyntaxNode } from "@lezer/common";
import { decodeHTML } from "entities";
import type { Span } from "../text/types";
import { noMarkup, type Markup } from "./content";
import { candidateAt } from "./smiles";

const VANISHING = new Set([
  "EmphasisMark",
  "HeaderMark",
  "QuoteMark",
  "StrikethroughMark",
  "SubscriptMark",
  "SuperscriptMark",
  "TaskMarker",
]);
const OPAQUE = new Set(["InlineCode", "Image", "Autolink", "Comment"]);
/** Tells a link from a name such as benzo[d](1,3)dioxole. */
const ADDRESS = /^#|[/:]|\.[a-z]{2,5}(#|$)/i;
const BREAKING_TAG = /^<\/?(br|p|div|li|t[dhr]|h\d)\b/i;
const IMAGE_SOURCE = /^<img\b[^>]*?\bsrc=["']([^"']+)/i;

const isLocal = (target: string): boolean => !/^(https?:)?\/\//i.test(target);

export function inlineMarkup(block: SyntaxNode, source: string, declaresSmiles = false): Markup {
  const markup = noMarkup();
  const spanOf = ({ from, to }: { from: number; to: number }): Span => ({
    start: from - block.from,
    end: to - block.from,
  });
  const textOf = ({ start, end }: Span): string => source.slice(start, end);
  block.cursor().iterate(({ name, node }) => {
    const span = spanOf(node);
    const hide = (part: Span, text = ""): number => markup.hidden.push({ ...part, text });
    const url = name === "Link" || name === "Image" ? node.getChild("URL") : null;
    const marks = node.getChildren(name === "InlineCode" ? "CodeMark" : "LinkMark").map(spanOf);
    if (VANISHING.has(name)) hide(span);
    else if (name === "Escape") hide({ start: span.start, end: span.start + 1 });
    else if (name === "HardBreak") hide(span, " ");
    else if (name === "Entity") hide(span, decodeHTML(textOf(span)));
    else if (name === "HTMLTag") addTag(markup, textOf(span), span);
    else if (name === "StrongEmphasis") markup.bold.push(span);
    else if (name === "InlineCode")
      markup.smiles.push(
        ...candidateAt(source.slice(marks[0].end, marks[1].start), marks[0].end, declaresSmiles),
      );
    else if (url && name === "Image") {
      const target = textOf(spanOf(url)).replace(/^<|>$/g, "");
      if (isLocal(target))
        markup.images.push({ ...span, target, caption: source.slice(marks[0].end, marks[1].start) });
    } else if (url && ADDRESS.test(textOf(spanOf(url)))) {
      hide(marks[0]);
      hide({ start: marks[1].start, end: span.end });
    }
    if (OPAQUE.has(name)) markup.opaque.push(span);
    return !OPAQUE.has(name);
  });
  return markup;
}

export function htmlMarkup(source: string): Markup {
  const markup = noMarkup();
  if (/^\s*<(script|style|pre)\b/i.test(source))
    return { ...markup, opaque: [{ start: 0, end: source.length }] };
  for (const { 0: text, index } of source.matchAll(/<\/?[a-z][^<>]*>|&#?\w+;/gi)) {
    const span = { start: index, end: index + text.length };
    if (text.startsWith("&")) markup.hidden.push({ ...span, text: decodeHTML(text) });
    else addTag(markup, text, span);
  }
  return markup;
}

function addTag(markup: Markup, tag: string, span: Span): void {
  const target = IMAGE_SOURCE.exec(tag)?.[1];
  if (target && isLocal(target)) markup.images.push({ ...span, target });
  markup.hidden.push({ ...span, text: BREAKING_TAG.test(tag) ? " " : "" });
}
