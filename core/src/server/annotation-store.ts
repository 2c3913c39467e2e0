import { unwatchFile, watchFile } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { readAnnotations, sidecarOf, type Annotations } from "../document/annotations";
import { readJson } from "../engine/files";
import { withinRoot } from "../engine/root";
import { isCell, pathOf } from "./addresses";

const POLL_MILLISECONDS = 1000;

/** The corrections of open documents. A host tells a cell's; a file's are in a file beside it, which is watched. */
export class AnnotationStore {
  private readonly known = new Map<string, Promise<Annotations>>();
  private readonly cells = new Map<string, string | undefined>();

  constructor(private readonly onChange: (uri: string) => void) {}

  /** The same promise for as long as they are unchanged. It rejects when they cannot be read. */
  get(uri: string): Promise<Annotations> {
    const known = this.known.get(uri);
    if (known) return known;
    const path = isCell(uri) ? undefined : pathOf(uri);
    if (path)
      watchFile(
        sidecarOf(path),
        { interval: POLL_MILLISECONDS, persistent: false },
        (now, before) => now.mtimeMs !== before.mtimeMs && this.changed(uri),
      );
    const read = (
      path ? readJson(sidecarOf(path)) : Promise.resolve(JSON.parse(this.cells.get(uri) ?? "null"))
    ).then(readAnnotations);
    this.known.set(uri, read);
    return read;
  }

  setForCell(uri: string, stored: unknown): void {
    const json = stored ? JSON.stringify(stored) : undefined;
    if (json === this.cells.get(uri)) return;
    this.cells.set(uri, json);
    this.changed(uri);
  }

  /** Gives a cell's new metadata, which is null when no correction is left. */
  async update(
    uri: string,
    change: (stored: Annotations) => Annotations,
  ): Promise<{ metadata: object | null } | null> {
    // Another window may have written the file within the last second.
    this.forget(uri);
    const next = change(await this.get(uri));
    const metadata = next.annotations.length ? next : null;
    if (isCell(uri)) return (this.setForCell(uri, metadata), { metadata });
    const path = pathOf(uri);
    if (!path) throw new Error("save the file first, so that its corrections can be kept beside it");
    const sidecar = await withinRoot(sidecarOf(path));
    if (metadata)
      await writeFile(`${sidecar}.partial`, `${JSON.stringify(metadata, null, 2)}\n`).then(() =>
        rename(`${sidecar}.partial`, sidecar),
      );
    else await rm(sidecar, { force: true });
    this.changed(uri);
    return null;
  }

  close(uri: string): void {
    this.forget(uri);
    this.cells.delete(uri);
  }

  private forget(uri: string): void {
    const path = isCell(uri) ? undefined : pathOf(uri);
    if (this.known.delete(uri) && path) unwatchFile(sidecarOf(path));
  }

  private changed(uri: string): void {
    this.forget(uri);
    this.onChange(uri);
  }
}
