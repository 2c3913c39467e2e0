/** For each given pixel along one side, the run of new pixels that it spreads into, and by how much. */
interface Spread {
  first: Int32Array;
  weights: Float32Array;
  taps: number;
}

/** The Catmull-Rom kernel. */
const cubic = (x: number): number =>
  x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;

function spreadOf(given: number, wanted: number, margin: number): Spread {
  const zoom = wanted / given;
  // Beyond the margin there is no room, and only a picture of a few pixels is magnified so far.
  const unit = Math.min(Math.max(1, zoom), margin / 2 - 1);
  const taps = Math.ceil(4 * unit);
  const [first, weights] = [new Int32Array(given), new Float32Array(given * taps)];
  for (let pixel = 0; pixel < given; pixel++) {
    const centre = (pixel + 0.5) * zoom - 0.5 + margin;
    first[pixel] = Math.ceil(centre - 2 * unit);
    for (let tap = 0; tap < taps; tap++)
      weights[pixel * taps + tap] = cubic(Math.abs(first[pixel] + tap - centre) / unit) * Math.min(1, zoom);
  }
  return { first, weights, taps };
}

/**
 * Resizes ink to `columns` by `rows` and adds it into `target`, `margin` pixels from the top left.
 * A drawing is nearly all paper, which this skips; that makes it several times quicker than an image library.
 */
export function resampleInto(
  target: { data: Float32Array; width: number },
  { pixels, width, height }: { pixels: Uint8Array; width: number; height: number },
  [columns, rows]: readonly number[],
  margin: number,
): void {
  const [across, down] = [spreadOf(width, columns, margin), spreadOf(height, rows, margin)];
  const [{ data }, line, { first, weights, taps }] = [target, new Float32Array(target.width), across];
  const inked = new Int32Array(target.width);
  for (let y = 0; y < height; y++) {
    let [count, reached] = [0, 0];
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const ink = pixels[at];
      if (ink === 0) continue;
      const start = first[x];
      for (let tap = 0; tap < taps; tap++) line[start + tap] += ink * weights[x * taps + tap];
      for (let column = Math.max(start, reached); column < start + taps; column++) inked[count++] = column;
      reached = start + taps;
    }
    for (let tap = 0; tap < down.taps; tap++) {
      const weight = down.weights[y * down.taps + tap];
      const row = (down.first[y] + tap) * target.width;
      for (let index = 0; index < count; index++) data[row + inked[index]] += weight * line[inked[index]];
    }
    for (let index = 0; index < count; index++) line[inked[index]] = 0;
  }
}
