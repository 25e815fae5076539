// A canvas's gradient has no hints, repeats or other colour spaces, and mixes without regard to opacity. So it is given
// enough plain stops to come out as CSS would.
import { cssColor, mixColors, packColor } from '../../../shared/color.js';
import { type Gradient, placesOf } from './gradient.js';

/** The straight pieces that stand for a curved stretch. */
const PIECES = 24;
/** A way round the hues bends sharply wherever it leaves the screen's colours. */
const HUE_PIECES = 120;
/** Past this many stops, a repeating gradient shows as its average, which is what CSS does with a fine one. */
const MOST_STOPS = 16_384;
const TRANSPARENCY = 2 ** 24;

/** A packed colour at a place. */
type Point = readonly [at: number, color: number];

const transparencyOf = (color: number): number => color >>> 24;

function mixIn(space: string, from: string, to: string, share: number): number {
  const mixed =
    space === 'srgb' ? -1 : packColor(`color-mix(in ${space}, ${from}, ${to} ${(share * 100).toFixed(2)}%)`);
  const color = mixed < 0 ? mixColors(packColor(from), packColor(to), share) : mixed;
  if (transparencyOf(color) < 255) return color;
  // A clear end has the other's colour, or the canvas would pass through grey.
  return 255 * TRANSPARENCY + (packColor(share < 0.5 ? to : from) % TRANSPARENCY);
}

/** One round of the stops, along a line of this length. */
function pointsOf({ stops, space }: Gradient, length: number): Point[] {
  const places = placesOf(stops, length);
  const points: Point[] = [];
  for (let first = 0, last = 1; last < stops.length; first = last++) {
    const hint = stops[last].color ? NaN : places[last++];
    const [from, to] = [stops[first].color as string, stops[last].color as string];
    const span = places[last] - places[first];
    const middle = Number.isNaN(hint) || span === 0 ? 0.5 : (hint - places[first]) / span;
    const isEven = transparencyOf(packColor(from)) === transparencyOf(packColor(to));
    const isStraight = span === 0 || (space === 'srgb' && isEven && middle === 0.5);
    const pieces = isStraight ? 1 : /hsl|hwb|lch/.test(space) ? HUE_PIECES : PIECES;
    for (let piece = 0; piece <= pieces; piece++) {
      const share = piece / pieces;
      const along = piece % pieces === 0 ? share : share ** (Math.log(middle) / Math.log(0.5));
      points.push([places[first] + span * along, mixIn(space, from, to, share)]);
    }
  }
  return points;
}

function averageOf(points: readonly Point[]): number {
  const isFlat = points[0][0] === points[points.length - 1][0];
  let average = 0;
  let total = 0;
  for (let i = 1; i < points.length; i++) {
    const weight = isFlat ? 1 : points[i][0] - points[i - 1][0];
    total += weight;
    if (weight) average = mixColors(average, mixColors(points[i - 1][1], points[i][1], 0.5), weight / total);
  }
  return average;
}

/** The one packed colour that stands for a gradient. */
export const averageColorOf = (gradient: Gradient): number => averageOf(pointsOf(gradient, 100));

function repeated(points: readonly Point[], from: number, to: number): Point[] {
  const start = points[0][0];
  const period = points[points.length - 1][0] - start;
  const first = Math.floor((from - start) / period);
  const rounds = Math.floor((to - start) / period) + 1 - first;
  if (!(rounds * points.length <= MOST_STOPS)) return [[from, averageOf(points)]];
  return Array.from({ length: rounds }, (_, round) =>
    points.map(([at, color]): Point => [at + (first + round) * period, color]),
  ).flat();
}

/** The colour at a place, where `next` is the first point past it. */
function colorAt(points: readonly Point[], next: number, at: number): number {
  if (next <= 0) return points[next < 0 ? points.length - 1 : 0][1];
  const [[start, from], [end, to]] = [points[next - 1], points[next]];
  return at === start ? from : mixColors(from, to, (at - start) / (end - start));
}

/** Gives `target` the part of the gradient from `from` to `to`, where its own line runs from 0 to `length`. */
export function addStops(
  target: CanvasGradient,
  gradient: Gradient,
  length: number,
  from: number,
  to: number,
): CanvasGradient {
  let points = pointsOf(gradient, length);
  if (gradient.repeats) points = repeated(points, from, to);
  const add = (at: number, color: number): void =>
    target.addColorStop((at - from) / (to - from), cssColor(color));
  const afterStart = points.findIndex(([at]) => at > from);
  const atEnd = points.findIndex(([at]) => at >= to);
  add(from, colorAt(points, afterStart, from));
  for (const [at, color] of points) if (at > from && at < to) add(at, color);
  add(to, colorAt(points, atEnd, to));
  return target;
}
