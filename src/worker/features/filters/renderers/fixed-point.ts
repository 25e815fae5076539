import type { Rgba } from '../css/filter.js';

/** A sample's place is in 65,536ths of a texel. */
export const FIXED_ONE = 65536;

/** As a pixel lies in memory. */
export function packRgba(color: Rgba): number {
  let pixel = 0;
  for (let channel = 3; channel >= 0; channel--) pixel = (pixel << 8) | Math.round(color[channel] * 255);
  return pixel;
}
