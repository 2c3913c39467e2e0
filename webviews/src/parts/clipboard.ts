/** Enough for a slide that fills a screen. */
const SLIDE_ZOOM = 4;

export async function toBase64(blob: Blob): Promise<string> {
  const url = await new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
  return url.slice(url.indexOf(",") + 1);
}

/** Undefined when there is none, or when the browser only gives it up on a paste. */
export async function readClipboardImage(): Promise<Blob | undefined> {
  const items = await navigator.clipboard.read().catch(() => []);
  for (const item of items) {
    const type = item.types.find((name) => name.startsWith("image/"));
    if (type) return item.getType(type);
  }
  return undefined;
}

/** Copies a drawing as black on white, whatever the theme, so that it reads on any slide. */
export async function copyAsPicture(svg: string): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.replaceAll("currentColor", "black"))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * SLIDE_ZOOM, image.height * SLIDE_ZOOM);
  const context = canvas.getContext("2d");
  if (!context) throw new Error("there is no canvas to draw on");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  await navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
}
