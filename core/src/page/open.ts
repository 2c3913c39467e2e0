import { openImage } from "./image";
import { openPdf } from "./pdf";
import type { SheetFile } from "./sheet";

export const MOST_BYTES = 200_000_000;

/** Goes by what the file holds, not by its name. Rejects with the cause in words. */
export async function openSheets(bytes: Uint8Array): Promise<SheetFile> {
  if (!bytes.length) throw new Error("the file is empty");
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return buffer.subarray(0, 1024).includes("%PDF-") ? openPdf(bytes) : openImage(buffer);
}
