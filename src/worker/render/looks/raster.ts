// What looks paint is held within one budget for the whole worker.

import { Frame } from '../../assets/frame.js';
import type { Painting } from '../../assets/scratch-canvas.js';
import { Region, type RenderTarget, regions, Texture } from '../../assets/texture.js';
import { type DrawList, EntryKind, Item, type Layer } from '../draw-list.js';

/** In texels, of four bytes each. */
const enum Budget {
  All = 2 ** 26,
  /** Up to here, what has gone out of view is kept for its return. */
  Spare = 2 ** 24,
  /** Under the 4096² of a canvas on older iOS. */
  Largest = 16_000_000,
  Smallest = 64 * 64,
}
const LONGEST_SIDE = 16_000;

const rasters = new Set<Raster>();
/** Those of every stage. */
export const stageLists = new Set<DrawList>();
let used = 0;
let nextEviction: number = Budget.Spare;

/** Frames that a look has painted. They may be evicted while none shows, and must then be painted again. */
export class Raster {
  readonly frames: Frame[] = [];
  #texels = 0;

  get live(): boolean {
    return this.frames.length > 0;
  }

  add(region: Region): Frame {
    const frame = new Frame('', region.width, region.height);
    frame.region = region;
    this.frames.push(frame);
    this.#texels += region.width * region.height;
    used += region.width * region.height;
    rasters.add(this);
    return frame;
  }

  /** Makes the image its one frame. One of the same size keeps the texture, which spares renderers making one. */
  repaint(image: Painting): void {
    const old = this.frames[0]?.region;
    if (old?.width === image.width && old.height === image.height) {
      (old.texture.source as ImageBitmap).close?.();
      old.texture.source = image;
      old.texture.version++;
      return;
    }
    this.release();
    this.add(new Region(new Texture(image, true)));
  }

  /** Gives a render target this size, and makes all of it the one frame. */
  retarget(texture: Texture, width: number, height: number): Region {
    const target = texture.source as RenderTarget;
    target.width = width;
    target.height = height;
    // The new region comes first, so that the renderer keeps the texture.
    const region = new Region(texture);
    this.release();
    this.add(region);
    return region;
  }

  release(): void {
    for (const frame of this.frames.splice(0)) frame.unload();
    used -= this.#texels;
    this.#texels = 0;
    rasters.delete(this);
  }
}

export const hasRoom = (): boolean => used < Budget.All;

/** How many texels a side of a new image may have, given how many it and the other side would like. */
export function affordable(side: number, otherSide: number): number {
  const texels = Math.min(Budget.Largest, Math.max(Budget.Smallest, (Budget.All - used) / 4));
  const most = Math.min(side, LONGEST_SIDE);
  return Math.min(most, Math.sqrt((texels * most) / Math.min(otherSide, LONGEST_SIDE)));
}

/** Between draws. Looks are not told that they have left the view, so this finds out from the draw lists. */
export function evictUnseen(): void {
  nextEviction = Math.min(nextEviction, Math.max(Budget.Spare, used * 1.25));
  if (used <= nextEviction) return;
  const shown = new Uint8Array(regions.length);
  for (const list of stageLists) markShown(list, shown);
  for (const raster of rasters) if (!raster.frames.some((frame) => frame.isAmong(shown))) raster.release();
  nextEviction = Math.max(Budget.Spare, used * 1.25);
}

function markShown(list: DrawList, shown: Uint8Array): void {
  for (let slot = 0; slot < list.count; slot++) shown[list.words[slot * Item.Words + Item.Region]] = 1;
  for (const [slot, entry] of list.entries) {
    if (!list.holds(slot, entry)) continue;
    for (const layer of entry.kind === EntryKind.Layer ? [entry as Layer] : (entry.inputs ?? [])) {
      shown[layer.region] = 1;
      markShown(layer.list, shown);
    }
  }
}
