import { centroid, distance, type Point } from "../../chem/geometry";
import { kekulise } from "../../chem/kekulise";
import { plainText } from "../../chem/label/tokens";
import { layOut } from "../../chem/layout";
import {
  append,
  bondsByAtom,
  otherEnd,
  totalOrder,
  type Bond,
  type Fragment,
  type Molecule,
} from "../../chem/molecule";
import { markUndrawnGeometry, pointWedgesAtCentres } from "../../chem/stereo";
import { readBrackets } from "./brackets";
import { NOT_EXPRESSED, type Built } from "./built";
import { RELATIONS_BY_ORDER, type Draft, type Edge } from "./graph";
import type { Relation } from "./pairs";
import type { Parts } from "./parts";
import { endAt } from "./readings";
import { ringAround } from "./rings";
import type { Warning } from "../structure";
import type { Settled } from "./valence";

const STEREO: Partial<Record<Relation, Bond["stereo"]>> = {
  wedge: "wedge",
  "wedge-back": "wedge",
  bold: "wedge",
  hash: "hash",
  "hash-back": "hash",
  dashed: "hash",
  wavy: "either",
  crossed: "either",
};

/** Expands the labels of one structure and joins them up. */
export function buildMolecule(draft: Draft, { readings, confidences }: Settled, parts: Parts): Built {
  const members = new Set(parts.nodes);
  const edges = draft.edges.filter((edge) => edge.order > 0 && members.has(edge.from));
  const around = bondsByAtom(draft.nodes.length, edges);
  const lengths = edges.map(({ pair }) => distance(pair.from, pair.to)).sort((a, b) => a - b);
  const scaled = ({ x, y }: Point): Point => ({
    x: x / lengths[lengths.length >> 1],
    y: y / lengths[lengths.length >> 1],
  });
  const drawnPoints = parts.nodes.map((node) => scaled(draft.nodes[node]));
  const molecule: Required<Molecule> = { atoms: [], bonds: [], superatoms: [], repeats: [], floating: [] };
  const built: Built = { molecule, atoms: [], bondConfidences: [], confidence: 1, warnings: [] };
  const warn = (type: Warning["type"], message: string, atoms: number[]): void =>
    void built.warnings.push({ type, message, atoms });

  function add(
    fragment: Fragment,
    points: readonly Point[],
    at: Point,
    [label, drawn]: string[],
    confidence: number,
  ): number {
    const offset = append(molecule, {
      atoms: fragment.atoms.map((atom, index) => ({ ...atom, ...points[index] })),
      bonds: fragment.bonds,
    });
    if (fragment.atoms.length > 1)
      molecule.superatoms.push({
        label: plainText(label),
        drawn: plainText(drawn),
        atoms: points.map((_, index) => offset + index),
      });
    built.atoms.push(...points.map(() => ({ at, confidence })));
    built.bondConfidences.push(...fragment.bonds.map(() => confidence));
    built.confidence *= confidence;
    return offset;
  }

  const sockets = new Map<number, number[]>();
  const saturated = new Set<number>();
  const floating: number[] = [];
  for (const index of parts.nodes) {
    const reading = readings[index];
    if (!reading) continue;
    const anchors = around[index].map((edge) => ({
      at: scaled(endAt(edge, index)),
      neighbour: scaled(endAt(edge, otherEnd(edge, index))),
    }));
    const { fragment, spelling, outwards, confidence, fault } = reading;
    const heavy =
      fragment.atoms.length === 1
        ? spelling.marks.at(plainText(spelling.text).indexOf(fragment.atoms[0].element))
        : undefined;
    // The bond of —CH2— may end at the H, yet the atom is where the C is.
    const points =
      heavy && spelling.text.includes("H")
        ? [scaled(heavy)]
        : layOut(fragment, anchors, anchors[0].at, drawnPoints);
    const offset = add(
      fragment,
      points,
      heavy ?? endAt(around[index][0], index),
      [outwards, spelling.text],
      confidence,
    );
    sockets.set(
      index,
      fragment.sockets.map((socket) => socket + offset),
    );
    if (/^N.*H/.test(outwards)) saturated.add(offset);
    const text = plainText(spelling.text);
    if (fault === "bad-valence") warn(fault, `${text} has more bonds than it can take.`, [offset]);
    if (fault === "unknown-label")
      warn(fault, `The label "${text}" was not understood and is kept as a variable.`, [offset]);
    if (parts.floating.includes(index)) floating.push(offset);
  }

  const aromatic = new Set<Bond>();
  const undirected = new Set<Bond>();
  const drawn = new Map<Bond, Point[]>();
  for (const edge of edges) {
    const [relation, share] = drawnAs(edge);
    const ends = [edge.from, edge.to].map((node) => sockets.get(node)?.[around[node].indexOf(edge)] ?? 0);
    const [from, to] = relation.endsWith("-back") ? ends.reverse() : ends;
    const bond: Bond = { from, to, order: edge.order, ...(STEREO[relation] && { stereo: STEREO[relation] }) };
    if (relation === "aromatic") aromatic.add(bond);
    if (["bold", "dashed", "wavy"].includes(relation)) undirected.add(bond);
    molecule.bonds.push(bond);
    built.bondConfidences.push((confidences.get(edge) ?? 1) * share);
    built.confidence *= share;
    drawn.set(bond, [edge.pair.from, edge.pair.to]);
  }
  for (const edge of draft.edges)
    if (members.has(edge.from) || members.has(edge.to)) built.confidence *= confidences.get(edge) ?? 1;

  for (const circle of draft.circles)
    for (const bond of ringAround(molecule, scaled(circle))) aromatic.add(bond);
  for (const letter of draft.looseText.filter(({ spellings }) =>
    /^(?:N|Het|Ar|[A-EQ]\d?)$/.test(spellings.at(0)?.text ?? ""),
  )) {
    const ring = ringAround(molecule, scaled(letter)).flatMap(({ from, to }) => [from, to]);
    // A, B, C and D also name the rings of a steroid, which are fused.
    const isNamed =
      /^[A-E]/.test(letter.spellings[0].text) &&
      molecule.bonds.length - molecule.atoms.length > 0 &&
      letter.spellings[0].text !== "Ar";
    if (
      !ring.length ||
      isNamed ||
      distance(centroid(ring.map((atom) => molecule.atoms[atom])), scaled(letter)) > 0.3
    )
      continue;
    built.confidence *= NOT_EXPRESSED;
    warn(
      "generic-ring",
      `The ring lettered ${letter.spellings[0].text} stands for a family of rings; it is given as drawn.`,
      [...new Set(ring)],
    );
  }
  if (aromatic.size && !kekulise(molecule, [...aromatic], saturated)) {
    built.confidence *= 0.05;
    warn(
      "bad-valence",
      "A ring is drawn aromatic, but its double bonds cannot alternate.",
      [...aromatic].map((bond) => bond.from),
    );
  }
  pointWedgesAtCentres(molecule, undirected);
  markUndrawnGeometry(molecule);
  for (const atom of floating) readFloating(built, atom);
  readBrackets(built, draft, drawn, lengths[lengths.length >> 1]);

  for (const { fragment, amount, node, text, confidence } of parts.companions) {
    const formula = text.replace(/^[x\d.]+/, "");
    for (let copy = 0; copy < Math.ceil(amount); copy++) {
      const centre = scaled(node);
      add(
        fragment,
        layOut(fragment, [], { x: centre.x, y: centre.y + copy }, []),
        node,
        [formula, formula],
        confidence,
      );
    }
    if (!Number.isInteger(amount)) {
      built.confidence *= NOT_EXPRESSED;
      warn("repeat-unit", `The amount in "${plainText(text)}" is rounded up to ${Math.ceil(amount)}.`, [
        molecule.atoms.length - 1,
      ]);
    }
  }
  return built;
}

