import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** A notebook's cells have its address and a fragment each. */
export const parentOf = (uri: string): string => uri.split("#")[0];
export const isCell = (uri: string): boolean => uri.includes("#");

/** The file behind an address, if it is on this disk. JupyterLab's lead from the root, in which the server runs. */
export function pathOf(uri: string): string | undefined {
  const { protocol, pathname, host } = new URL(uri);
  if (protocol === "jupyter:") return decodeURIComponent(pathname.slice(1));
  if (protocol === "file:") return fileURLToPath(`file://${host}${pathname}`);
  return protocol === "vscode-notebook-cell:" && pathname.startsWith("/")
    ? fileURLToPath(`file://${pathname}`)
    : undefined;
}

export const folderOf = (uri: string): string => dirname(pathOf(uri) ?? ".");
