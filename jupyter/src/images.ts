import { CodeCell, MarkdownCell, type Cell } from "@jupyterlab/cells";
import { PathExt } from "@jupyterlab/coreutils";
import type { Image, ImageLinkView } from "../../core/src/protocol";
import { imageOfBundle, type MimeBundle } from "../../webviews/src/hosting/bundles";
import { baseName } from "../../webviews/src/hosting/editor";
import type { Text } from "./documents";

const attachmentsOf = (cell: Cell["model"] | undefined): Record<string, MimeBundle> =>
  (cell?.toJSON().attachments ?? {}) as Record<string, MimeBundle>;

export function imageOfLink(text: Text | undefined, { target }: ImageLinkView): Image {
  if (target.startsWith("data:"))
    return { name: "Embedded image", base64: target.slice(target.indexOf(",") + 1) };
  const path = decodeURI(target.replace(/%(?![\da-f]{2})/gi, "%25"));
  if (!path.startsWith("attachment:"))
    return {
      name: baseName(path),
      path: PathExt.join(path.startsWith("/") ? "" : PathExt.dirname(text?.context.localPath ?? ""), path),
    };
  const name = path.slice("attachment:".length);
  const image = imageOfBundle(name, attachmentsOf(text?.cell)[name]);
  if (!image) throw new Error(`this cell has no attachment named ${name}`);
  return image;
}

/** A code cell's image outputs, or a Markdown cell's attachments. */
export function imagesOf(cell: Cell | null | undefined): Image[] {
  const bundles =
    cell instanceof CodeCell
      ? cell.model.outputs
          .toJSON()
          .map(({ data }, index) => [`Output ${index + 1}`, data as MimeBundle] as const)
      : Object.entries(attachmentsOf(cell instanceof MarkdownCell ? cell.model : undefined));
  return bundles.flatMap(([name, bundle]) => imageOfBundle(name, bundle) ?? []);
}
