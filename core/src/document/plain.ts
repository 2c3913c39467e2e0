import { Rounds, type Block, type BlockReader, type Content } from "./blocks";
import { contentOf } from "./content";

const LIST_ITEM = /^\s*(?:\d{1,3}[.)]|[-*•])\s/;

/** Paragraphs are separated by blank lines. */
export function plainTextReader(): BlockReader {
  const contents = new Rounds<Content>();
  return (text) => {
    contents.next();
    const blocks: Block[] = [];
    let start = 0;
    for (const gap of [...text.matchAll(/\n[ \t\r]*\n/g), undefined]) {
      const end = gap?.index ?? text.length;
      const source = text.slice(start, end);
      if (source.trim()) {
        const content = contents.get(source, () => contentOf(source));
        blocks.push({ kind: LIST_ITEM.test(source) ? "item" : "paragraph", start, end, content });
      }
      start = end + (gap?.[0].length ?? 0);
    }
    return blocks;
  };
}
