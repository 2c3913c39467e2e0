const EDGES = [0, 0.2, 0.5, 0.7, 0.85, 0.9, 0.95, 0.98, 1.01];
const SIDE = 300;

/** The share that is right against the mean confidence, in bins, as an SVG. */
export function calibrationPlot(results: readonly { confidence: number; isExact: boolean }[]): string {
  const [x, y] = [
    (value: number): string => (SIDE * value).toFixed(1),
    (value: number): string => (SIDE * (1 - value)).toFixed(1),
  ];
  const bins = EDGES.slice(1)
    .map((edge, index) => results.filter(({ confidence }) => confidence >= EDGES[index] && confidence < edge))
    .filter(({ length }) => length > 0);
  const points = bins.map((bin) => {
    const confidence = bin.reduce((sum, one) => sum + one.confidence, 0) / bin.length;
    const right = bin.filter(({ isExact }) => isExact).length / bin.length;
    return `<circle cx="${x(confidence)}" cy="${y(right)}" r="${(1.2 * bin.length ** 0.25).toFixed(1)}" fill="#1f6feb" opacity="0.7"><title>${bin.length} images</title></circle>`;
  });
  const ticks = [0, 0.25, 0.5, 0.75, 1].map(
    (value) =>
      `<text x="${x(value)}" y="${SIDE + 16}">${value}</text><text x="-20" y="${y(value)}" dy="4">${value}</text>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="380" height="365" viewBox="-60 -20 380 365" font-family="sans-serif" font-size="12" text-anchor="middle">`,
    `<rect x="-60" y="-20" width="380" height="365" fill="white"/><path d="M0 0V${SIDE}H${SIDE}M0 ${SIDE}L${SIDE} 0" fill="none" stroke="#999"/>`,
    ...ticks,
    ...points,
    `<text x="150" y="336">Confidence</text><text transform="translate(-44 150) rotate(-90)">Share read exactly</text></svg>\n`,
  ].join("\n");
}
