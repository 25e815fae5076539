// What both sides draw. It knows nothing of either thread.
import { CORAL, CREAM, GOLD, LILAC, TEAL } from '../../art/index.js';

export const WIDTH = 360;
export const HEIGHT = 440;
export const PLANE = 'M13 0-10-9-5 0-10 9Z';
export const COLORS = [CREAM, GOLD, CORAL, LILAC, TEAL];
export const PLANES = 25;

/** A point of a knot with five loops. */
function knot(angle: number) {
  return {
    x: 180 + 98 * Math.sin(2 * angle) - 54 * Math.sin(3 * angle),
    y: 172 + 98 * Math.cos(2 * angle) + 54 * Math.cos(3 * angle),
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
  const angle = (((now / 11_000) % 1) + index / PLANES) * 2 * Math.PI;
  const { x, y } = knot(angle);
  const ahead = knot(angle + 0.01);
  return { x, y, rotation: Math.atan2(ahead.y - y, ahead.x - x) };
}
