import type { ReactElement } from "react";
import type { Overlay } from "../../../core/src/protocol";

/** A reading in the page's coordinates, to go over the ink in an SVG. Sizes follow its bond length. */
export function OverlayMarks({ overlay: { atoms, bonds } }: { overlay: Overlay }): ReactElement {
  const lengths = bonds
    .map(({ from, to }) => Math.hypot(atoms[from].x - atoms[to].x, atoms[from].y - atoms[to].y))
    .sort((a, b) => a - b);
  const unit = lengths.at(lengths.length >> 1) ?? 20;
  return (
    <g className="overlay" strokeWidth={unit / 34} fontSize={unit / 2.9}>
      {bonds.map(({ from, to, order, stereo, isDoubtful }, index) => {
        const [a, b] = [atoms[from], atoms[to]];
        const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
        const [across, down] = [((a.y - b.y) / length) * unit, ((b.x - a.x) / length) * unit];
        const line = (shift: number): string =>
          `M${a.x + across * shift} ${a.y + down * shift}L${b.x + across * shift} ${b.y + down * shift}`;
        const wedge = `M${a.x} ${a.y}L${b.x + across * 0.11} ${b.y + down * 0.11}L${b.x - across * 0.11} ${b.y - down * 0.11}z`;
        const strokes = Array.from({ length: order }, (_, rank) =>
          line((rank - (order - 1) / 2) * 0.15),
        ).join("");
        return (
          <g key={index}>
            {isDoubtful && <path className="doubt" d={line(0)} strokeWidth={unit / 2.6} />}
            <path
              className={stereo}
              d={stereo === "wedge" || stereo === "hash" ? wedge : strokes}
              strokeDasharray={stereo && stereo !== "wedge" ? unit / 10 : undefined}
            />
          </g>
        );
      })}
      {atoms.map(({ x, y, text, isDoubtful }, index) => (
        <g key={index}>
          {isDoubtful && <circle className="doubt" cx={x} cy={y} r={unit / 2.6} />}
          {text ? (
            <text x={x + unit / 5} y={y - unit / 3.6} strokeWidth={unit / 12}>
              {text}
            </text>
          ) : (
            <circle cx={x} cy={y} r={unit / 22} />
          )}
        </g>
      ))}
    </g>
  );
}
