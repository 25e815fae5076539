import { fail, show } from '../../shared/errors.js';
import { checkLimit } from '../../shared/limits.js';

/** The numbers that `tracePath` gives for each point. */
export const enum PathPoint {
  X,
  Y,
  /** The direction of travel, which never jumps by a whole turn. */
  Heading,
  /** From the start, not counting the gaps between subpaths. */
  Distance,
  Stride,
}

type Curve = (t: number) => [x: number, y: number];

const CURVE_PIECES = 64;
const NUMBER = /[\s,]*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/iy;
const FLAG = /[\s,]*([01])/y;
const COMMAND = /\s*([mlhvcsqtaz])/iy;

let last: { data: string; points: number[] } | undefined;

/** SVG path data as a chain of points, none if it draws nothing. Throws on bad data. */
export function tracePath(data: string): readonly number[] {
  // Many sprites in a row tend to take one path.
  if (last?.data !== data) last = { data, points: parse(data) };
  return last.points;
}

function parse(data: string): number[] {
  const points: number[] = [];
  let at = 0;
  let [x, y, startX, startY, mirrorX, mirrorY] = [0, 0, 0, 0, 0, 0];
  let command = '';
  let previous = '';

  const refuse = (): never =>
    fail('invalid-value', `SVG path data is malformed at character ${at}: ${show(data.slice(at))}.`);
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const token = pattern.exec(data)?.[1];
    if (token) at = pattern.lastIndex;
    return token;
  };
  const number = (pattern = NUMBER): number => +(take(pattern) ?? refuse());
  const nextX = (): number => number() + (command > 'Z' ? x : 0);
  const nextY = (): number => number() + (command > 'Z' ? y : 0);

  for (const end = data.trimEnd().length; at < end; ) {
    command =
      take(COMMAND) ?? (/[^z]/i.test(command) ? command.replace('m', 'l').replace('M', 'L') : refuse());
    const kind = command.toLowerCase();
    if (!previous && kind !== 'm') refuse();
    const xs = [x];
    const ys = [y];
    const ellipse = kind === 'a' && [number(), number(), number(), number(FLAG), number(FLAG)];
    if (kind === 's' || kind === 't') {
      const isSmooth = /[cs]s|[qt]t/.test(previous + kind);
      xs.push(isSmooth ? mirrorX : x);
      ys.push(isSmooth ? mirrorY : y);
    }
    for (let pairs = kind === 'c' ? 3 : kind === 's' || kind === 'q' ? 2 : 1; pairs > 0; pairs--) {
      xs.push(kind === 'z' ? startX : kind === 'v' ? x : nextX());
      ys.push(kind === 'z' ? startY : kind === 'h' ? y : nextY());
    }
    const end = xs.length - 1;
    [x, y, mirrorX, mirrorY] = [xs[end], ys[end], 2 * xs[end] - xs[end - 1], 2 * ys[end] - ys[end - 1]];
    previous = kind;

    const curve = ellipse && arc(xs[0], ys[0], x, y, ellipse);
    if (kind === 'm') [startX, startY] = [x, y];
    else if (xs.some((each, i) => each !== x || ys[i] !== y)) {
      trace(points, curve || ((t) => [bezier(xs, t), bezier(ys, t)]), curve || end > 1 ? CURVE_PIECES : 1);
    }
  }
  if (!points.every(Number.isFinite)) refuse();
  return points;
}

function trace(points: number[], curve: Curve, pieces: number): void {
  checkLimit('The number of points on a path', points.length / PathPoint.Stride, 1_000_000, 'Simplify it.');
  for (let piece = 0; piece <= pieces; piece++) {
    const t = piece / pieces;
    const [x, y] = curve(t);
    const [behindX, behindY] = curve(Math.max(0, t - 1e-5));
    const [aheadX, aheadY] = curve(Math.min(1, t + 1e-5));
    const direction = Math.atan2(aheadY - behindY, aheadX - behindX);
    const [lastX, lastY, heading = direction, distance = 0] = points.slice(-PathPoint.Stride);
    const turns = Math.round((heading - direction) / (2 * Math.PI));
    points.push(
      x,
      y,
      direction + 2 * Math.PI * turns,
      distance + (piece && Math.hypot(x - lastX, y - lastY)),
    );
  }
}

/** De Casteljau's construction, for one coordinate. */
function bezier(controls: number[], t: number): number {
  if (controls.length < 2) return controls[0];
  const between = controls.slice(1).map((next, i) => controls[i] * (1 - t) + next * t);
  return bezier(between, t);
}

/** Works where the ellipse is a unit circle. One without area gives none, and SVG then draws a line. */
function arc(x0: number, y0: number, x1: number, y1: number, ellipse: number[]): Curve | undefined {
  const [radiusX, radiusY, degrees, large, sweep] = ellipse;
  if (!radiusX || !radiusY) return undefined;
  const [rx, ry] = [Math.abs(radiusX), Math.abs(radiusY)];
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const chordX = (cos * (x1 - x0) + sin * (y1 - y0)) / rx;
  const chordY = (cos * (y1 - y0) - sin * (x1 - x0)) / ry;
  const halfChord = Math.hypot(chordX, chordY) / 2;
  // Radii that are too small grow until the ends are opposite each other.
  const grow = Math.max(1, halfChord);
  const small = Math.asin(halfChord / grow);
  const half = (large ? Math.PI - small : small) * (sweep ? 1 : -1);
  return (t) => {
    // The chord from the start to the point so far, which turns at half the pace of the tangent.
    const length = 2 * grow * Math.abs(Math.sin(half * t));
    const angle = Math.atan2(chordY, chordX) + half * (t - 1);
    const u = rx * length * Math.cos(angle);
    const v = ry * length * Math.sin(angle);
    return t < 1 ? [x0 + cos * u - sin * v, y0 + sin * u + cos * v] : [x1, y1];
  };
}
