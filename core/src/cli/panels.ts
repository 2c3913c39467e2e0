import type { PanelPage } from "../engine/types";
import { forEachPage, placeOf, type PageFlags } from "./pages";

export interface PanelsFlags extends PageFlags {
  format: "text" | "jsonl";
}

export async function panels(paths: string[], flags: PanelsFlags): Promise<void> {
  function print(source: string, page: PanelPage): number {
    for (const panel of page.panels) {
      const forPeople = [
        panel.label ?? "-",
        panel.box.join(" "),
        placeOf(source, page),
        ...(panel.figure ? [panel.figure] : []),
      ].join("\t");
      console.log(
        flags.format === "jsonl" ? JSON.stringify({ source, page: page.page, ...panel }) : forPeople,
      );
    }
    return page.panels.length;
  }
  await forEachPage(
    paths,
    flags,
    (engine, files) => engine.panels(files, { pages: flags.pages }),
    print,
    "no figure found",
  );
}
