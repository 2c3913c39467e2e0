import { distance, type Point } from "../../chem/geometry";

/** Finds the points within `radius` of a place, nearest first, without looking at distant ones. */
export function indexByPosition<T extends Point>(
  points: readonly T[],
  radius: number,
): (place: Point) => T[] {
  const byX = points.toSorted((a, b) => a.x - b.x);
  return (place) => {
    let [low, high] = [0, byX.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (byX[middle].x < place.x - radius) low = middle + 1;
      else high = middle;
    }
    const found: [T, number][] = [];
    for (let at = low; at < byX.length && byX[at].x <= place.x + radius; at++) {
      const apart = distance(place, byX[at]);
      if (apart <= radius && byX[at] !== place) found.push([byX[at], apart]);
    }
    return found.sort((a, b) => a[1] - b[1]).map(([point]) => point);
  };
}
