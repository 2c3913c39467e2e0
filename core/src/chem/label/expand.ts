import { isMetal, missingHydrogens, valences } from "../elements";
import { totalOrder, type Atom, type Fragment } from "../molecule";
import { fragmentOf } from "../vocabulary";
import { assemble, type Assembly, type Piece } from "./assemble";
import { plainText, tokenise, type Token } from "./tokens";

/** A bond that is drawn to a label, and the character that it points at. */
export interface Port {
  order: number;
  character: number;
}

export interface Expansion extends Assembly {
  /** The label as it reads away from its bond: CO2Et, also when EtO2C was drawn. */
  outwards: string;
}

/** Pieces, and what it costs to read some tokens as them. */
type Choice = [pieces: Piece[], cost: number];

/** Costs are natural logarithms of probability; nobody writes a label that costs this much. */
const HOPELESS = 7.5;
const LONGEST_LABEL = 48;
const MOST_PIECES = 150;
const MOST_CHOICES = 8;
const CACHE_SIZE = 20_000;
const ISOCYANIDE = "*[N+]#[C-]";

const cache = new Map<string, Expansion | undefined>();

/**
 * The atoms that a label stands for, given the bonds that reach it; `sockets` follows `ports`.
 * Gives undefined when no reading obeys valence.
 */
export function expandLabel(text: string, ports: readonly Port[]): Expansion | undefined {
  if (text.length > LONGEST_LABEL) return undefined;
  const key = `${text} ${ports.map(({ order, character }) => `${order}@${character}`).join()}`;
  if (cache.has(key)) return cache.get(key);
  let best: Expansion | undefined;
  for (const { tokens, cost } of tokenise(text)) {
    if (cost >= (best?.cost ?? HOPELESS)) break;
    for (const found of expansions(tokens, ports, (best?.cost ?? HOPELESS) - cost)) {
      if (!best || found.cost + cost < best.cost) best = { ...found, cost: found.cost + cost };
      if (found.cost === 0) break;
    }
  }
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(key, best);
  return best;
}

const isHydrogen = (token: Token): boolean =>
  token.kind === "atom" && token.atom.element === "H" && !token.atom.isotope;
const spell = (tokens: readonly Token[]): string => tokens.map((token) => token.text).join("");

/** Only readings that cost less than `limit` are looked for, and then only cheaper ones. */
function* expansions(tokens: readonly Token[], ports: readonly Port[], limit: number): Generator<Expansion> {
  const heavy = tokens.filter((token) => !isHydrogen(token));
  const lone = heavy.length === 1 ? heavy[0] : undefined;
  if (lone?.kind === "atom" && lone.count === 1 && !isMetal(lone.atom.element)) {
    const found = loneAtom(lone, tokens, ports);
    if (found) yield found;
    return;
  }
  // Each port becomes a place in the row of tokens: 0 is before the first, tokens.length after the last.
  const [first, last] = [tokens.indexOf(heavy[0]), tokens.indexOf(heavy[heavy.length - 1])];
  const drawn = ports.map(({ character }, port) => {
    const index = tokens.findLastIndex((token) => token.start <= character);
    // A lone link such as (CH2)4 has two ends, wherever the bonds point.
    if (first === last)
      return ports.length > 1 &&
        ports.findLastIndex((other) => ports.every((any) => any.character <= other.character)) === port
        ? tokens.length
        : 0;
    return index <= first ? 0 : index >= last ? tokens.length : index + 1;
  });
  const readsLeftwards = !drawn.includes(0);
  const [allLeft, allRight] = [drawn.map(() => 0), drawn.map(() => tokens.length)];
  const mirrored = tokens.toReversed();
  const attempts: [readonly Token[], number[], number][] = [
    [tokens, drawn, readsLeftwards ? 0.1 : 0],
    [
      mirrored,
      drawn.map((place) => (place % tokens.length ? tokens.length + 1 - place : tokens.length - place)),
      readsLeftwards ? 0 : 0.7,
    ],
    [tokens, allLeft, 1.5],
    [mirrored, allLeft, 1.8],
    [tokens, allRight, 1.8],
  ];
  for (const [row, places, cost] of attempts) {
    if (cost >= limit) continue;
    const outwards = spell(places.includes(0) ? row : row.toReversed());
    if (spell(row) === "NC" && totalOrder(ports) === 1 && places[0] === 0) {
      yield { fragment: fragmentOf(ISOCYANIDE), cost, outwards };
    }
    for (const [pieces, piecesCost] of choices(row, places, ports)) {
      const found =
        limit > piecesCost + cost ? assembleWithIons(pieces, limit - piecesCost - cost) : undefined;
      if (!found) continue;
      limit = found.cost + piecesCost + cost;
      yield { fragment: found.fragment, cost: limit, outwards };
    }
  }
}

