import { readRegion } from '../../assets/pages.js';
import { bordered } from '../../assets/pixels.js';
import { blankContext, drawable } from '../../assets/scratch-canvas.js';
import type { Bitmap, Region } from '../../assets/texture.js';

export const WHITE = 0xffffff;
/** Tinted cutouts are all dropped once they hold this many pixels: 64 MB. */
const TINT_BUDGET = 1 << 24;
/** What a bitmap is reckoned to cost beside its pixels. */
const OVERHEAD = 1024;

/** Each turn on a scratch canvas copies it, so a cutout that needs more than this in its first draw gets a canvas. */
const MOST_TURNS = 24;
let onScratch: ImageData | undefined;

/** Pixels at first. A bitmap that is made from them without a canvas arrives after the draw. */
class Cutout {
  readonly cost: number;
  #image: Bitmap | null;
  #turns = 0;

  constructor(pixels: ImageData, tint: number) {
    this.cost = tint === WHITE ? 0 : pixels.width * pixels.height + OVERHEAD;
    this.#image = pixels;
    createImageBitmap(pixels).then(
      (bitmap) => {
        if (this.#image) this.#image = bitmap;
        else bitmap.close();
      },
      // The pixels still serve.
      () => {},
    );
  }

  get image(): CanvasImageSource {
    const image = this.#image as Bitmap;
    if (!(image instanceof ImageData)) return image;
    if (image !== onScratch) this.#turns++;
    onScratch = image;
    if (this.#turns <= MOST_TURNS) return drawable(image);
    const context = blankContext(image.width, image.height);
    context.putImageData(image, 0, 0);
    this.#image = context.canvas;
    return context.canvas;
  }

  close(): void {
    (this.#image as ImageBitmap).close?.();
    this.#image = null;
  }
}

interface Cutouts {
  version: number;
  byTint: Map<number, Cutout>;
}

/** By region id. */
const cache: (Cutouts | undefined)[] = [];
let tintedPixels = 0;

/**
 * A region as an image of its own, tinted, with its edge texels repeated in a border one texel wide. Browsers
 * filter past a source rectangle, so anything but a whole-pixel copy would bleed if drawn from the atlas.
 */
export function cutout(region: Region, image: Bitmap, tint: number): CanvasImageSource {
  const version = region.texture.repaints ? region.texture.version : 0;
  let cutouts = cache[region.id];
  if (cutouts?.version !== version) {
    dropCutouts(region.id);
    cutouts = cache[region.id] = { version, byTint: new Map() };
  }
  let found = cutouts.byTint.get(tint);
  if (!found) {
    if (tint !== WHITE && tintedPixels > TINT_BUDGET) {
      dropAllCutouts();
      cache[region.id] = cutouts;
    }
    found = new Cutout(cut(region, image, tint), tint);
    cutouts.byTint.set(tint, found);
    tintedPixels += found.cost;
  }
  return found.image;
}

export function dropCutouts(regionId: number): void {
  const cutouts = cache[regionId];
  if (!cutouts) return;
  for (const each of cutouts.byTint.values()) {
    tintedPixels -= each.cost;
    each.close();
  }
  cutouts.byTint.clear();
  cache[regionId] = undefined;
}

export function dropAllCutouts(): void {
  for (let id = 0; id < cache.length; id++) dropCutouts(id);
}

function cut(region: Region, image: Bitmap, tint: number): ImageData {
  const pixels = bordered(readRegion(region, image));
  // Tinting by composite operations gets half-transparent texels wrong.
  const { data } = pixels;
  for (let channel = 0; channel < 3 && tint !== WHITE; channel++) {
    const factor = ((tint >> (16 - 8 * channel)) & 255) / 255;
    for (let at = channel; at < data.length; at += 4) data[at] *= factor;
  }
  return pixels;
}
