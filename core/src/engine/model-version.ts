import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { version } from "../../../package.json";
import { MODELS } from "./home";

let known: Promise<string> | undefined;

/** The release, then a digest of the weights: "0.1.0+3fa9c2d1". */
export function modelVersion(): Promise<string> {
  const files = ["reader/trunk.int8.onnx", "reader/locator.onnx", "tagger/context.onnx"];
  return (known ??= Promise.all(files.map((file) => readFile(`${MODELS}/${file}`))).then(
    (weights) =>
      `${version}+${createHash("sha256").update(Buffer.concat(weights)).digest("hex").slice(0, 8)}`,
  ));
}
