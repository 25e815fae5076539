import type { Pixels } from './png.js';

/** An image of this size, in which a cell is so much larger and has its corner at `x`, `y`. */
export interface Placing {
  readonly width: number;
  readonly height: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly x: number;
  readonly y: number;
}

/** For each pixel along an axis, the first texel that it covers and its share of each from there on. */
function sharesOf(pixels: number, texels: number, scale: number, offset: number, isCrisp: boolean) {
  // A window of one texel over square texels is linear filtering. A narrower one keeps their edges.
  const window = isCrisp ? 1 / scale : Math.max(1, 1 / scale);
  return Array.from({ length: pixels }, (_, pixel) => {
    const from = (pixel + 0.5 - offset) / scale - window / 2;
    const first = Math.max(0, Math.floor(from));
    const shares: number[] = [];
    for (let texel = first; texel < Math.min(texels, from + window); texel++)
      shares.push((Math.min(texel + 1, from + window) - Math.max(texel, from)) / window);
    return { first, shares };
  });
}

/** Gives each pixel of `target` the mean of the area that it covers. Colours count by their alpha. */
export function resample(cell: Pixels, target: Uint8ClampedArray, placing: Placing, isCrisp: boolean): void {
  const { data } = cell;
  const columns = sharesOf(placing.width, cell.width, placing.scaleX, placing.x, isCrisp);
  let out = 0;
  for (const row of sharesOf(placing.height, cell.height, placing.scaleY, placing.y, isCrisp)) {
    for (const column of columns) {
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      for (let down = 0; down < row.shares.length; down++) {
        let at = ((row.first + down) * cell.width + column.first) * 4;
        for (let across = 0; across < column.shares.length; across++, at += 4) {
          const weight = data[at + 3] * row.shares[down] * column.shares[across];
          red += data[at] * weight;
          green += data[at + 1] * weight;
          blue += data[at + 2] * weight;
          alpha += weight;
        }
      }
      // Where nothing shows these are NaN, which is stored as 0.
      target[out++] = red / alpha;
      target[out++] = green / alpha;
      target[out++] = blue / alpha;
      target[out++] = alpha;
    }
  }
}
