import type { Region } from '../../assets/texture.js';
import { createSurface } from '../surface.js';

export const WHITE = 0xffffff;
/** Tinted cutouts are all dropped once they hold this many pixels: 64 MB. */
const TINT_BUDGET = 1 << 24;
/** What a bitmap is reckoned to cost beside its pixels. */
const OVERHEAD = 1024;

interface Cutouts {
  version: number;
  byTint: Map<number, ImageBitmap>;
}

/** By region id. */
const cache: (Cutouts | undefined)[] = [];
/** One for plain cutouts, which can stay on the GPU, and one for tinting. */
const benches: OffscreenCanvasRenderingContext2D[] = [];
let tintedPixels = 0;

/**
 * A region as an image of its own, tinted, with its edge texels repeated in a border one texel wide. Browsers
 * filter past a source rectangle, so anything but a whole-pixel copy would bleed if drawn from the atlas.
 */
export function cutout(region: Region, image: CanvasImageSource, tint: number): ImageBitmap {
  const version = region.texture.repaints ? region.texture.version : 0;
  let cutouts = cache[region.id];
  if (cutouts?.version !== version) {
    dropCutouts(region.id);
    cutouts = cache[region.id] = { version, byTint: new Map() };
  }
  let bitmap = cutouts.byTint.get(tint);
  if (!bitmap) {
    if (tint !== WHITE && tintedPixels > TINT_BUDGET) {
      dropAllCutouts();
      cache[region.id] = cutouts;
    }
    bitmap = cut(region, image, tint);
    cutouts.byTint.set(tint, bitmap);
    tintedPixels += cost(bitmap, tint);
  }
  return bitmap;
}

export function dropCutouts(regionId: number): void {
  const cutouts = cache[regionId];
  if (!cutouts) return;
  for (const [tint, bitmap] of cutouts.byTint) {
    tintedPixels -= cost(bitmap, tint);
    bitmap.close();
  }
  cutouts.byTint.clear();
  cache[regionId] = undefined;
}

export function dropAllCutouts(): void {
  for (let id = 0; id < cache.length; id++) dropCutouts(id);
  benches.length = 0;
}

function cost({ width, height }: ImageBitmap, tint: number): number {
  return tint === WHITE ? 0 : width * height + OVERHEAD;
}

function cut({ x, y, width, height }: Region, image: CanvasImageSource, tint: number): ImageBitmap {
  const tinted = tint !== WHITE;
  benches[+tinted] ??= createSurface(1, 1, tinted);
  const bench = benches[+tinted];
  bench.canvas.width = width + 2;
  bench.canvas.height = height + 2;
  for (const [fromX, toX, columns] of slices(x, width)) {
    for (const [fromY, toY, rows] of slices(y, height)) {
      bench.drawImage(image, fromX, fromY, columns, rows, toX, toY, columns, rows);
    }
  }
  if (tinted) {
    // Tinting by composite operations gets half-transparent texels wrong.
    const pixels = bench.getImageData(0, 0, width + 2, height + 2);
    const { data } = pixels;
    for (let channel = 0; channel < 3; channel++) {
      const factor = ((tint >> (16 - 8 * channel)) & 255) / 255;
      for (let at = channel; at < data.length; at += 4) data[at] *= factor;
    }
    bench.putImageData(pixels, 0, 0);
  }
  return bench.canvas.transferToImageBitmap();
}

/** Source, destination and length of the first border, the body and the last border along one axis. */
function slices(start: number, length: number): number[][] {
  return [
    [start, 0, 1],
    [start, 1, length],
    [start + length - 1, length + 1, 1],
  ];
}
