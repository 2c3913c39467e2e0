/** A word of the rendered page, and where it is in the Markdown. */
interface Word {
  node: Node;
  offset: number;
  start: number;
  length: number;
}

/** Markup between two words, such as a link's address, is seldom longer. */
const LONGEST_MARKUP = 600;

/** Goes between offsets in Markdown and places in what was rendered from it. */
export class Alignment {
  private readonly words: Word[] = [];

  constructor(source: string, root: HTMLElement) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let [at, reach] = [0, LONGEST_MARKUP];
    for (let node; (node = walker.nextNode());) {
      if (node.parentElement?.closest(".kekulens-figure, .jp-InternalAnchorLink, mjx-container")) continue;
      for (const { 0: word, index: offset } of (node.textContent ?? "").matchAll(/[\p{L}\p{N}]+|\S/gu)) {
        const gap = source.slice(at, at + reach + word.length).indexOf(word);
        // After a miss it looks further, in case a long address or a comment lies between.
        reach = gap < 0 ? Math.min(2 * reach, source.length) : LONGEST_MARKUP;
        if (gap < 0 || (gap > 8 && !/\w/.test(word))) continue;
        this.words.push({ node, offset, start: at + gap, length: word.length });
        at += gap + word.length;
      }
    }
  }

  rangeOf(start: number, end: number): Range | undefined {
    const [first, last] = [
      this.words.at(this.firstEndingAfter(start)),
      this.words.at(this.firstEndingAfter(end - 1)),
    ];
    if (!first || !last || first.start >= end) return undefined;
    const range = new Range();
    range.setStart(first.node, first.offset + Math.max(0, start - first.start));
    range.setEnd(last.node, last.offset + Math.max(0, end - last.start));
    return range;
  }

  offsetOf(node: Node | null | undefined, offset: number): number | undefined {
    const word =
      this.words.findLast((one) => one.node === node && one.offset <= offset) ??
      this.words.find((one) => one.node === node);
    return word && word.start + Math.max(0, Math.min(word.length, offset - word.offset));
  }

  private firstEndingAfter(offset: number): number {
    let [low, high] = [0, this.words.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.words[middle].start + this.words[middle].length > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
