import type { Point } from "../chem/geometry";
import { identify } from "../chem/identifiers";
import { MOST_ATOMS, writeMolfile } from "../chem/molfile";
import type { InkView } from "../page/ink";
import { buildMolecule } from "./build";
import { draftGraph } from "./graph";
import type { Mark } from "./marks";
import type { Pair } from "./pairs";
import { separateStructures } from "./parts";
import type { Recognized } from "./structure";
import { strayInkFinder } from "./stray-ink";
import { settleValences } from "./valence";

/** How far ink reaches beyond the centre of a mark, in bond lengths. */
const INK_REACH = { label: 0.33, vertex: 0.12 };

/** This much unexplained stroke, in bond lengths, divides the confidence by e. */
const STRAY_INK_SCALE = 0.35;

const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));

/** What the networks made of one view of a picture. */
export interface Seen {
  view: InkView;
  marks: readonly Mark[];
  pairs: readonly Pair[];
  /** In the view's pixels. */
  bondLength: number;
}

/** From what the networks saw to molecules. `toImage` maps their positions to the image's pixels. */
export function decode(
  { marks, pairs, view, bondLength }: Seen,
  toImage: (point: Point) => Point,
): Recognized[] {
  const draft = draftGraph(marks, pairs, bondLength);
  const settled = settleValences(draft);
  const strayInkAround = strayInkFinder(view, draft, settled, bondLength);
  return separateStructures(draft, settled).map((parts) => {
    const { molecule, atoms, bondConfidences, confidence, warnings } = buildMolecule(draft, settled, parts);
    if (Math.max(molecule.atoms.length, molecule.bonds.length) > MOST_ATOMS) {
      throw new Error(`the structure is over the limit of ${MOST_ATOMS} atoms or bonds`);
    }
    const identifiers = identify(molecule);
    if (!identifiers.smiles && !warnings.some(({ type }) => type === "bad-valence")) {
      warnings.push({
        type: "bad-valence",
        message: "The bonds that were read do not make a possible molecule.",
        atoms: [],
      });
    }
    const isValid = !warnings.some(({ type }) => type === "bad-valence");
    const corners = [
      ...parts.nodes.map((node) => draft.nodes[node]),
      ...parts.companions.map(({ node }) => node),
    ].flatMap((node) => {
      const reach = bondLength * INK_REACH[node.isLabel ? "label" : "vertex"];
      return node.marks.flatMap(({ x, y }) => [
        toImage({ x: x - reach, y: y - reach }),
        toImage({ x: x + reach, y: y + reach }),
      ]);
    });
    const [xs, ys] = [corners.map(({ x }) => Math.round(x)), corners.map(({ y }) => Math.round(y))];
    return {
      box: [
        Math.min(...xs),
        Math.min(...ys),
        Math.max(...xs) - Math.min(...xs),
        Math.max(...ys) - Math.min(...ys),
      ],
      ...(isValid ? identifiers : { smiles: null, inchi: null, inchiKey: null }),
      molfile: writeMolfile(molecule),
      confidence: isValid ? rounded(confidence * Math.exp(-strayInkAround(parts) / STRAY_INK_SCALE), 3) : 0,
      atoms: atoms.map(({ at, confidence }, index) => {
        const { x, y } = toImage(at);
        return {
          x: rounded(x, 1),
          y: rounded(y, 1),
          element: molecule.atoms[index].element,
          confidence: rounded(confidence, 3),
        };
      }),
      bonds: molecule.bonds.map(({ from, to, order }, index) => ({
        from,
        to,
        order,
        confidence: rounded(bondConfidences[index], 3),
      })),
      warnings,
      molecule,
    };
  });
}
