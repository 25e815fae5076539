import type { Point } from '../../../shared/events.js';
import type { Edges } from '../../scene/bounds.js';
import type { Matrix } from '../../scene/matrix.js';

/** The corners of a convex polygon, in order. None is no polygon. */
export type Polygon = readonly Point[];

export const cornersOf = ({ left, top, right, bottom }: Edges): Polygon => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

/** The part of a polygon that `matrix` takes inside the edges. */
export function cut(polygon: Polygon, { a, b, c, d, x, y }: Matrix, edges: Edges): Polygon {
  polygon = keepHalf(polygon, a, c, x - edges.left);
  polygon = keepHalf(polygon, -a, -c, edges.right - x);
  polygon = keepHalf(polygon, b, d, y - edges.top);
  return keepHalf(polygon, -b, -d, edges.bottom - y);
}

/** One step of Sutherland and Hodgman's clipping: keeps where `perX`·x + `perY`·y + `offset` is above 0. */
function keepHalf(polygon: Polygon, perX: number, perY: number, offset: number): Polygon {
  const kept: Point[] = [];
  for (let i = 0; i < polygon.length; i++) {
    const from = polygon[i];
    const to = polygon[(i + 1) % polygon.length];
    const before = perX * from.x + perY * from.y + offset;
    const after = perX * to.x + perY * to.y + offset;
    if (before > 0) kept.push(from);
    if (before > 0 !== after > 0) kept.push(between(from, to, before / (before - after)));
  }
  return kept;
}

const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** How many ever smaller copies of its outline are tried, at most, and how many points on a side of one. */
const MOST_RINGS = 16;
const MOST_POINTS = 2048;

/** Whether `test` passes anywhere in the polygon, as far as points `step` apart on its outline and on rings in it show. */
export function somePoint(polygon: Polygon, step: number, test: (point: Point) => boolean): boolean {
  const centre = { x: 0, y: 0 };
  for (const { x, y } of polygon) {
    centre.x += x / polygon.length;
    centre.y += y / polygon.length;
  }
  if (test(centre)) return true;
  const radius = Math.max(...polygon.map(({ x, y }) => Math.hypot(x - centre.x, y - centre.y)));
  const rings = Math.min(MOST_RINGS, Math.ceil(radius / step));
  for (let ring = 0; ring < rings; ring++) {
    // The outermost lies a hair inside, since a sprite's right and bottom edges are not its own.
    const corners = polygon.map((corner) => between(corner, centre, ring / rings + 1e-9));
    for (const [i, from] of corners.entries()) {
      const to = corners[(i + 1) % corners.length];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const count = Math.min(Math.ceil(length / step), ring === 0 ? MOST_POINTS : MOST_RINGS);
      for (let at = 0; at < count; at++) if (test(between(from, to, at / count))) return true;
    }
  }
  return false;
}
