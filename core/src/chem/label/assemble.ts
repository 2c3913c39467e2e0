import { isMetal, missingHydrogens, valences } from "../elements";
import { append, type Atom, type Fragment } from "../molecule";

/** What a formula is put together from. An outside bond is a piece too, with its `port` number. */
export type Piece = { orderBefore?: number } & (
  | { kind: "atom"; atom: Atom }
  | { kind: "fragment"; fragment: Fragment; order: number }
  | { kind: "port"; port: number; order: number }
);

export interface Assembly {
  fragment: Fragment;
  cost: number;
}

interface Link {
  parent: number;
  order: number;
}

const MOST_STEPS = 250;
const ONE_BOND = new Set(["H", "F", "Cl", "Br", "I", "Li", "Na", "K"]);
const USUAL_MULTIPLE_BONDS = new Set([
  "C2O",
  "S2O",
  "P2O",
  "Se2O",
  "As2O",
  "C3N",
  "N3C",
  "C2S",
  "P2S",
  "N2O",
]);

const elementOf = (piece: Piece): string => (piece.kind === "atom" ? piece.atom.element : "");

/** Whether the piece ends a chain, as H, Cl, Me and an outside bond do. */
export function isTerminal(piece: Piece): boolean {
  if (piece.kind === "atom") return ONE_BOND.has(piece.atom.element) || piece.atom.element === "*";
  return piece.kind === "port" || piece.fragment.sockets.length === 1;
}

/**
 * Bonds the pieces, read from left to right, into the likeliest tree in which every valence is filled,
 * if that costs less than `limit`.
 * As in any line formula, a piece joins the latest earlier piece that still has room.
 */
export function assemble(written: readonly Piece[], limit: number): Assembly | undefined {
  const pieces = rootFirst(written);
  const used = pieces.map(() => 0);
  const links: Link[] = [];
  const best: { links?: Link[]; cost: number } = { cost: limit };
  let steps = 0;

  function extend(open: readonly number[], cost: number): void {
    const next = links.length + 1;
    if (cost >= best.cost || steps++ > MOST_STEPS) return;
    if (next === pieces.length) {
      const total = open.reduce((sum, index) => sum + closingCost(pieces[index], used[index]), cost);
      if (total < best.cost) Object.assign(best, { links: [...links], cost: total });
      return;
    }
    for (let depth = open.length - 1, closed = cost; depth >= 0 && closed < best.cost; depth--) {
      const parent = open[depth];
      for (const order of ordersBetween(pieces[parent], used[parent], pieces[next])) {
        links.push({ parent, order });
        used[parent] += order;
        used[next] = order;
        extend([...open.slice(0, depth + 1), next], closed + bondCost(pieces[parent], pieces[next], order));
        used[parent] -= order;
        links.pop();
      }
      closed += closingCost(pieces[parent], used[parent]);
    }
  }

  extend([0], 0);
  return best.links && { fragment: build(pieces, best.links), cost: best.cost };
}

/** Terminal pieces that are written first (the H3 of H3C) belong to the atom after them. */
function rootFirst(pieces: readonly Piece[]): Piece[] {
  let root = pieces.findIndex((piece) => !isTerminal(piece));
  if (root < 0) root = pieces.findIndex((piece) => piece.kind !== "port" && elementOf(piece) !== "H");
  return root <= 0 ? [...pieces] : [pieces[root], ...pieces.slice(0, root), ...pieces.slice(root + 1)];
}

function capacity(piece: Piece): number {
  if (piece.kind === "atom") return valences(piece.atom).at(-1) ?? 0;
  return piece.kind === "port" ? piece.order : piece.order * piece.fragment.sockets.length;
}

function ordersBetween(parent: Piece, used: number, child: Piece): readonly number[] {
  const room = Math.min(capacity(parent) - used, capacity(child));
  if (room < 1) return [];
  const wanted = [
    parent.kind === "atom" ? 0 : parent.order,
    child.kind === "atom" ? 0 : child.order,
    child.orderBefore ?? 0,
  ];
  const order = Math.max(...wanted) || Number(isTerminal(child) || isTerminal(parent));
  if (order) return order <= room && wanted.every((other) => !other || other === order) ? [order] : [];
  // Double first, so that SO2Me is a sulfone and SOMe a sulfoxide.
  return room > 2 ? [2, 1, 3] : room > 1 ? [2, 1] : [1];
}

function bondCost(parent: Piece, child: Piece, order: number): number {
  const [from, to] = [elementOf(parent), elementOf(child)];
  if (from === "O" && to === "O") return 3;
  // R5 is far commoner than RS, and H2N than HZN.
  if (from === "*" || to === "*") return from === "H" || to === "H" ? 3 : 0.8;
  // Keeps the O2N of SO2NH2 from being a nitro group on an SH2.
  if (to === "H" && ["S", "P", "Se"].includes(from)) return 0.6;
  if (order === 1 || !from || !to || child.orderBefore) return 0;
  return USUAL_MULTIPLE_BONDS.has(`${from}${order}${to}`) ? 0 : 0.8;
}

/** The cost of adding nothing more to a piece: chemists do leave out hydrogens, but seldom on carbon. */
function closingCost(piece: Piece, used: number): number {
  if (piece.kind !== "atom") return used === capacity(piece) ? 0 : Infinity;
  const { element } = piece.atom;
  if (element === "*") return used > 2 ? 1 : 0;
  const missing = missingHydrogens(piece.atom, used);
  if (missing === undefined) return Infinity;
  if (element === "I" && used > 1) return 4;
  if (missing === 0) return 0;
  return element === "N" || element === "O" ? 2 : 4;
}

function build(pieces: readonly Piece[], links: readonly Link[]): Fragment {
  const whole: Fragment = { atoms: [], bonds: [], sockets: [] };
  const free = pieces.map((piece, index): number[] => {
    if (piece.kind === "port") return [];
    if (piece.kind === "fragment") {
      const offset = append(whole, piece.fragment);
      return piece.fragment.sockets.map((socket) => socket + offset);
    }
    const host = index > 0 ? pieces[links[index - 1].parent] : undefined;
    const isImplicit =
      elementOf(piece) === "H" &&
      !piece.atom.isotope &&
      host?.kind === "atom" &&
      takesImplicitHydrogens(host.atom);
    return isImplicit ? [] : [whole.atoms.push({ ...piece.atom }) - 1];
  });
  const take = (index: number): number | undefined =>
    pieces[index].kind === "fragment" ? free[index].shift() : free[index].at(0);
  links.forEach(({ parent, order }, index) => {
    const [from, to] = [take(parent), take(index + 1)];
    const port = [pieces[parent], pieces[index + 1]].find((piece) => piece.kind === "port");
    if (port) whole.sockets[port.port] = from ?? to ?? 0;
    else if (from !== undefined && to !== undefined) whole.bonds.push({ from, to, order });
  });
  return whole;
}

function takesImplicitHydrogens({ element }: Atom): boolean {
  return element !== "*" && element !== "H" && !isMetal(element);
}
