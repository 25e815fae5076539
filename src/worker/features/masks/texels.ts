import { readRegion } from '../../assets/pages.js';
import { type Region, RenderTarget, regions } from '../../assets/texture.js';
import { type DrawList, EntryKind, Item, State } from '../../render/draw-list.js';
import { LEAST_ALPHA } from '../input/pick.js';

const copies = new WeakMap<Region, { version: number; data: Uint8ClampedArray }>();

/** False if every item that may reach a pixel of the list is an image that is all but clear there. */
export function mayPaint({ floats, words, count }: DrawList, x: number, y: number): boolean {
  for (let at = 0; at < count * Item.Words; at += Item.Words) {
    const region = regions[words[at + Item.Region]];
    if (!region) continue;
    if ((words[at + Item.State] & State.KindMask) !== EntryKind.Quad) return true;
    const across = x - floats[at + Item.X];
    const down = y - floats[at + Item.Y];
    const area = floats[at + Item.A] * floats[at + Item.D] - floats[at + Item.B] * floats[at + Item.C];
    const u = (across * floats[at + Item.D] - down * floats[at + Item.C]) / area;
    const v = (down * floats[at + Item.A] - across * floats[at + Item.B]) / area;
    if (u >= 0 && u < 1 && v >= 0 && v < 1 && alphaAt(region, u, v) >= LEAST_ALPHA) return true;
  }
  return false;
}

function alphaAt(region: Region, u: number, v: number): number {
  const { texture, width, height } = region;
  if (texture.source instanceof RenderTarget) return 255;
  const version = texture.repaints ? texture.version : 0;
  let copy = copies.get(region);
  if (copy?.version !== version) {
    copy = { version, data: readRegion(region).data };
    copies.set(region, copy);
  }
  return copy.data[(Math.floor(v * height) * width + Math.floor(u * width)) * 4 + 3];
}
