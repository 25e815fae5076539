// Labels and boxes, the same for every engine.
import { seededRandom } from './motion.js';

export const FONT_SIZE = 14;
export const BOX = { fill: 0x2a5078, stroke: 0xd0e0f0, strokeWidth: 1, cornerRadius: 4 };

/** They lie where all stay in view at the greatest zoom, so that a zoom has no fewer to draw. */
export function placesOf({ count, width, height, mostZoom = 1 }) {
  const random = seededRandom(1);
  const within = (side) => side / 2 + ((random() - 0.5) * (side - 100)) / mostZoom;
  return Array.from({ length: count }, () => ({
    x: within(width),
    y: within(height),
    width: 12 + random() * 30,
    height: 10 + random() * 12,
  }));
}

export const labelAt = (index, frame) => `${(index * 7919 + frame * 37) % 100_000} km`;

/** From 1 up to `mostZoom` and back, in 60 frames. */
export const zoomAt = (frame, mostZoom) => mostZoom ** (1 - Math.abs(1 - (frame % 60) / 30));
