import type { CellPlace } from "./blocks";
import type { Role } from "./elements";

const WIDEST_SPAN = 200;

const spanOf = (written: string | undefined): number =>
  Math.min(WIDEST_SPAN, Math.max(1, Number(written) || 1));

/** Gives each cell its place as a table is parsed, with the spans of HTML, CALS and DOCX. */
export class TableCursor {
  private row = -1;
  private column = 0;
  private isHeader = false;
  private last: CellPlace | undefined;
  /** The cell that was over the last one. */
  private merged: CellPlace | undefined;
  private columnNames: string[] = [];
  /** For each column, the cell that last covered it. */
  private readonly above: (CellPlace | undefined)[] = [];

  constructor(private readonly table: number) {}

  open(name: string, role: Role, attributes: Record<string, string | undefined>): CellPlace | undefined {
    if (name === "thead") this.isHeader = true;
    if (name === "tgroup") this.columnNames = [];
    if (name === "colspec" && attributes.colname !== "offset")
      this.columnNames.push(attributes.colname ?? "");
    if (role === "row") [this.row, this.column] = [this.row + 1, 0];
    if (name === "gridspan" && this.last) this.widen(this.last, spanOf(attributes["w:val"]));
    if (name === "vmerge" && attributes["w:val"] !== "restart") this.continueAbove();
    if (role !== "cell") return undefined;

    const isCovered = (cell: CellPlace | undefined): boolean =>
      !!cell && cell.row + (cell.rows ?? 1) > this.row;
    while (isCovered(this.above[this.column])) this.column++;
    const named = (written = ""): number | undefined =>
      this.columnNames.includes(written) ? this.columnNames.indexOf(written) : undefined;
    const column = named(attributes.namest ?? attributes.colname) ?? this.column;
    const rows = spanOf(attributes.rowspan ?? String(Number(attributes.morerows) + 1));
    const cell = {
      table: this.table,
      row: this.row,
      column,
      rows,
      isHeader: this.isHeader || (name === "th" && !this.row),
    };
    this.merged = this.above[column];
    this.widen(
      (this.last = cell),
      attributes.nameend ? (named(attributes.nameend) ?? column) - column + 1 : spanOf(attributes.colspan),
    );
    return cell;
  }

  close(name: string): void {
    if (name === "thead") this.isHeader = false;
  }

  private continueAbove(): void {
    if (!this.merged) return;
    this.merged.rows = this.row - this.merged.row + 1;
    this.above[this.merged.column] = this.merged;
  }

  private widen(cell: CellPlace, columns: number): void {
    cell.columns = Math.max(1, columns);
    this.column = cell.column + cell.columns;
    for (let column = cell.column; column < this.column; column++) this.above[column] = cell;
  }
}
