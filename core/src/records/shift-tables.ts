import { conditionsIn } from "../text/values/conditions";
import { detailsOf } from "../text/values/nmr";
import { stated } from "../text/values/scanner";
import type { Peak } from "../text/values/types";
import { whole, type Table } from "./grid";
import { LABEL } from "./labels";
import type { Subject } from "./subjects";

/** The table of a natural product: a row for each position, and a column for each nucleus and compound. */
export function shiftsByPosition(
  table: Table,
  columns: readonly { index: number; heading: string }[],
): Subject[] {
  const inCaption = /\b(?:of|for) (?:[Cc]ompound )?(\d{1,3}[a-z]?)\b(?![,-]| and| MHz)/.exec(
    table.caption,
  )?.[1];
  return columns.flatMap(({ index, heading }) => {
    const element = /δ ?([HC])/.exec(heading)?.[1];
    const cells = table.rows.flatMap((row) =>
      row[index] ? [{ cell: row[index], position: row[0]?.text }] : [],
    );
    if (!element || !cells.length || /Δ|diff|report|lit/.test(heading)) return [];
    const peaks = cells.flatMap(({ cell, position }) =>
      [
        ...cell.text.matchAll(
          /(?:^|; ?|(?<=\)),? )(\d+\.\d+)(?:-(\d+\.\d+))?,? ?((?:[^;()]|\([^()]*\))*?)(?=$|;|(?<=\)),? \d)/g,
        ),
      ].map(([, first, second, rest]): Peak => ({
        value: [first, second].filter(Boolean).map(Number),
        ...detailsOf(rest.replace(/\(([\d., ]+)\)/, ", J = $1").replace(/[()]/g, ","), element),
        ...stated({ assignment: position }),
      })),
    );
    const type = element === "H" ? "1H NMR" : "13C NMR";
    const label = table.headings[index].lines.find((line) => LABEL.test(line)) ?? inCaption;
    const spectrum = {
      type,
      peaks,
      ...conditionsIn(`${heading} ${table.caption}`, type),
      text: cells.map(({ cell }) => cell.text).join("; "),
      ...whole(cells[0].cell),
    };
    return peaks.length
      ? [
          {
            names: [],
            labels: label ? [label] : [],
            introduced: whole(cells[0].cell),
            stretches: [],
            properties: [],
            spectra: [spectrum],
          },
        ]
      : [];
  });
}