/** N, NH2+ or H3C: the bonds decide how many hydrogens there are, and the written ones are evidence. */
function loneAtom(
  lone: Token & { kind: "atom" },
  tokens: readonly Token[],
  ports: readonly Port[],
): Expansion | undefined {
  const charge = tokens.reduce((sum, token) => sum + token.charge, 0);
  const atom: Atom = { ...lone.atom, ...(charge ? { charge } : {}) };
  const written = tokens.filter(isHydrogen).reduce((sum, token) => sum + token.count, 0);
  const bonds = totalOrder(ports);
  const fragment: Fragment = { atoms: [atom], bonds: [], sockets: ports.map(() => 0) };
  const outwards = spell([lone, ...tokens.filter(isHydrogen)]);
  if (atom.element === "*") return written || charge ? undefined : { fragment, cost: 0, outwards };
  // A nitro group or an N-oxide drawn without its charges, or a perchlorate; RDKit separates them.
  const multiple = ports.filter((port) => port.order > 1).length;
  if (!charge && multiple > 1 && bonds === { N: 5, Cl: 7 }[atom.element])
    return { fragment, cost: 2, outwards };
  const missing = missingHydrogens(atom, bonds);
  if (missing === undefined || written > missing) return undefined;
  // Nobody draws a protonated halide; that plus sign stands between two reactants.
  if (charge > 0 && written < missing && /^(F|Cl|Br|I)$/.test(atom.element))
    return loneAtom(
      lone,
      tokens.map((token) => ({ ...token, charge: 0 })),
      ports,
    );
  const isHypervalent = bonds + missing > valences(atom)[0];
  // Chemists draw high valences with double bonds, as in a sulfone: four plain bonds suggest Si, not S.
  const isUnusual = isHypervalent && (missing > 0 || !multiple || atom.element === "I");
  const leftOut = written === missing ? 0 : atom.element === "C" ? 3.5 : written ? 2.5 : 0.7;
  return { fragment, cost: leftOut + (isUnusual ? 4 : 0) + (charge ? 0.5 : 0), outwards };
}

/** The metal of O-Na+ is an ion beside the group, not bonded to it. */
function assembleWithIons(pieces: readonly Piece[], limit: number): Assembly | undefined {
  const isIon = (piece: Piece): boolean =>
    piece.kind === "atom" && !!piece.atom.charge && valences(piece.atom).at(-1) === 0;
  const bonded = pieces.filter((piece) => !isIon(piece));
  const found = bonded.some((piece) => piece.kind !== "port") ? assemble(bonded, limit) : undefined;
  for (const piece of pieces)
    if (piece.kind === "atom" && isIon(piece)) found?.fragment.atoms.push(piece.atom);
  return found;
}

function choices(tokens: readonly Token[], places: readonly number[], ports: readonly Port[]): Choice[] {
  const portsAt = (place: number): Piece[] =>
    ports.flatMap(({ order }, port) =>
      places[port] === place ? [{ kind: "port", port, order } as const] : [],
    );
  let found: Choice[] = [[portsAt(0), 0]];
  for (const [index, token] of tokens.entries()) {
    const before = index > 0 ? tokens[index - 1] : undefined;
    const orderBefore = before?.kind === "bond" ? before.order : undefined;
    found = found
      .flatMap(([pieces, cost]) =>
        readingsOf(token).map(([added, extra]): Choice => {
          const ordered = added.map((piece, place) =>
            place === 0 && orderBefore ? { ...piece, orderBefore } : piece,
          );
          return [[...joinAcids(pieces, ordered), ...portsAt(index + 1)], cost + extra];
        }),
      )
      .flatMap((choice) => (token.charge ? withCharge(choice, token.charge) : [choice]))
      .filter(([pieces]) => pieces.length <= MOST_PIECES)
      .slice(0, MOST_CHOICES);
  }
  return found;
}

function readingsOf(token: Token): Choice[] {
  const repeated = (piece: Piece, cost: number): Choice => [Array<Piece>(token.count).fill(piece), cost];
  switch (token.kind) {
    case "bond":
      return [[[], 0]];
    case "atom":
      return [
        repeated(
          { kind: "atom", atom: token.atom },
          token.count === 1 && /[A-Za-z]1$/.test(token.text) && token.atom.element !== "*" ? 6 : 0,
        ),
      ];
    case "group":
      return [repeated({ kind: "fragment", fragment: fragmentOf(token.smiles), order: 1 }, 0)];
    case "bracket": {
      const inside = token.inside.replace(/^=/, "");
      const [start, end] = [0, plainText(inside).length - 1].map((character) => ({ order: 1, character }));
      const roles = [[start], [end], [{ ...start, order: 2 }], [start, end]];
      return roles
        .flatMap((ports) => {
          const found = expandLabel(inside, ports);
          // Leaving out hydrogens is for whole labels: (CH2) is a link, never a methyl group.
          if (!found || (found.cost >= 0.7 && /^[CNOS]H?\d?$/.test(inside))) return [];
          return [
            repeated({ kind: "fragment", fragment: found.fragment, order: ports[0].order }, found.cost),
          ];
        })
        .sort((a, b) => a[1] - b[1]);
    }
  }
}

/** The H2 of PO3H2 and the Et2 of PO3Et2 go one to an oxygen. */
function joinAcids(pieces: readonly Piece[], added: readonly Piece[]): Piece[] {
  const oxygens = pieces.slice(-added.length - 1);
  const isAcid =
    added.length > 1 &&
    oxygens.length > added.length &&
    oxygens.every((piece) => piece.kind === "atom" && piece.atom.element === "O");
  if (!isAcid || (added[0].kind === "atom" && added[0].atom.element === "O")) return [...pieces, ...added];
  return [...pieces.slice(0, -added.length), ...added.flatMap((piece) => [oxygens[0], piece])];
}

/** A charge is written after the whole group, NMe3+, or before it, +H3N, so any atom may own it. */
function withCharge([pieces, cost]: Choice, charge: number): Choice[] {
  return [...pieces.keys()].reverse().flatMap((index): Choice[] => {
    const piece = pieces[index];
    if (piece.kind !== "atom" || piece.atom.charge || "H*".includes(piece.atom.element)) return [];
    const charged = pieces.with(index, { ...piece, atom: { ...piece.atom, charge } });
    return [[charged, cost + (piece.atom.element === "C" ? 3 : 0.5)]];
  });
}
