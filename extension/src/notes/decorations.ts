import { ThemeColor, type DecorationRenderOptions } from "vscode";
import type { HighlightKind } from "../../../core/src/protocol";
import { LOOKS } from "../../../webviews/src/hosting/kinds";

export const colourOf = (kind: HighlightKind): ThemeColor => new ThemeColor(`kekulens.${kind}`);

export function decorationOf(kind: HighlightKind): DecorationRenderOptions {
  const { mark } = LOOKS[kind];
  if (mark === "tint") return { backgroundColor: colourOf(kind), borderRadius: "3px" };
  return {
    borderColor: colourOf(kind),
    borderStyle: mark,
    borderWidth: `0 0 ${kind === "action" ? 2 : 1}px 0`,
  };
}
