import { imagePages, readRegion } from './pages.js';
import { readBack } from './read-back.js';
import { drawPart, painted } from './scratch-canvas.js';
import type { Bitmap, Region } from './texture.js';

type Pixels = Pick<ImageData, 'data' | 'width' | 'height'>;

/** A new region of half the size on the axes asked for, rounded up. */
export function halve(region: Region, across: boolean, down: boolean): Region {
  const width = (region.width + +across) >> +across;
  const height = (region.height + +down) >> +down;
  if (readBack.falsified) {
    const whole = painted(region.width, region.height, (context) =>
      drawPart(context, region.texture.source as Bitmap, region.x, region.y, region.width, region.height),
    );
    return imagePages.store(
      painted(width, height, (context) => context.drawImage(whole as ImageBitmap, 0, 0, width, height)),
    );
  }
  const half = new ImageData(width, height);
  boxFilter(readRegion(region), half);
  return imagePages.store(half);
}

/**
 * Gives each pixel of `to` the mean of the area of `from` that it covers. A canvas is second best: it samples
 * odd sizes unevenly, and browsers differ. Colours count by their alpha, so edges get no dark fringe.
 */
export function boxFilter(from: Pixels, to: Pixels): void {
  const { data, width } = from;
  const result = to.data;
  const stepX = width / to.width;
  const stepY = from.height / to.height;
  for (let row = 0, out = 0; row < to.height; row++) {
    const top = row * stepY;
    const bottom = Math.min(top + stepY, from.height);
    for (let column = 0; column < to.width; column++) {
      const left = column * stepX;
      const right = Math.min(left + stepX, width);
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      for (let y = top | 0; y < bottom; y++) {
        const tall = Math.min(y + 1, bottom) - Math.max(y, top);
        for (let x = left | 0; x < right; x++) {
          const at = (y * width + x) * 4;
          const weight = data[at + 3] * tall * (Math.min(x + 1, right) - Math.max(x, left));
          red += data[at] * weight;
          green += data[at + 1] * weight;
          blue += data[at + 2] * weight;
          alpha += weight;
        }
      }
      // Where nothing shows these are NaN, which is stored as 0.
      result[out++] = red / alpha;
      result[out++] = green / alpha;
      result[out++] = blue / alpha;
      result[out++] = alpha / (stepX * stepY);
    }
  }
}
