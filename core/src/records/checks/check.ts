import { setImmediate } from "node:timers/promises";
import { describeStructure, type Resolved } from "../../chem/names/resolve";
import { overlaps, type Correction } from "../../text/corrections";
import { findSubjects } from "../subjects";
import { findDefinitions, type Site } from "../symbols";
import { bareSmiles } from "./bare-smiles";
import { elemental } from "./elemental";
import { equivalents } from "./equivalents";
import { hrms } from "./hrms";
import { labels } from "./labels";
import { moles } from "./moles";
import type { Fix, Scope } from "./rule";
import { signals } from "./signals";
import { invalidSmiles } from "./smiles";
import { percentYield } from "./yield";

export interface Finding extends Site {
  rule: string;
  message: string;
  fixes: Fix[];
}

export interface Checked {
  parts: readonly (Scope["parts"][number] & { corrections: readonly Correction[] })[];
  resolve: (name: string) => Promise<Resolved | undefined>;
  readImage: Scope["readImage"];
  signal?: AbortSignal;
}

const RULES = [bareSmiles, invalidSmiles, moles, equivalents, percentYield, hrms, elemental, signals, labels];
const LONGEST_TURN = 4;

/** A name that reads as a lone anion has lost a word, and an ambiguous one may have another formula. */
const isSure = ({ smiles, warnings }: Resolved): boolean =>
  !(smiles?.includes("-]") && !smiles.includes("+")) &&
  !warnings.some(({ type }) => type === "ambiguous" && !smiles?.includes("c"));

export function scopeOf({ parts, resolve, readImage, signal }: Checked): Scope {
  const passages = parts.flatMap((part) => part.passages);
  const definitions = findDefinitions(parts);
  let [turnStarted, subjects]: [number, Scope["subjects"]?] = [performance.now()];
  const scope: Scope = {
    parts,
    passages,
    definitions,
    get subjects() {
      return (subjects ??= findSubjects(passages));
    },
    readImage,
    async structureOf({ smiles, names, labels: own }) {
      if (smiles) return describeStructure(smiles, "workspace");
      // A name that does not resolve may be a salt or a derivative of whatever its label stands for.
      if (names.length) {
        const [first, ...others] = await Promise.all(names.map(resolve));
        return first && isSure(first) && others.every((other) => !other || other.formula === first.formula)
          ? first
          : undefined;
      }
      const defined = own.flatMap((label) => definitions.get(label) ?? []);
      const found = await Promise.all(
        defined.map(async ({ smiles: given, name, image, part }) =>
          scope.structureOf({
            smiles: image ? await readImage(part, image) : given,
            names: name ? [name] : [],
            labels: [],
          }),
        ),
      );
      // A label that stands for two things is not known.
      return new Set(found.flatMap((structure) => structure?.formula ?? [])).size === 1
        ? found.find(Boolean)
        : undefined;
    },
    async pause() {
      if (performance.now() - turnStarted < LONGEST_TURN) return;
      await setImmediate();
      signal?.throwIfAborted();
      turnStarted = performance.now();
    },
  };
  return scope;
}

/** The slips in a document that nobody has dismissed, in its order. */
export async function checkDocument(checked: Checked): Promise<Finding[]> {
  const scope = scopeOf(checked);
  const partOf = new Map(
    checked.parts.flatMap(({ passages }, part) => passages.map((passage) => [passage, part])),
  );
  const findings: Finding[] = [];
  for (const rule of RULES) {
    for await (const slip of rule.check(scope)) {
      const { start, end, message, fixes } = slip;
      const part = "part" in slip ? slip.part : (partOf.get(slip.passage) ?? 0);
      const isDismissed = checked.parts[part].corrections.some(
        (one) => one.kind === "dismissal" && one.rule === rule.name && overlaps(one, slip),
      );
      if (!isDismissed) findings.push({ part, start, end, rule: rule.name, message, fixes });
    }
  }
  return findings.sort((a, b) => a.part - b.part || a.start - b.start);
}
