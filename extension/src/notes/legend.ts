import { ThemeIcon, window, type Disposable } from "vscode";
import type { HighlightKind } from "../../../core/src/protocol";
import { KINDS, LOOKS } from "../../../webviews/src/hosting/kinds";
import { colourOf } from "./decorations";

const ICONS = {
  tint: "circle-large-filled",
  solid: "chrome-minimize",
  dashed: "ellipsis",
  dotted: "ellipsis",
};

export function registerLegend(): Disposable {
  return window.registerTreeDataProvider<HighlightKind>("kekulens.legend", {
    getChildren: () => KINDS,
    getTreeItem: (kind) => ({
      label: LOOKS[kind].name,
      description: LOOKS[kind].example,
      iconPath: new ThemeIcon(ICONS[LOOKS[kind].mark], colourOf(kind)),
    }),
  });
}
