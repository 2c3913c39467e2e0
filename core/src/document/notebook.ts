interface Notebook {
  cells?: { cell_type?: string; source?: string | string[]; metadata?: { kekulens?: unknown } }[];
}

/** The Markdown cells of an .ipynb file, each with its place among all the cells. */
export function markdownCells(json: string): { cell: number; text: string; annotations: unknown }[] {
  let cells: Notebook["cells"];
  try {
    ({ cells } = JSON.parse(json) as Notebook);
  } catch (cause) {
    throw new Error(`the notebook is damaged (${(cause as Error).message})`, { cause });
  }
  if (!Array.isArray(cells)) throw new Error("it is not a notebook of format 4");
  return cells.flatMap(({ cell_type, source = "", metadata }, cell) =>
    cell_type === "markdown"
      ? [{ cell, text: [source].flat().join(""), annotations: metadata?.kekulens }]
      : [],
  );
}
