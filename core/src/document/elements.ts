import type { Block } from "./blocks";

/** What an element of HTML, JATS, Elsevier's or a patent office's XML, or DOCX does to the text. */
export type Role =
  | Block["kind"]
  | "skipped"
  | "block"
  | "table"
  | "row"
  | "bold"
  | "raised"
  | "space"
  | "reference"
  | undefined;

const NAMES: Record<NonNullable<Role>, string> = {
  skipped: `script style nav select button noscript svg iframe template textarea footer ref-list bibliography meta coredata objects
    journal-meta contrib-group author-group author-notes permissions aff history pub-date object-id alt-text custom-meta-group ack
    article-categories funding-group us-bibliographic-data-grant us-bibliographic-data-application sdobi claims search-report-data
    ep-reference-list instrtext deltext fallback sub-article annotation tex-math`,
  title: "article-title h1 invention-title",
  heading: "h2 h3 h4 h5 h6 heading title section-title",
  paragraph: "p para simple-para dd dt pre",
  item: "li list-item",
  caption: "caption figcaption",
  footnote: "fn table-footnote legend",
  cell: "td th entry tc",
  code: "",
  block: `div section sec article body abstract blockquote ul ol dl figure fig table-wrap table-wrap-foot tables description list
    thead tbody tfoot tgroup head main aside header hr front back kwd keyword`,
  table: "table tbl",
  row: "tr row",
  bold: "b strong bold",
  raised: "sup",
  space: "br hsp tab cr img",
  reference: "",
};
const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.split(/\s+/).map((name) => [name, role as Role])),
);

const SKIPPED_CLASS =
  /(?:^|\s)(?:references?|ref-list|ref-cit-blk|citationInfo|html-references_list|NLM_citation|sidebar)(?:\s|$)/;
const HEADING_CLASS = /(?:^|\s)(?:title\d|head\d|[a-d]_heading(?:_indent)?|c-article-section__title)(?:\s|$)/;

export function roleOf(name: string, attributes: Record<string, string | undefined>): Role {
  const classes = `${attributes.class ?? ""} ${attributes.id ?? ""}`;
  if (SKIPPED_CLASS.test(classes)) return "skipped";
  if (/caption|image_title/i.test(classes) && /^(?:div|td|p)$/.test(name)) return "caption";
  if (/(?:^|\s)(?:footnote|html-table_foot|tfootnote)(?:\s|$)/.test(classes)) return "footnote";
  if (HEADING_CLASS.test(classes) || attributes.num?.startsWith("heading")) return "heading";
  if (
    attributes["ref-type"] === "bibr" ||
    /sup_ref|\bbibr\b/.test(classes) ||
    /showRef/.test(attributes.onclick ?? "") ||
    attributes.refid?.startsWith("b")
  )
    return "reference";
  if (attributes["ref-type"] === "table-fn" || attributes.refid?.startsWith("tf")) return "raised";
  return name === "span" && /(?:^|\s)(?:html-)?bold\b/.test(classes) ? "bold" : ROLES.get(name);
}
