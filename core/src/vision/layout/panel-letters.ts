import { distance, type Point } from "../../chem/geometry";
import { findInk, viewInk } from "../../page/ink";
import { around, grown, holds } from "../../page/rect";
import type { Sheet } from "../../page/sheet";
import { asInput, type Networks } from "../networks";
import { findMarks } from "../reader/marks";

/** Where the splitter expects a panel's letter: within `slack` of this point. */
export interface Letter extends Point {
  /** From 0 to 1: how far a letter that is read here is believed. */
  trust: number;
  height: number;
  slack: number;
}

const CAP_PIXELS = 13;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/**
 * The letter that can be read in each panel, or null. `places` are where each panel's may be.
 * The letters differ, share one case and stay near the alphabet's beginning.
 */
export async function readLetters(
  networks: Networks,
  sheet: Sheet,
  places: readonly Letter[][],
): Promise<(string | null)[]> {
  const wanted = Array.from(ALPHABET.slice(0, places.length + 2));
  const seen: Map<string, number>[] = [];
  for (const candidates of places) {
    const found = new Map<string, number>();
    for (const place of candidates) {
      for (const [text, probability] of await charactersAt(networks, sheet, place))
        found.set(text, Math.max(found.get(text) ?? 0, probability * place.trust));
      if (
        wanted.some((letter) => Math.max(found.get(letter) ?? 0, found.get(letter.toUpperCase()) ?? 0) > 0.8)
      )
        break;
    }
    seen.push(found);
  }

  const [capitals, small] = [wanted.map((letter) => letter.toUpperCase()), wanted].map((alphabet) => {
    const chance = (panel: number, letter: string): number =>
      (seen[panel].get(letter) ?? 0) +
      (/c/i.test(letter) ? (seen[panel].get(letter === "c" ? "C" : "c") ?? 0) : 0);
    const readings = seen.flatMap((_, panel) =>
      alphabet.map((letter, rank) => ({
        panel,
        letter,
        score: chance(panel, letter) * (rank === panel ? 1.5 : 1),
      })),
    );
    const labels: (string | null)[] = places.map(() => null);
    let total = 0;
    for (const { panel, letter, score } of readings.sort((a, b) => b.score - a.score)) {
      if (score < 0.55 || labels[panel] || labels.includes(letter)) continue;
      labels[panel] = letter;
      total += score;
    }
    return { labels, total };
  });
  const { labels } = capitals.total >= small.total ? capitals : small;
  // An F among A and B is some other text.
  const read = labels.filter(Boolean).length;
  const plausible = labels.map((label) =>
    label && wanted.indexOf(label.toLowerCase()) < 1.5 * read + 0.5 ? label : null,
  );
  // Two stray letters are easily found in a scheme, so two alone count only with an A.
  const least = plausible.some((label) => label?.toLowerCase() === "a") ? 2 : 3;
  return plausible.filter(Boolean).length >= least ? plausible : places.map(() => null);
}

async function charactersAt(networks: Networks, sheet: Sheet, letter: Letter): Promise<Map<string, number>> {
  const found = new Map<string, number>();
  const frame = around(letter, letter.slack + 1.8 * letter.height);
  const ink = findInk(await sheet.render(frame, CAP_PIXELS / letter.height));
  if (!ink) return found;
  const view = viewInk(ink, (CAP_PIXELS * ink.scale) / letter.height);
  const { heat, features } = await networks.trunk.run(asInput(view));
  const marks = await findMarks(networks, heat, features);
  const inWords = marks.filter(
    ({ kind, glyphs, probability }) =>
      kind === "character" && probability > 0.5 && !/[()[\].,:lI]/.test(glyphs[0].text),
  );
  for (const mark of marks) {
    // A panel's letter stands by itself, but for its brackets; at the edge it may be the end of a word.
    const isInWord = inWords.some(
      (other) =>
        other !== mark &&
        Math.abs(other.y - mark.y) < 0.45 * CAP_PIXELS &&
        Math.abs(other.x - mark.x) < 1.25 * CAP_PIXELS,
    );
    if (isInWord || !holds(grown(frame, -0.9 * letter.height), view.toSheet(mark))) continue;
    const nearness = Math.min(1, (1.2 * letter.slack) / distance(view.toSheet(mark), letter));
    for (const { text, probability } of mark.glyphs)
      found.set(text, Math.max(found.get(text) ?? 0, probability * nearness));
  }
  return found;
}
