import type { Image } from "../../../core/src/protocol";

/** An attachment or an output of a notebook, by media type. */
export type MimeBundle = Record<string, unknown> | undefined;

export function imageOfBundle(name: string, bundle: MimeBundle): Image | undefined {
  const data = Object.entries(bundle ?? {}).find(([type]) => type.startsWith("image/"))?.[1];
  const text = [data].flat().join("");
  // An SVG is stored as text, and every other picture in base64.
  const base64 = text.includes("<svg")
    ? btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""))
    : text;
  return base64 ? { name, base64 } : undefined;
}
