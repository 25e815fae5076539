// What both sides draw. It knows nothing of either thread.
import { CORAL, CREAM, GOLD, LILAC, TEAL } from '../../art/index.js';

export const WIDTH = 360;
export const HEIGHT = 440;
export const PLANE = 'M15 0-11-9-7-1-12 0-7 1-11 9Z';
export const COLORS = [CREAM, GOLD, CORAL, LILAC, TEAL];
export const PLANES = 20;

/** A point of a knot with six loops. */
function knot(angle: number) {
  return {
    x: 180 + 94 * Math.sin(angle) - 52 * Math.sin(5 * angle),
    y: 170 + 94 * Math.cos(angle) + 52 * Math.cos(5 * angle),
  };
}

/** The knot as SVG path data. */
export const THREAD = Array.from({ length: 301 }, (_, i) => {
  const { x, y } = knot((i / 300) * 2 * Math.PI);
  return `${i ? 'L' : 'M'}${x} ${y}`;
}).join('');

/** Where a plane is now, by a clock that the threads share. */
export function pose(index: number) {
  const now = performance.timeOrigin + performance.now();
  const angle = (((now / 12_000) % 1) + index / PLANES) * 2 * Math.PI;
  const { x, y } = knot(angle);
  const ahead = knot(angle + 0.01);
  return { x, y, rotation: Math.atan2(ahead.y - y, ahead.x - x) };
}
