import { Knot, Route, Step } from './route.js';

/** No more steps than these are needed to show a column. */
const FEWEST = 4 * Knot.Stride;

const thinned = new Route();

/**
 * The part of a route between two distances, for pixels of this width. Where it goes up and down within one column of
 * them, as a long chart does, only its way in, its extremes and its way out are kept. Valid until the next call.
 */
export function thin(route: Route, from: number, to: number, pixel: number): Route {
  const { knots } = route;
  const first = route.knotAfter(from);
  const last = route.knotAfter(to);
  thinned.clear();
  route.locate(from);
  thinned.moveTo(route.x, route.y);
  thinned.follow(route, first, route.shareOf(first, from), route.shareOf(first, to));
  for (let entry = first; entry < last; ) {
    const column = Math.floor(knots[entry + Knot.X] / pixel);
    let exit = entry;
    let top = entry;
    let bottom = entry;
    for (let at = entry + Knot.Stride; at < last; at += Knot.Stride) {
      if (Math.floor(knots[at + Knot.X] / pixel) !== column || knots[at + Knot.Step] === Step.Move) break;
      if (knots[at + Knot.Y] < knots[top + Knot.Y]) top = at;
      if (knots[at + Knot.Y] > knots[bottom + Knot.Y]) bottom = at;
      exit = at;
    }
    const travelled = knots[exit + Knot.Distance] - knots[entry + Knot.Distance];
    if (exit - entry >= FEWEST && travelled > 1.2 * (knots[bottom + Knot.Y] - knots[top + Knot.Y])) {
      lineTo(knots, Math.min(top, bottom));
      lineTo(knots, Math.max(top, bottom));
      lineTo(knots, exit);
    } else for (let at = entry + Knot.Stride; at <= exit; at += Knot.Stride) thinned.follow(route, at, 0, 1);
    entry = exit + Knot.Stride;
    thinned.follow(route, entry, 0, route.shareOf(entry, to));
  }
  return thinned;
}

function lineTo(knots: Float64Array, at: number): void {
  thinned.lineTo(knots[at + Knot.X], knots[at + Knot.Y]);
}
