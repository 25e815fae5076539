// The one tile being painted. Work is done in quads: four pixels side by side, one to a 32-bit lane.

/** 32 quads, so that a row of them is one word of bits. */
export const TILE_WIDTH = 128;
export const TILE_HEIGHT = 32;
export const TILE_QUADS = 32 * TILE_HEIGHT;

/** Premultiplied colour so far. A quad is two vectors of 16-bit channels: red and blue, green and alpha. */
export const COLORS = memory.data(TILE_QUADS * 32, 64);

/** For each row, a bit for each quad that is to be painted and is not yet opaque. */
export const OPEN = memory.data(TILE_HEIGHT * 4 + 16, 16);

/** Likewise, the quads that are still to be written out, and those that may have anything in `COLORS`. */
export const DAMAGED = memory.data(TILE_HEIGHT * 4 + 16, 16);
export const TOUCHED = memory.data(TILE_HEIGHT * 4 + 16, 16);

/** A bit for each quad that has a pixel from `left` up to `right`. There must be one. */
// @inline
export function quadsBetween(left: i32, right: i32): u32 {
  return (u32.MAX_VALUE << (left >> 2)) & (u32.MAX_VALUE >> ((TILE_WIDTH - right) >> 2));
}

/** A bit for each of four rows that has any quads. */
// @inline
export function rowsWith(quads: v128): u64 {
  return u64(i32x4.bitmask(i32x4.eq(quads, i32x4.splat(0))) ^ 15);
}

/** The columns that are open in any of these rows, and perhaps in the next three. */
// @inline
export function openColumns(top: i32, bottom: i32): u32 {
  let open = i32x4.splat(0);
  for (let row = top; row < bottom; row += 4) open = v128.or(open, v128.load(row * 4, OPEN));
  const halves = i64x2.extract_lane(open, 0) | i64x2.extract_lane(open, 1);
  return u32(halves | (halves >> 32));
}
