import { useEffect, useState, type ReactElement } from "react";
import type { Location, Summary } from "../../../core/src/protocol";
import type { DatasetTab } from "../host";
import { useAct, useFetched, useHost } from "../parts/context";
import { counted } from "../parts/words";
import "./dataset.css";
import { Duplicates } from "./duplicates";
import { Records } from "./records";
import { Review } from "./review";
import { Sources } from "./sources";
import { DatasetContext, forgetPictures, type Focus } from "./state";

const TABS: Record<DatasetTab, string> = {
  records: "Records",
  review: "Review",
  duplicates: "Duplicates",
  sources: "Sources",
};

export function Dataset(): ReactElement {
  const [host, act] = [useHost(), useAct()];
  const [revision, setRevision] = useState(0);
  const [tab, setTab] = useState<DatasetTab>("records");
  const [focus, setFocus] = useState<Focus>();
  const { value: summary, error } = useFetched(String(revision), () => host.call("summary", {}));
  function show(wanted: DatasetTab, place?: Focus): void {
    if (wanted === "sources") forgetPictures();
    setTab(wanted);
    setFocus(place);
  }
  useEffect(
    () =>
      host.listen((message) => {
        if (message.type === "changed") setRevision((old) => old + 1);
        if (message.type === "show") show(message.tab);
      }),
    [host],
  );
  function open(source: string, location: Location, id?: string): void {
    if (location.page) show("review", { source, page: location.page, id, box: location.box });
    else act("reveal", { source, location });
  }

  if (error)
    return (
      <p className="problem notice" role="alert">
        This dataset cannot be opened, and has not been changed. {error}.
      </p>
    );
  if (!summary) return <p className="notice">Opening…</p>;
  return (
    <DatasetContext.Provider value={{ revision, summary, open }}>
      <main className="dataset">
        <header>
          <nav role="tablist">
            {Object.entries(TABS).map(([key, title]) => (
              <button
                key={key}
                role="tab"
                aria-selected={key === tab}
                onClick={() => show(key as DatasetTab)}
              >
                {title}
              </button>
            ))}
          </nav>
          <Progress counts={summary.counts} />
        </header>
        {/* The table keeps its filters and its place while another tab is in front. */}
        <Records isShown={tab === "records"} />
        {tab === "review" && <Review focus={focus} setFocus={setFocus} />}
        {tab === "duplicates" && <Duplicates />}
        {tab === "sources" && <Sources />}
      </main>
    </DatasetContext.Provider>
  );
}

function Progress({ counts }: Pick<Summary, "counts">): ReactElement {
  const total = counts.new + counts.accepted + counts.rejected + counts.merged;
  const parts = {
    accepted: counts.accepted,
    rejected: counts.rejected,
    merged: counts.merged,
    "to review": counts.new,
    "changed by the last run": counts.changed,
  };
  return (
    <div className="progress">
      <span role="status">
        {[
          counted(total, "record"),
          ...Object.entries(parts).flatMap(([what, count]) =>
            count ? [`${count.toLocaleString("en")} ${what}`] : [],
          ),
        ].join(" · ")}
      </span>
      <div className="bar" aria-hidden>
        <i className="accepted" style={{ flex: counts.accepted }} />
        <i className="rejected" style={{ flex: counts.rejected + counts.merged }} />
        <i style={{ flex: counts.new }} />
      </div>
    </div>
  );
}
