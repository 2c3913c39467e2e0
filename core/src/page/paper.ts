/** The lightness that most of the samples counted in a 256-bin histogram reach. */
export function median(histogram: Uint32Array): number {
  let remaining = histogram.reduce((sum, count) => sum + count, 0) / 2;
  return histogram.findIndex((count) => (remaining -= count) <= 0);
}

export function histogramOf(pixels: Uint8Array): Uint32Array {
  const histogram = new Uint32Array(256);
  // A sample will do for a large picture; a prime step keeps it from following columns.
  const step = pixels.length > 300_000 ? 7 : 1;
  for (let at = 0; at < pixels.length; at += step) histogram[pixels[at]]++;
  return histogram;
}

/** Lays RGBA pixels on the paper that their author had in mind, and returns their lightness. */
export function greyOnPaper(rgba: Uint8Array): Uint8Array {
  const grey = new Uint8Array(rgba.length / 4);
  const histogram = new Uint32Array(256);
  let [visible, black, white] = [0, 0, 0];
  for (let pixel = 0, at = 0; pixel < grey.length; pixel++, at += 4) {
    const [red, green, blue] = [rgba[at], rgba[at + 1], rgba[at + 2]];
    grey[pixel] = (red * 77 + green * 150 + blue * 29) >> 8;
    if (rgba[at + 3] < 64) continue;
    visible++;
    histogram[grey[pixel]]++;
    if (red < 110 && green < 110 && blue < 110) black++;
    else if (red > 160 && green > 160 && blue > 160) white++;
  }
  const isOnlyInk = visible < grey.length * 0.4;
  // White strokes were made for a dark page; white boxes behind black labels were not.
  const paper = isOnlyInk ? (white > visible * 0.4 && black < visible * 0.03 ? 0 : 255) : median(histogram);
  for (let pixel = 0; pixel < grey.length; pixel++) {
    const alpha = rgba[pixel * 4 + 3];
    if (alpha < 255) grey[pixel] = (grey[pixel] * alpha + paper * (255 - alpha)) / 255;
  }
  return grey;
}
