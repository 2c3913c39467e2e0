import { getSystemErrorMap } from "node:util";

/** Why a file could not be read, in words that follow its name. */
export function causeOf(error: unknown): string {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8 text; save it as UTF-8";
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
