import { realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Set by a host that serves other people, as Jupyter does. No file outside it is read or written. */
export const ROOT = process.env.KEKULENS_ROOT;

/** Follows links, also where the last parts of the path do not exist yet. */
const real = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await real(dirname(path)), basename(path)),
  );

export async function isWithinRoot(path: string): Promise<boolean> {
  const way = ROOT ? relative(await real(ROOT), await real(resolve(path))) : "";
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export async function withinRoot(path: string): Promise<string> {
  if (!(await isWithinRoot(path))) throw new Error("it is outside the server's root folder");
  return path;
}

/** A path as the host knows it: from the root where there is one. */
export const hostPath = (path: string): string => (ROOT ? relative(".", path).replaceAll(sep, "/") : path);
