export const WHITE = 0xffffff;
export const CLEAR = 0xff000000 | 0;
/** Flips a packed colour's transparency to opacity, and back. */
const OPACITY = 0xff000000;

/** Tints one packed colour with another. */
export function multiplyColors(a: number, b: number): number {
  if (b === WHITE) return a;
  if (a === WHITE) return b;
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    product |= (((((a ^ OPACITY) >>> shift) & 255) * (((b ^ OPACITY) >>> shift) & 255)) / 255 + 0.5) << shift;
  }
  return product ^ OPACITY;
}
