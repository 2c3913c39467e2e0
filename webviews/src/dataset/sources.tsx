import { useState, type ReactElement } from "react";
import { Button, Link } from "../parts/actions";
import { useAct, useFetched, useHost } from "../parts/context";
import { useDataset } from "./state";

const SOURCES_AT_A_TIME = 200;
const VERBS: Record<string, string | undefined> = {
  recognize: "Drawings",
  extract: "Records",
  import: "Imported",
};

/** What was read of each file, and what was not. */
export function Sources(): ReactElement {
  const [{ call }, act, { revision, open }] = [useHost(), useAct(), useDataset()];
  const [count, setCount] = useState(SOURCES_AT_A_TIME);
  const { total = 0, sources = [] } =
    useFetched(`${revision} ${count}`, () => call("sources", { first: 0, count })).value ?? {};
  return (
    <section className="sources">
      <div className="toolbar">
        <Button onClick={() => act("addFiles")}>Add files…</Button>
        <Button onClick={() => act("rerun", { again: false })}>Read what is left</Button>
        <Button onClick={() => act("rerun", { again: true })}>Read all again</Button>
        <small>Your decisions and corrections always stand.</small>
      </div>
      <table>
        <thead>
          <tr>
            {["File", "Read for", "Records", "Pages read", "Skipped"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sources.map(({ path, verb, records, pages, pagesRead, skipped, isOutdated }) => (
            <tr key={verb + path}>
              <td>
                <Link
                  onClick={() => open(path, verb === "recognize" || /\.pdf$/i.test(path) ? { page: 1 } : {})}
                >
                  {path}
                </Link>
              </td>
              <td>
                {VERBS[verb]}
                {isOutdated && ", by another model"}
              </td>
              <td>{records}</td>
              <td className={pagesRead < pages ? "problem" : ""}>
                {verb === "recognize" ? `${pagesRead} of ${pages}` : pagesRead ? "All" : "Not all"}
              </td>
              <td>
                {skipped.map(({ page, reason }) => (
                  <div className="problem" key={page}>
                    {pages > 1 || page > 1 ? `Page ${page}: ` : ""}
                    {reason}
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {total > count && <Button onClick={() => setCount(count + SOURCES_AT_A_TIME)}>Show more</Button>}
    </section>
  );
}
