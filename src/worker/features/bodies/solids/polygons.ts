import type { Slope } from '../../../../shared/bodies.js';
import type { Polygon } from '../obstacle.js';

const ELLIPSE_CORNERS = 24;
/** Cutting up a concave outline with more than these would hold up a tick. */
const MOST_CORNERS = 128;

export const UNIT_SQUARE: Polygon = [0, 0, 1, 0, 1, 1, 0, 1];

export const UNIT_ELLIPSE: Polygon = Array.from({ length: 2 * ELLIPSE_CORNERS }, (_, at) => {
  const angle = (2 * Math.PI * (at >> 1)) / ELLIPSE_CORNERS;
  return (1 + (at & 1 ? Math.sin(angle) : Math.cos(angle))) / 2;
});

/** In the unit square. */
export const polygonOf = ([left, right]: Slope): Polygon => [0, 1 - left, 1, 1 - right, 1, 1, 0, 1];

type Corner = readonly [x: number, y: number];

/** Above 0 if the way from `a` through `b` to `c` turns clockwise on the screen. */
const turnOf = (a: Corner, b: Corner, c: Corner): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** An outline as convex pieces. One that crosses itself, or is too intricate, leaves edges as bare lines. */
export function convexPieces(outline: readonly number[]): Polygon[] {
  const given = Array.from(
    { length: outline.length >> 1 },
    (_, at): Corner => [outline[2 * at], outline[2 * at + 1]],
  );
  const corners = given.filter(([x, y], at) => x !== given.at(at - 1)?.[0] || y !== given.at(at - 1)?.[1]);
  if (corners.length < 3) return corners.length === 2 ? [corners.flat()] : [];
  const around = (at: number): [Corner, Corner, Corner] => [
    corners.at(at - 1) as Corner,
    corners[at],
    corners[(at + 1) % corners.length],
  ];
  const area = corners.reduce((sum, _, at) => sum + turnOf(corners[0], around(at)[0], corners[at]), 0);
  if (area < 0) corners.reverse();
  const isEar = (_: Corner, at: number): boolean => {
    const [a, b, c] = around(at);
    const holds = (p: Corner): boolean =>
      turnOf(a, b, p) >= 0 && turnOf(b, c, p) >= 0 && turnOf(c, a, p) >= 0;
    return turnOf(a, b, c) > 0 && !corners.some((p) => p !== a && p !== b && p !== c && holds(p));
  };
  const pieces: Polygon[] = [];
  while (area !== 0 && corners.length <= MOST_CORNERS && corners.some((_, at) => turnOf(...around(at)) < 0)) {
    const ear = corners.findIndex(isEar);
    if (ear < 0) break;
    pieces.push(around(ear).flat());
    corners.splice(ear, 1);
  }
  const turns = corners.map((_, at) => turnOf(...around(at)));
  const isConvex = turns.every((turn) => turn >= 0) && turns.some((turn) => turn > 0);
  return [...pieces, ...(isConvex ? [corners.flat()] : corners.map((_, at) => around(at).slice(1).flat()))];
}
