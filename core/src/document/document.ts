import { analyse, findNames, type Analysis, type Context, type Named } from "../text/analyse";
import type { Correction } from "../text/corrections";
import type { Definition } from "../text/entities/abbreviations";
import { isAmbiguous } from "../text/entities/names";
import type { Paragraph } from "../text/prose";
import type { Tagger } from "../text/tagger";
import type { Block, BlockReader } from "./blocks";
import { csvReader, pythonReader, smiReader } from "./data-files";
import { markdownReader } from "./markdown";
import { plainTextReader } from "./plain";

const READERS = {
  markdown: markdownReader,
  text: plainTextReader,
  smi: smiReader,
  csv: csvReader,
  python: pythonReader,
};
export type Format = keyof typeof READERS;

/** How a paragraph opens when it takes up the procedure of the one before. */
const GOES_ON =
  /^(?:The (?:resulting |combined |crude )?(?:reaction mixture|mixture|residue|filtrate|organic|aqueous)|After (?:cooling|stirring|\d))/;

/** A file, or one cell of a notebook. It keeps what it can of its last version. */
export class Source {
  private readonly read: BlockReader;
  private text: string | undefined;
  blocks: readonly Block[] = [];

  constructor(format: Format) {
    this.read = READERS[format]();
  }

  update(text: string): this {
    if (text !== this.text) this.blocks = this.read(text.replace(/\r(?!\n)/g, "\n"));
    this.text = text;
    return this;
  }
}

/** An analysed paragraph, and where its own text starts in the source. */
export interface Passage {
  kind: Block["kind"];
  block: Block;
  offset: number;
  analysis: Analysis;
  /** Whether it goes on from the passage before, as the next item of a list does. */
  continues: boolean;
}

/** Analyses documents, and redoes only the paragraphs whose text or context has changed. */
export class Analyser {
  private readonly named = new WeakMap<Paragraph, Named>();
  private readonly analysed = new WeakMap<Paragraph, Map<string, Analysis>>();

  constructor(
    private readonly tagger: () => Promise<Tagger>,
    private readonly ignored: ReadonlySet<string> = new Set(),
  ) {}

  /** Runs the tagger over whatever is new in any number of documents, which is quicker than one by one. */
  async prepare(sources: readonly (readonly Block[])[]): Promise<void> {
    const fresh = new Set<Paragraph>();
    for (const blocks of sources) {
      for (const { content } of blocks)
        for (const paragraph of content.paragraphs) if (!this.named.has(paragraph)) fresh.add(paragraph);
    }
    if (!fresh.size) return;
    const named = await findNames(await this.tagger(), [...fresh]);
    [...fresh].forEach((paragraph, index) => this.named.set(paragraph, named[index]));
  }

  /** The passages of each source of one document; an abbreviation defined in one holds in all. */
  async analyse(
    sources: readonly (readonly Block[])[],
    corrections: readonly (readonly Correction[])[] = [],
  ): Promise<Passage[][]> {
    await this.prepare(sources);
    const all = sources
      .flat()
      .flatMap(({ content }) => content.paragraphs.flatMap((paragraph) => this.named.get(paragraph) ?? []));
    // Reversed, so that the first definition of an abbreviation is the one that stays.
    const definitions = new Map(
      all
        .flatMap((named) => named.definitions)
        .reverse()
        .map((definition) => [definition.short, definition]),
    );
    const isChemical = all.some(({ names }) => !names.every(isAmbiguous));
    return sources.map((blocks, index) =>
      this.passagesOf(blocks, corrections.at(index) ?? [], definitions, isChemical),
    );
  }

  private passagesOf(
    blocks: readonly Block[],
    corrections: readonly Correction[],
    definitions: ReadonlyMap<string, Definition>,
    isChemical: boolean,
  ): Passage[] {
    const passages: Passage[] = [];
    for (const block of blocks) {
      const { kind, start, content } = block;
      for (const paragraph of content.paragraphs) {
        const named = this.named.get(paragraph);
        if (!named) continue;
        const before = passages.at(-1);
        const goesOn =
          kind === "paragraph" &&
          before?.kind === "paragraph" &&
          !!before.analysis.endsIn &&
          GOES_ON.test(named.prose.text);
        const continues = paragraph.offset > 0 || (kind === "item" && before?.kind === "item") || goesOn;
        // The paragraph's own definition comes last, so that it wins over an earlier, different one.
        const relevant = [
          ...named.capitalised.flatMap((word) => definitions.get(word) ?? []),
          ...named.definitions,
        ];
        const offset = start + paragraph.offset;
        const own = corrections
          .filter(
            (one) =>
              one.kind !== "dismissal" && one.start >= offset && one.start < offset + paragraph.source.length,
          )
          .map((one) => ({
            ...one,
            ...named.prose.fromSource({ start: one.start - offset, end: one.end - offset }),
          }))
          .filter((one) => one.end > one.start);
        const context: Context = {
          corrections: own,
          definitions: relevant,
          follows: continues ? before?.analysis.endsIn : undefined,
          isChemical,
          ignored: this.ignored,
        };
        const key = `${isChemical} ${context.follows} ${relevant.map(({ short, name }) => `${short}=${name?.text}`).join()}${own.length ? JSON.stringify(own) : ""}`;
        const versions = this.analysed.get(paragraph) ?? new Map<string, Analysis>();
        const analysis = versions.get(key) ?? analyse(named, context);
        if (!versions.has(key)) {
          if (versions.size > 3) versions.clear();
          this.analysed.set(paragraph, versions.set(key, analysis));
        }
        passages.push({ kind, block, offset, analysis, continues });
      }
    }
    return passages;
  }
}
