// A cell is damaged if the sum of the hashes of the items that reach it has changed. So an item that only
// moved to another slot, or was written again unchanged, cancels out. Changes are noted at the four corners of
// a box, whatever its size, and spread over the cells by a running sum when the frame is painted.

import { type Box, bottomOf, box, leftOf, rightOf, topOf } from './box';
import type { Surface } from './surface';
import { OPEN, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** The side of a cell, in pixels. */
export const CELL = 8;
const CELLS_ACROSS = TILE_WIDTH / CELL;
const CELLS_DOWN = TILE_HEIGHT / CELL;

/** For each row of cells in the band, the sum of the corners to the left of the tile. */
const ROW_SUMS = memory.data(CELLS_DOWN * 8, 8);

// @inline
export function addDamage(surface: Surface, area: Box, hash: u64): void {
  const left = (leftOf(area) >>> 3) * 8;
  const right = ((rightOf(area) + CELL - 1) >>> 3) * 8;
  const top = surface.corners + (topOf(area) >>> 3) * surface.cornerPitch;
  const bottom = surface.corners + ((bottomOf(area) + CELL - 1) >>> 3) * surface.cornerPitch;
  add(top + left, hash);
  add(top + right, -hash);
  add(bottom + left, -hash);
  add(bottom + right, hash);
}

// @inline
function add(at: usize, amount: u64): void {
  store<u64>(at, load<u64>(at) + amount);
}

export function damageAll(surface: Surface): void {
  addDamage(surface, box(0, 0, surface.width, surface.height), 1);
}

/**
 * Opens the damaged quads of a tile, clears its damage, and returns a bit for each row that has any. It must
 * be called for every tile in reading order, because each hands its sums on to the right and down.
 */
export function openDamage(surface: Surface, column: i32, band: i32): u64 {
  const pitch = surface.cornerPitch;
  const onSurface = u32.MAX_VALUE >> max(0, 32 - ((surface.width - column * TILE_WIDTH) >> 2));
  let rows: u64 = 0;
  for (let down = 0; down < CELLS_DOWN; down++) {
    let at = surface.corners + (band * CELLS_DOWN + down) * pitch + column * CELLS_ACROSS * 8;
    let sum = column ? load<u64>(down * 8, ROW_SUMS) : 0;
    let quads: u32 = 0;
    for (let across = 0; across < CELLS_ACROSS; across++, at += 8) {
      const corner = load<u64>(at);
      store<u64>(at, 0);
      add(at + pitch, corner);
      sum += corner;
      quads = (quads >> 2) | (sum ? 3 << 30 : 0);
    }
    store<u64>(down * 8, sum, ROW_SUMS);
    const open = i32x4.splat(quads & onSurface);
    v128.store(down * CELL * 4, open, OPEN);
    v128.store(down * CELL * 4, open, OPEN + 16);
    if (quads) rows |= u64(255) << (down * CELL);
  }
  for (let row = surface.height - band * TILE_HEIGHT; row < TILE_HEIGHT; row++) {
    store<u32>(row * 4, 0, OPEN);
    rows &= ~(u64(1) << row);
  }
  return rows;
}
