export interface Point {
  x: number;
  y: number;
}

export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;
export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** The signed angle, in radians, that turns `from` onto `to`. */
export function turn(from: Point, to: Point): number {
  return Math.atan2(cross(from, to), dot(from, to));
}

export function centroid(points: readonly Point[]): Point {
  return {
    x: points.reduce((sum, point) => sum + point.x, 0) / points.length,
    y: points.reduce((sum, point) => sum + point.y, 0) / points.length,
  };
}

export function distanceToSegment(point: Point, start: Point, end: Point): number {
  const line = minus(end, start);
  const along = Math.min(1, Math.max(0, dot(minus(point, start), line) / (dot(line, line) || 1)));
  return distance(point, { x: start.x + line.x * along, y: start.y + line.y * along });
}

export function nearest<T extends Point>(to: Point, points: readonly T[]): T | undefined {
  let best: T | undefined;
  for (const point of points) if (!best || distance(to, point) < distance(to, best)) best = point;
  return best;
}
