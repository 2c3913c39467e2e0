import { access, constants, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { lock } from "proper-lockfile";
import { parseDataset, writeDataset, type Contents } from "./format";

export const MOST_BYTES = 1_500_000_000;
/** A lock that a killed writer left is taken over after `stale` milliseconds. */
const LOCKING = {
  realpath: false,
  stale: 10_000,
  retries: { retries: 300, factor: 1.3, minTimeout: 20, maxTimeout: 200 },
};
const LINES_PER_WRITE = 2000;

const unlessMissing = (error: unknown): undefined => {
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
};

/** A dataset file, as it was last read or written. Any number of processes may have one for the same file. */
export class Store {
  contents: Contents = parseDataset(Buffer.alloc(0));
  private stamp: string | undefined;
  private busy: Promise<unknown> = Promise.resolve();

  constructor(readonly path: string) {}

  /** As a record's source holds it. */
  relativePath(file: string): string {
    return relative(dirname(this.path), file).replaceAll(sep, "/");
  }

  pathOf(source: string): string {
    return resolve(dirname(this.path), source);
  }

  /** Reads the file if it has changed. If it is gone, what was read stays, to be saved again. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.read());
  }

  /** Changes a copy of what the file holds now, under a lock, and replaces the file in one step. */
  update(change: (contents: Contents) => void): Promise<void> {
    return this.inTurn(async () => {
      const target = (await realpath(this.path).catch(unlessMissing)) ?? this.path;
      let lost: Error | undefined;
      await access(dirname(target), constants.W_OK);
      const release = await lock(target, { ...LOCKING, onCompromised: (error) => (lost = error) });
      const partial = join(dirname(target), `.${basename(target)}.partial`);
      try {
        await this.read();
        await access(target, constants.W_OK).catch(unlessMissing);
        const next = { header: structuredClone(this.contents.header), rows: new Map(this.contents.rows) };
        change(next);
        await writeThrough(partial, writeDataset(next), (await stat(target).catch(unlessMissing))?.mode);
        if (lost)
          throw new Error("another program took over the file while it was being saved", { cause: lost });
        await rename(partial, target);
        [this.contents, this.stamp] = [next, await this.stampNow()];
      } finally {
        if (!lost) await rm(partial, { force: true }).finally(release);
      }
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.busy.then(work);
    this.busy = done.catch(() => undefined);
    return done;
  }

  private async stampNow(): Promise<string | undefined> {
    const stats = await stat(this.path).catch(unlessMissing);
    if (stats && stats.size > MOST_BYTES) throw new Error(`it is over the limit of ${MOST_BYTES / 1e9} GB`);
    return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  }

  private async read(): Promise<void> {
    const stamp = await this.stampNow();
    if (stamp && stamp !== this.stamp)
      [this.contents, this.stamp] = [parseDataset(await readFile(this.path)), stamp];
  }
}

/** Returns once the bytes are on the disk, so that a power cut cannot leave the new name on an empty file. */
async function writeThrough(
  path: string,
  pieces: readonly Buffer[],
  mode: number | undefined,
): Promise<void> {
  const file = await open(path, "w", mode);
  try {
    for (let at = 0; at < pieces.length; at += LINES_PER_WRITE)
      await file.writeFile(Buffer.concat(pieces.slice(at, at + LINES_PER_WRITE)));
    await file.sync();
  } finally {
    await file.close();
  }
}
