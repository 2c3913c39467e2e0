import type { DatasetRecord } from "./record";
import { recordOf, rowOf, type Row } from "./row";

/**
 * One field's old and new value; with an empty path, a whole record's. Being this small, changes
 * that two windows make to one record both survive.
 */
export interface Change {
  id: string;
  path: string[];
  before?: unknown;
  after?: unknown;
}

export const inverseOf = (changes: readonly Change[]): Change[] =>
  changes.map(({ id, path, before, after }) => ({ id, path, before: after, after: before })).reverse();

export const valueAt = (value: unknown, path: readonly string[]): unknown =>
  path.reduce(
    (inner, key) =>
      inner && Object.hasOwn(inner, key) ? (inner as Record<string, unknown>)[key] : undefined,
    value,
  );

function withValue(value: unknown, path: readonly string[], after: unknown): unknown {
  if (!path.length) return after;
  const changed = {
    ...(value as object),
    [path[0]]: withValue(valueAt(value, [path[0]]), path.slice(1), after),
  };
  return Object.values(changed).some((field) => field !== undefined) ? changed : undefined;
}

export function applyChanges(rows: Map<string, Row>, changes: readonly Change[]): void {
  const touched = new Map<string, unknown>();
  for (const { id, path, after } of changes) {
    const row = rows.get(id);
    const record = touched.has(id) ? touched.get(id) : row && recordOf(row);
    if (record || !path.length) touched.set(id, withValue(record, path, after));
  }
  for (const [id, record] of touched) {
    if (record) rows.set(id, rowOf(record as DatasetRecord));
    else rows.delete(id);
  }
}
