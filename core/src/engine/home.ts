import { fileURLToPath } from "node:url";

/** A path within the package. It is relative to dist/, where the bundle of this file is. */
export const bundled = (path: string): URL => new URL(`../${path}`, import.meta.url);

export const MODELS = fileURLToPath(bundled("models"));
