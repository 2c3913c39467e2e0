import { strFromU8, unzipSync } from "fflate";
import type { Article, Citation } from "./article";
import { readMarkup } from "./markup";

const MOST_UNPACKED = 100_000_000;
const DOI =
  /(?:name="(?:citation_doi|dc\.identifier)"[^>]{0,40}content="(?:doi:)?|pub-id-type="doi">|<(?:prism|ce):doi>)(10\.[^"<\s]+)/i;
const PATENTS = [
  /<publication-reference>\s*<document-id>\s*<country>(\w+)<\/country>\s*<doc-number>0*(\w+)<\/doc-number>\s*<kind>(\w+)/,
  /<ep-patent-document[^>]{0,200}country="(\w+)" doc-number="(\w+)" kind="(\w+)"/,
];

function citationOf(text: string): Citation {
  const doi = DOI.exec(text)?.[1];
  const patent = PATENTS.flatMap((pattern) => pattern.exec(text)?.slice(1).join("") ?? []).at(0);
  return doi ? { doi } : patent ? { patent } : {};
}

export const readMarkupFile = (text: string, isXml: boolean): Article => ({
  ...citationOf(text),
  parts: [{ blocks: readMarkup(text, isXml), locate: ({ start, end }) => ({ start, end }) }],
});

/** A place in it is the number of a paragraph, since its own text is hidden in a zip. */
export function readDocx(bytes: Uint8Array): Article {
  let body: Uint8Array | undefined;
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean =>
      name === "word/document.xml" && originalSize < MOST_UNPACKED;
    body = Object.values(unzipSync(bytes, { filter })).at(0);
  } catch (cause) {
    throw new Error("it is not a DOCX file, or is damaged or encrypted", { cause });
  }
  if (!body) throw new Error(`it holds no Word document of under ${MOST_UNPACKED / 1e6} MB`);
  const text = strFromU8(body).replace(/<w:noBreakHyphen\/>/g, "-");
  const starts = [...text.matchAll(/<w:p[ >/]/g)].map(({ index }) => index);
  return {
    parts: [
      {
        blocks: readMarkup(text, true),
        locate: ({ start }) => ({ paragraph: starts.findLastIndex((at) => at <= start) + 1 }),
      },
    ],
  };
}
