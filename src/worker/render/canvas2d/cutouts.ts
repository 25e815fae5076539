import { cssColor } from '../../../shared/color.js';
import { readRegion } from '../../assets/pages.js';
import { bordered } from '../../assets/pixels.js';
import { drawPart, keepsBitmaps, type Painting, painted } from '../../assets/scratch-canvas.js';
import type { Bitmap, Region } from '../../assets/texture.js';

export const WHITE = 0xffffff;
/** Tinted cutouts are all dropped once they hold this many pixels: 64 MB. */
const TINT_BUDGET = 1 << 24;
/** What a bitmap is reckoned to cost beside its pixels. */
const OVERHEAD = 1024;

/** Pixels at first. A bitmap that is made from them without a canvas arrives after the draw. */
class Cutout {
  readonly cost: number;
  #image: Bitmap | null;

  constructor(pixels: Painting, tint: number) {
    this.cost = tint === WHITE ? 0 : pixels.width * pixels.height + OVERHEAD;
    this.#image = pixels;
    if (!(pixels instanceof ImageData)) return;
    createImageBitmap(pixels).then(
      (bitmap) => {
        if (this.#image) this.#image = bitmap;
        else bitmap.close();
      },
      // The pixels still serve.
      () => {},
    );
  }

  get image(): Bitmap {
    return this.#image as Bitmap;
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
 * A region as an image of its own, tinted, in a border one texel wide: its gutter, or its edges repeated. Browsers
 * filter past a source rectangle, so anything but a whole-pixel copy would bleed if drawn from the atlas.
 */
export function cutout(region: Region, image: Bitmap, tint: number): Bitmap {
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
    found = new Cutout((keepsBitmaps() ? cutBitmap : cutPixels)(region, image, tint), tint);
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

function cutPixels(region: Region, image: Bitmap, tint: number): Painting {
  const read = readRegion(region.sampled, image);
  const pixels = region.gutter ? new ImageData(read.data.slice(), read.width) : (bordered(read) as ImageData);
  const { data } = pixels;
  for (let channel = 0; channel < 3 && tint !== WHITE; channel++) {
    const factor = ((tint >> (16 - 8 * channel)) & 255) / 255;
    for (let at = channel; at < data.length; at += 4) data[at] *= factor;
  }
  return pixels;
}

function cutBitmap({ sampled, gutter }: Region, image: Bitmap, tint: number): Painting {
  const { x, y, width, height } = sampled;
  const plain = painted(width, height, (context) => {
    drawPart(context, image, x, y, width, height);
    if (tint === WHITE) return;
    // Multiplying is right only for opaque texels. Laid over itself, the image keeps its colours and becomes opaque.
    for (let doubling = 0; doubling < 8; doubling++) context.drawImage(context.canvas, 0, 0);
    context.globalCompositeOperation = 'multiply';
    context.fillStyle = cssColor(tint);
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = 'destination-in';
    drawPart(context, image, x, y, width, height);
  }) as ImageBitmap;
  if (gutter) return plain;
  const result = bordered(plain);
  plain.close();
  return result;
}
