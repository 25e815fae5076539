import { pageThread } from '../../../assets/page-thread.js';
import { imagePages, readRegion } from '../../../assets/pages.js';
import { readBack } from '../../../assets/read-back.js';
import { type Region, RenderTarget } from '../../../assets/texture.js';
import type { MapBuilder } from '../files/builder.js';
import type { Fields } from '../files/fields.js';
import type { MapFile } from '../files/map-files.js';

/** The image of a tileset, a tile or a layer, without the colour that it calls transparent. */
export async function imageOf(builder: MapBuilder, owner: Fields, from: MapFile): Promise<Region> {
  const key = owner.color('transparentcolor');
  const image = await builder.loadImage(owner.text('image'), from);
  // Under Node an image has no pixels.
  if (key === null || readBack.falsified || image.texture.source instanceof RenderTarget) return image;
  builder.countPixels(image);
  return pageThread.whenFree(() => {
    const keyed = imagePages.store(withoutColor(readRegion(image), key));
    builder.files.scope.onRelease(keyed.release.bind(keyed));
    return keyed;
  });
}

function withoutColor({ data, width }: ImageData, color: number): ImageData {
  const [key] = new Int32Array(Uint8Array.of(color >> 16, color >> 8, color, 255).buffer);
  const pixels = new Int32Array(data.buffer).map((pixel) => (pixel === key ? 0 : pixel));
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width);
}
