import { IDENTITY, type Matrix } from '../../scene/matrix.js';
import type { LineData } from './line-data.js';
import { Knot, lengthOf, Route } from './route.js';

/** A smooth line is cut into about so many curves, and at most so many from one point to the next. */
const CURVES = 4096;
const MOST_CUTS = 12;

/** The points, with none twice in a row. */
const polygon = new Route();
/** The curve from one point to the next. */
const span = new Route();

/** Leads the route through the points, which `placing` stretches and shifts. */
export function tracePoints(route: Route, points: readonly number[], line: LineData, placing: Matrix): void {
  // A curve is found first and placed after, so that stretching it keeps its shape.
  const { a, d, x, y } = line.smooth ? IDENTITY : placing;
  const straight = line.smooth ? polygon : route;
  route.clear();
  straight.clear();
  if (points.length === 0) return;
  straight.moveTo(a * points[0] + x, d * points[1] + y);
  for (let i = 2; i < points.length; i += 2) straight.lineTo(a * points[i] + x, d * points[i + 1] + y);
  if (line.closed) straight.close();
  if (line.smooth) curveThrough(route, placing);
}

/** A centripetal Catmull–Rom spline, which makes no loop or cusp between two points. */
function curveThrough(route: Route, { a, d, x, y }: Matrix): void {
  const { knots, closed } = polygon;
  const last = polygon.end - (closed ? 2 : 1) * Knot.Stride;
  const cuts = Math.min(MOST_CUTS, Math.ceil((CURVES * Knot.Stride) / last));
  route.moveTo(a * knots[Knot.X] + x, d * knots[Knot.Y] + y);
  if (last === Knot.Stride) route.lineTo(a * knots[last + Knot.X] + x, d * knots[last + Knot.Y] + y);
  for (let from = 0; from < last && last > Knot.Stride; from += Knot.Stride) {
    const to = from + Knot.Stride;
    const before = from > 0 ? from - Knot.Stride : closed ? last - Knot.Stride : from;
    const after = to < last || closed ? to + Knot.Stride : to;
    span.clear();
    span.moveTo(knots[from + Knot.X], knots[from + Knot.Y]);
    span.curveTo(
      control(before, from, to, Knot.X),
      control(before, from, to, Knot.Y),
      control(after, to, from, Knot.X),
      control(after, to, from, Knot.Y),
      knots[to + Knot.X],
      knots[to + Knot.Y],
    );
    for (let cut = 0; cut < cuts; cut++) {
      const start = cut / cuts;
      const end = (cut + 1) / cuts;
      const { x: firstX, y: firstY } = span.evaluate(Knot.Stride, start, start, end);
      const { x: secondX, y: secondY } = span.evaluate(Knot.Stride, start, end, end);
      span.evaluate(Knot.Stride, end);
      route.curveTo(
        a * firstX + x,
        d * firstY + y,
        a * secondX + x,
        d * secondY + y,
        a * span.x + x,
        d * span.y + y,
      );
    }
  }
  if (closed) route.close();
}

/** One coordinate of the control point beside the knot `at`, on the side of `ahead`. */
function control(behind: number, at: number, ahead: number, axis: Knot): number {
  const { knots } = polygon;
  const here = knots[at + axis];
  const forth = knots[ahead + axis] - here;
  if (behind === at) return here + forth / 3;
  const back = paceBetween(behind, at);
  const on = paceBetween(at, ahead);
  return here + (back * back * forth + on * on * (here - knots[behind + axis])) / (3 * back * (back + on));
}

function paceBetween(from: number, to: number): number {
  const { knots } = polygon;
  return Math.sqrt(
    lengthOf(knots[to + Knot.X] - knots[from + Knot.X], knots[to + Knot.Y] - knots[from + Knot.Y]),
  );
}
