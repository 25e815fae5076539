// A cell is damaged if the sum of the hashes of the items that reach it has changed. So an item that only
// moved to another slot, or was written again unchanged, cancels out. Changes are noted at the four corners of
// a box, whatever its size, and spread over the cells by a running sum when the picture is painted.

import { type Box, bottomOf, box, leftOf, rightOf, topOf } from './box';
import type { Surface } from './surface';
import { TILE_HEIGHT, TILE_WIDTH } from './tile';

/** The side of a cell, in pixels. */
export const CELL = 8;
const CELLS_ACROSS = TILE_WIDTH / CELL;
const CELLS_DOWN = TILE_HEIGHT / CELL;

/** For each row of cells in the band, the sum of the corners to the left of the tile. */
const ROW_SUMS = memory.data(CELLS_DOWN * 8, 8);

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
 * Returns a box around the damage in a tile, counted from the tile's corner, and forgets that damage. It must be
 * called for every tile in reading order, because each hands its sums on to the right and down.
 */
export function takeDamage(surface: Surface, column: i32, band: i32): Box {
  const pitch = surface.cornerPitch;
  let columns: u32 = 0;
  let rows: u32 = 0;
  for (let down = 0; down < CELLS_DOWN; down++) {
    let at = surface.corners + (band * CELLS_DOWN + down) * pitch + column * CELLS_ACROSS * 8;
    let sum = column ? load<u64>(down * 8, ROW_SUMS) : 0;
    for (let across = 0; across < CELLS_ACROSS; across++, at += 8) {
      const corner = load<u64>(at);
      store<u64>(at, 0);
      add(at + pitch, corner);
      sum += corner;
      if (sum) {
        columns |= 1 << across;
        rows |= 1 << down;
      }
    }
    store<u64>(down * 8, sum, ROW_SUMS);
  }
  const right = min<i32>((32 - clz(columns)) * CELL, surface.width - column * TILE_WIDTH);
  const bottom = min<i32>((32 - clz(rows)) * CELL, surface.height - band * TILE_HEIGHT);
  return rows ? box(ctz(columns) * CELL, ctz(rows) * CELL, right, bottom) : 0;
}
