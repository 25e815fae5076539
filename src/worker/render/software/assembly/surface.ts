import { CELL } from './damage';
import { allocate, free } from './heap';
import { ITEM_BYTES, type Item } from './item';
import { TILE_HEIGHT, TILE_WIDTH } from './tile';
import { takeItems } from './update';

/** The pixels of one draw list, and all that is remembered of the list between frames. One allocation. */
@unmanaged
export class Surface {
  /** Rounded up to whole quads. */
  width: i32;
  height: i32;
  /** In tiles. */
  columns: i32;
  bands: i32;
  /** Slots in use. */
  count: i32;
  forCanvas: bool;
  /**
   * RGBA. A group has all of its pixels here, premultiplied. A canvas keeps its own, so only the band being
   * painted is here, with straight alpha, and it never leaves the processor's cache.
   */
  pixels: usize;
  /** A copy of the list's words. */
  items: usize;
  /** For each slot, the `Box` that its item may paint, and the hash of the item. */
  footprints: usize;
  /**
   * For each column of tiles and then for each band, a bit for each slot whose box reaches it. The items of a
   * tile are the bits that its column and its band have in common, already in order.
   */
  members: usize;
  memberPitch: i32;
  /** See damage.ts. */
  corners: usize;
  cornerPitch: i32;
  /** See clips.ts. */
  clips: usize;
  clipCount: u32;

  item(slot: i32): Item {
    return changetype<Item>(this.items + slot * ITEM_BYTES);
  }
}

export function createSurface(width: i32, height: i32, slots: i32, forCanvas: bool): Surface {
  const columns = (width + TILE_WIDTH - 1) / TILE_WIDTH;
  const bands = (height + TILE_HEIGHT - 1) / TILE_HEIGHT;
  const paddedWidth = (width + 3) & ~3;
  const memberPitch = ((slots + 63) >> 6) * 8;
  const cornerPitch = (columns * (TILE_WIDTH / CELL) + 1) * 8;

  const pixels = (offsetof<Surface>() + 15) & ~15;
  const footprints = pixels + paddedWidth * (forCanvas ? TILE_HEIGHT : height) * 4;
  const items = footprints + slots * 16;
  const members = items + slots * ITEM_BYTES;
  const corners = members + memberPitch * (columns + bands);
  const bytes = corners + cornerPitch * (bands * (TILE_HEIGHT / CELL) + 1);

  const start = allocate(bytes);
  memory.fill(start, 0, bytes);
  const surface = changetype<Surface>(start);
  surface.width = paddedWidth;
  surface.height = height;
  surface.columns = columns;
  surface.bands = bands;
  surface.forCanvas = forCanvas;
  surface.pixels = start + pixels;
  surface.items = start + items;
  surface.footprints = start + footprints;
  surface.members = start + members;
  surface.memberPitch = memberPitch;
  surface.corners = start + corners;
  surface.cornerPitch = cornerPitch;
  return surface;
}

export function destroySurface(surface: Surface): void {
  free(surface.clips);
  free(changetype<usize>(surface));
}

export function itemsOf(surface: Surface): usize {
  return surface.items;
}

export function pixelsOf(surface: Surface): usize {
  return surface.pixels;
}

/** Blanks any slots that the list has lost. */
export function setCount(surface: Surface, count: i32): void {
  for (let slot = count; slot < surface.count; slot++) surface.item(slot).region = 0;
  takeItems(surface, count, surface.count);
  surface.count = count;
}
