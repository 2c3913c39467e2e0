import { applyChanges, type Change } from "./changes";
import type { Contents } from "./format";
import type { Row } from "./row";
import type { Store } from "./store";

/** A dataset in an editor: whatever the file holds now, with the unsaved changes on top. */
export class Draft {
  private base: Contents | undefined;
  private edited = new Map<string, Row>();
  /** Goes up with each change, to the file or here. */
  revision = 0;

  constructor(
    readonly store: Store,
    private pending: Change[] = [],
  ) {}

  async rows(): Promise<ReadonlyMap<string, Row>> {
    await this.store.refresh();
    if (this.base !== this.store.contents) {
      this.base = this.store.contents;
      this.edited = new Map(this.base.rows);
      applyChanges(this.edited, this.pending);
      this.revision++;
    }
    return this.edited;
  }

  apply(changes: readonly Change[]): void {
    this.pending = this.pending.concat(changes);
    applyChanges(this.edited, changes);
    this.revision++;
  }

  async save(): Promise<void> {
    const saved = this.pending;
    await this.store.update(({ rows }) => applyChanges(rows, saved));
    this.pending = this.pending.slice(saved.length);
  }
}
