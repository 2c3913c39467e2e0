import type { Connection } from "vscode-languageserver/node";
import type { JobProgress } from "../protocol";
import { onRequest } from "./messages";
import { pagesMeant } from "./recognition";
import type { Workspace } from "./workspace";

/** Requests about files on disk, whether or not they are open. */
export function serveDocuments(connection: Connection, workspace: Workspace): void {
  onRequest(connection, "kekulens/search", async ({ folders, query }, { signal, report }) => {
    const { searchNotes } = await import("../engine/search");
    const hits = [];
    for (const folder of folders)
      hits.push(
        ...(await searchNotes(
          folder,
          query,
          (share, message) => void report({ share, message } satisfies JobProgress),
          signal,
        )),
      );
    return hits;
  });

  onRequest(connection, "kekulens/reactionGraph", async ({ path }, { signal, report }) => {
    const [{ extract }, { reactionGraph }] = await Promise.all([
      import("../engine/extract"),
      import("../engine/reaction-graph"),
    ]);
    const onPage = (page: number, pages: number): void =>
      void report({ share: page / pages, message: `page ${page} of ${pages}` } satisfies JobProgress);
    return reactionGraph((await extract(workspace.engine, path, { signal, onPage })).compounds);
  });

  onRequest(connection, "kekulens/run", async ({ verb, inputs, pages, folder }, { signal }) =>
    (await import("./verbs")).run(workspace.engine, verb, inputs, {
      pages: pagesMeant(pages),
      folder,
      signal,
    }),
  );
}