/** A bond that ends inside a ring may join any of the ring's atoms that has room for it. */
function readFloating(built: Built, atom: number): void {
  const { molecule } = built;
  const around = bondsByAtom(molecule.atoms.length, molecule.bonds);
  const others = molecule.bonds.filter((bond) => !around[atom].includes(bond));
  const ring = ringAround({ ...molecule, bonds: others }, molecule.atoms[atom]).flatMap(({ from, to }) => [
    from,
    to,
  ]);
  const room = (site: number): number =>
    ({ C: 4, N: 3 })[molecule.atoms[site].element as "C" | "N"] - totalOrder(around[site]);
  const sites = [...new Set(ring)].filter((site) => room(site) > 0);
  molecule.atoms[atom].element = "*";
  if (sites.length) molecule.floating.push({ atom, sites });
  else built.confidence *= NOT_EXPRESSED;
  built.warnings.push({
    type: "variable-attachment",
    message: `A substituent may sit anywhere on a ring; ${sites.length ? "the molfile has it" : "it is given"} as a separate fragment.`,
    atoms: [atom],
  });
}

/** The likeliest style among those of the edge's order, and the share of those that mean the same. */
function drawnAs({ order, pair: { probabilities } }: Edge): [Relation, number] {
  const styles = RELATIONS_BY_ORDER[order];
  const total = (some: readonly Relation[]): number =>
    some.reduce((sum, style) => sum + probabilities[style], 1e-9);
  const kin = (style: Relation): Relation[] => styles.filter((other) => STEREO[other] === STEREO[style]);
  const family = kin(styles.reduce((best, style) => (total(kin(style)) > total(kin(best)) ? style : best)));
  return [
    family.reduce((best, style) => (probabilities[style] > probabilities[best] ? style : best)),
    total(family) / total(styles),
  ];
}
