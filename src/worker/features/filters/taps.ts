import { BLUR_REACH } from './css/filter.js';
import { clamp } from './css/functions.js';

/** The texels that a pass reads around each of its own: for each, x, y and a weight in 256ths. */
export type Taps = Int32Array;

export const MOST_TAPS = 48;
export const FULL_WEIGHT = 256;

/** The largest radius whose whole disc fits in one pass. */
const LARGEST_DISC = 3;
const RING_TAPS = 32;

/** Along x or y. The running total is what is rounded, so the weights add up exactly and an edge is half a level out at most. */
export function gaussian(sigma: number, isDown: boolean): Taps {
  const radius = Math.ceil(sigma * BLUR_REACH);
  const curve = Array.from({ length: 2 * radius + 1 }, (_, at) =>
    Math.exp(-(((at - radius) / sigma) ** 2) / 2),
  );
  const scale = FULL_WEIGHT / curve.reduce((sum, height) => sum + height);
  const taps: number[] = [];
  let total = 0;
  curve.forEach((height, at) => {
    const weight = Math.round(total + height * scale) - Math.round(total);
    total += height * scale;
    if (weight > 0) taps.push(isDown ? 0 : at - radius, isDown ? at - radius : 0, weight);
  });
  return Int32Array.from(taps);
}

/**
 * Passes that each keep their largest tap, and together grow a picture by an ellipse. The first is a small disc with a
 * smooth edge. Each of the others is a ring, which can triple the radius so far and leave no gap.
 */
export function dilation(radiusX: number, radiusY: number): Taps[] {
  const rings: Taps[] = [];
  const ringOf = (radius: number): number =>
    radius > LARGEST_DISC ? Math.min(Math.ceil(radius - LARGEST_DISC), Math.floor((radius * 2) / 3)) : 0;
  while (Math.max(radiusX, radiusY) > LARGEST_DISC) {
    const [across, down] = [ringOf(radiusX), ringOf(radiusY)];
    rings.unshift(ring(across, down));
    radiusX -= across;
    radiusY -= down;
  }
  return [disc(radiusX, radiusY), ...rings];
}

/** How far outside an ellipse a point lies, measured through the centre. */
function beyond(x: number, y: number, radiusX: number, radiusY: number): number {
  return Math.hypot(x, y) * (1 - 1 / Math.hypot(x && x / radiusX, y && y / radiusY)) || 0;
}

function disc(radiusX: number, radiusY: number): Taps {
  const taps: number[] = [];
  for (let y = -LARGEST_DISC; y <= LARGEST_DISC; y++) {
    for (let x = -LARGEST_DISC; x <= LARGEST_DISC; x++) {
      const weight = Math.round(FULL_WEIGHT * clamp(1 - beyond(x, y, radiusX, radiusY), 0, 1));
      if (weight > 0) taps.push(x, y, weight);
    }
  }
  return Int32Array.from(taps);
}

function ring(radiusX: number, radiusY: number): Taps {
  const points = new Map([['0,0', [0, 0]]]);
  // Too far is worse than too near, where a neighbour makes up for it.
  const error = ([x, y]: number[]): number => Math.abs(beyond(x, y, radiusX, radiusY) + 0.2);
  for (let tap = 0; tap < RING_TAPS; tap++) {
    const angle = (2 * Math.PI * tap) / RING_TAPS;
    const [xs, ys] = [radiusX * Math.cos(angle), radiusY * Math.sin(angle)].map(wholeNeighbours);
    const [best] = xs.flatMap((x) => ys.map((y) => [x, y])).sort((a, b) => error(a) - error(b));
    points.set(best.join(), best);
  }
  return Int32Array.from([...points.values()].flatMap((point) => [...point, FULL_WEIGHT]));
}

const wholeNeighbours = (value: number): number[] => [Math.floor(value + 1e-6), Math.ceil(value - 1e-6)];
