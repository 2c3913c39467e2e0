import { dirname } from "node:path";
import { checkDocument } from "../records/checks/check";
import type { Fix } from "../records/checks/rule";
import type { Engine } from "./engine";
import { smilesOfLinkedImage } from "./linked-images";
import { resolverFor } from "./names";
import type { Parsed } from "./notes";
import { vocabularyFor } from "./vocabulary";

export interface Finding {
  cell?: number;
  start: number;
  end: number;
  /** Counted from 1, within the file or the cell. */
  line: number;
  rule: string;
  /** It shows the sum. */
  message: string;
  fixes: Fix[];
}

export async function checkParsed(engine: Engine, path: string, parts: Parsed): Promise<Finding[]> {
  const resolve = resolverFor(await vocabularyFor(dirname(path)));
  const findings = await checkDocument({
    parts,
    resolve,
    readImage: (_, target) => smilesOfLinkedImage(engine, path, target),
  });
  let counted = { part: 0, start: 0, line: 1 };
  return findings.map(({ part, ...finding }) => {
    const from = counted.part === part ? counted : { start: 0, line: 1 };
    counted = {
      part,
      start: finding.start,
      line: from.line + (parts[part].text.slice(from.start, finding.start).match(/\r\n?|\n/g)?.length ?? 0),
    };
    return { cell: parts[part].cell, ...finding, line: counted.line };
  });
}
