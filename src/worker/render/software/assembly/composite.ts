import { UNDER } from './blend';
import { openDamage } from './damage';
import { present } from './host';
import { addBackground, setBackground, writeQuads } from './output';
import { paintItem } from './paint';
import type { Surface } from './surface';
import { listQuads, OPEN, openColumns, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** Presenting this many clean pixels between two damaged parts costs less than a second call. */
const PRESENT_GAP = 64;

/** `OPEN`, as it was before anything was painted. */
const DAMAGED = memory.data(TILE_HEIGHT * 4, 16);

/**
 * Repaints what is damaged. `blended` says that some item may have a blend other than normal. With `straight`
 * the pixels are for a canvas: not premultiplied, and presented band by band while they are in the cache.
 */
export function composite(surface: Surface, background: u32, blended: bool, straight: bool): void {
  setBackground(background);
  for (let band = 0; band < surface.bands; band++) {
    let left = 0;
    let right = 0;
    let pendingRows: u64 = 0;
    for (let column = 0; column < surface.columns; column++) {
      const rows = openDamage(surface, column, band);
      if (!rows) continue;
      const quads = openColumns(0, TILE_HEIGHT);
      paintTile(surface, column, band, rows, blended, straight);
      if (!straight) continue;

      const start = column * TILE_WIDTH + ctz(quads) * 4;
      if (pendingRows && start - right > PRESENT_GAP) {
        presentRows(left, right, band, pendingRows);
        pendingRows = 0;
      }
      if (!pendingRows) left = start;
      right = (column + 1) * TILE_WIDTH - clz(quads) * 4;
      pendingRows |= rows;
    }
    if (pendingRows) presentRows(left, right, band, pendingRows);
  }
}

function presentRows(left: i32, right: i32, band: i32, rows: u64): void {
  const top = i32(ctz(rows));
  present(left, band * TILE_HEIGHT + top, right - left, 64 - i32(clz(rows)) - top);
}

/**
 * Normal blending is associative, so those items go front to back, and stop once nothing can show through.
 * The other blends need what is behind them: from the lowest such item up, painting goes back to front.
 */
function paintTile(surface: Surface, column: i32, band: i32, rows: u64, blended: bool, straight: bool): void {
  const x = column * TILE_WIDTH;
  const y = band * TILE_HEIGHT;
  const count = surface.count;
  const inColumn = surface.members + column * surface.memberPitch;
  const inBand = surface.members + (surface.columns + band) * surface.memberPitch;
  memory.copy(DAMAGED, OPEN, TILE_HEIGHT * 4);

  let split = blended ? memberFrom(inColumn, inBand, 0, count) : count;
  while (split < count && !surface.item(split).blend) split = memberFrom(inColumn, inBand, split + 1, count);

  for (
    let slot = memberBefore(inColumn, inBand, split);
    slot >= 0;
    slot = memberBefore(inColumn, inBand, slot)
  ) {
    if (paintItem(surface, slot, x, y, UNDER) && !openColumns(0, TILE_HEIGHT)) break;
  }

  if (split < count) {
    memory.copy(OPEN, DAMAGED, TILE_HEIGHT * 4);
    addBackground(listQuads(DAMAGED, rows));
    for (let slot = split; slot < count; slot = memberFrom(inColumn, inBand, slot + 1, count)) {
      paintItem(surface, slot, x, y, surface.item(slot).blend);
    }
  }

  const pitch = surface.width * 4;
  writeQuads(listQuads(DAMAGED, rows), surface.pixels + y * pitch + x * 4, pitch, straight, split < count);
}

/** The first slot from `slot` on that is in both sets, or else `count`. */
function memberFrom(inColumn: usize, inBand: usize, slot: i32, count: i32): i32 {
  for (; slot < count; slot = (slot | 63) + 1) {
    const members = sharedWord(inColumn, inBand, slot) >> slot;
    if (members) return slot + i32(ctz(members));
  }
  return count;
}

/** The last slot before `end` that is in both sets, or else -1. */
function memberBefore(inColumn: usize, inBand: usize, end: i32): i32 {
  for (let slot = end - 1; slot >= 0; slot = (slot & ~63) - 1) {
    const members = sharedWord(inColumn, inBand, slot) << ~slot;
    if (members) return slot - i32(clz(members));
  }
  return -1;
}

// @inline
function sharedWord(inColumn: usize, inBand: usize, slot: i32): u64 {
  return load<u64>(inColumn + (slot >> 6) * 8) & load<u64>(inBand + (slot >> 6) * 8);
}
