import { escapeUTF8 as escaped } from "entities";
import { depictSmiles } from "../chem/depict";
import type { Compound, Location } from "../records/types";

interface Node {
  title: string;
  subtitle: string;
  smiles?: string | null;
  /** Its own procedure, or else the first that uses it. */
  place?: Location;
}

const BOX = { width: 190, picture: 110, line: 16, letters: 28 };

const shortened = (text: string): string =>
  text.length > BOX.letters ? `${text.slice(0, BOX.letters - 1)}…` : text;
const placeOf = ({ start, end, cell, paragraph, page, box }: Location): Location => ({
  start,
  end,
  cell,
  paragraph,
  page,
  box,
});

/** Compounds as nodes, and an edge from each reactant to what it makes. A node's `data-node` is its index in `places`. */
export async function reactionGraph(
  compounds: readonly Compound[],
): Promise<{ svg: string; places: (Location | undefined)[] }> {
  const { default: dagre } = await import("@dagrejs/dagre");
  const nodes: Node[] = [];
  const byKey = new Map<string, number>();
  function nodeFor(keys: (string | null | undefined)[], node: Node): number {
    const known = keys.flatMap((key) => key ?? []);
    const index =
      known.map((key) => byKey.get(key)).find((found) => found !== undefined) ?? nodes.push(node) - 1;
    for (const key of known) if (!byKey.has(key)) byKey.set(key, index);
    return index;
  }
  const made = compounds.flatMap(({ preparation, names, labels, smiles, colour, state }) => {
    const node = {
      title: [labels.at(0), names.at(0)].filter(Boolean).join(" ") || "Product",
      subtitle: [colour, state].filter(Boolean).join(" "),
      smiles,
    };
    return preparation
      ? [
          {
            preparation,
            index: nodeFor([smiles, ...labels, ...names], { ...node, place: placeOf(preparation) }),
          },
        ]
      : [];
  });
  const graph = new dagre.graphlib.Graph<
    object,
    { width: number; height: number; x?: number; y?: number },
    {
      text: string;
      width: number;
      height: number;
      x?: number;
      y?: number;
      points?: { x: number; y: number }[];
    }
  >();
  graph.setGraph({ rankdir: "LR", nodesep: 14, ranksep: 36, marginx: 12, marginy: 12 });
  for (const { preparation, index } of made) {
    const text = preparation.yield === undefined ? "" : `${preparation.yield}%`;
    for (const { name, label, smiles } of preparation.participants.filter(
      ({ role }) => role === "reactant",
    )) {
      const from = nodeFor([smiles, label, name], {
        title: name,
        subtitle: "",
        smiles,
        place: placeOf(preparation),
      });
      if (from !== index) graph.setEdge(String(from), String(index), { text, width: 36, height: BOX.line });
    }
  }
  const heightOf = ({ smiles, subtitle }: Node): number =>
    (smiles ? BOX.picture : 0) + BOX.line * (subtitle ? 2 : 1) + 12;
  nodes.forEach((node, index) => graph.setNode(String(index), { width: BOX.width, height: heightOf(node) }));
  if (nodes.length) dagre.layout(graph);

  const label = (x: number, y: number, text: string, style = ""): string =>
    `<text x="${x}" y="${y}" text-anchor="middle" fill="currentColor" ${style}>${escaped(text)}</text>`;
  const edges = graph.edges().map((edge) => {
    const { points = [], text, x = 0, y = 0 } = graph.edge(edge);
    return `<path d="M${points.map((point) => `${point.x.toFixed(1)} ${point.y.toFixed(1)}`).join("L")}" fill="none" stroke="currentColor" marker-end="url(#arrow)"/>${label(x, y - 4, text)}`;
  });
  const boxes = nodes.map((node, index) => {
    const { x = 0, y = 0, height } = graph.node(String(index));
    const top = node.smiles ? BOX.picture : 0;
    const picture = node.smiles
      ? depictSmiles(node.smiles).replace(
          /width='(\d+)[^']*' height='(\d+)[^']*'/,
          (_, wide: string, tall: string) => {
            const scale = Math.min(0.9, (BOX.width - 12) / Number(wide), (BOX.picture - 8) / Number(tall));
            return `x='${(BOX.width - scale * Number(wide)) / 2}' y='${(BOX.picture + 4 - scale * Number(tall)) / 2}' width='${scale * Number(wide)}' height='${scale * Number(tall)}'`;
          },
        )
      : "";
    return (
      `<g class="node" data-node="${index}" tabindex="0" transform="translate(${x - BOX.width / 2} ${y - height / 2})"><title>${escaped(node.title)}</title>` +
      `<rect width="${BOX.width}" height="${height}" rx="6" fill="transparent" fill-opacity="0" stroke="currentColor" stroke-opacity="0.45"/>${picture}` +
      `${label(BOX.width / 2, top + BOX.line + 2, shortened(node.title), 'font-weight="600"')}${label(BOX.width / 2, top + 2 * BOX.line + 2, node.subtitle)}</g>`
    );
  });
  const { width = 1, height = 1 } = graph.graph() as { width?: number; height?: number };
  const arrow = `<defs><marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z" fill="currentColor"/></marker></defs>`;
  return {
    svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12">${arrow}${edges.join("")}${boxes.join("")}</svg>`,
    places: nodes.map(({ place }) => place),
  };
}
