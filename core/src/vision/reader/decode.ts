import { identify } from "../../chem/identifiers";
import { MOST_ATOMS, writeMolfile } from "../../chem/molfile";
import type { InkView } from "../../page/ink";
import { around, hull } from "../../page/rect";
import { buildMolecule } from "./build";
import { draftGraph } from "./graph";
import { letteringOf, standsAlone, type Lettering } from "./lettering";
import type { Mark } from "./marks";
import type { Pair } from "./pairs";
import { separateStructures } from "./parts";
import type { Drawing } from "../structure";
import { strayInkFinder } from "./stray-ink";
import { settleValences } from "./valence";

/** How far ink reaches beyond the centre of a mark, in bond lengths. */
const INK_REACH = { label: 0.27, vertex: 0.1, attachment: 0.4 };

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

export interface Decoded {
  drawings: Drawing[];
  lettering: Lettering[];
}

/** From what the networks saw to molecules and the text around them, in the sheet's units. */
export function decode({ marks, pairs, view, bondLength }: Seen): Decoded {
  const draft = draftGraph(marks, pairs, bondLength);
  const settled = settleValences(draft);
  const strayInkAround = strayInkFinder(view, draft, settled, bondLength);
  const structures = separateStructures(draft, settled, bondLength, (text) =>
    standsAlone(text, draft, view, bondLength),
  );
  const drawings = structures.map((parts): Drawing => {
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
    const generic =
      molecule.atoms.some(({ element }) => element === "*") ||
      molecule.repeats.length > 0 ||
      warnings.some(({ type }) => type === "generic-ring");
    const inked = [
      ...parts.nodes.map((node) => draft.nodes[node]),
      ...parts.companions.map(({ node }) => node),
    ].flatMap((node) =>
      node.marks.map((mark) =>
        around(
          view.toSheet(mark),
          bondLength *
            view.scale *
            INK_REACH[node.isLabel ? "label" : mark.kind === "attachment" ? "attachment" : "vertex"],
        ),
      ),
    );
    return {
      rect: hull(inked),
      bondLength: bondLength * view.scale,
      ...(isValid ? identifiers : { smiles: null, inchi: null, inchiKey: null }),
      ...(generic && { inchi: null, inchiKey: null }),
      generic,
      molfile: writeMolfile(molecule),
      confidence: isValid ? rounded(confidence * Math.exp(-strayInkAround(parts) / STRAY_INK_SCALE), 3) : 0,
      atoms: atoms.map(({ at, confidence }, index) => {
        const { x, y } = view.toSheet(at);
        return {
          x,
          y,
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
  return { drawings, lettering: letteringOf(draft, structures, view, bondLength) };
}
