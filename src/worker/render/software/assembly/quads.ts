// The quads that an item covers, as one flat list. Looping over that spares the painting loops a mispredicted
// branch at the end of every short row. A place in the list is a byte offset, two to a quad.

import { SPAN_ENDS, SPAN_STARTS } from './spans';
import { TILE_QUADS, TOUCHED } from './tile';

const OFFSETS = memory.data(TILE_QUADS * 2 + 16, 16);
/** An offset into `LANE_MASKS` in the low byte, and four times the row in the high one. */
const DETAILS = memory.data(TILE_QUADS * 2 + 16, 16);

/** A vector for each number of lanes that a span leaves out on the left, and within that on the right. */
const LANE_MASKS = memory.data(16 * 16, 16);
for (let at = 0; at < 64; at++) {
  const lane = at & 3;
  store<i32>(at * 4, -i32(lane >= at >> 4 && 3 - lane >= ((at >> 2) & 3)), LANE_MASKS);
}

/** For each value of a byte, 32 times the position of each set bit. */
const BIT_OFFSETS = memory.data(256 * 8, 8);
for (let byte = 0; byte < 256; byte++) {
  for (let bits = byte, at = byte * 8; bits; bits &= bits - 1) store<u8>(at++, ctz(bits) * 32, BIT_OFFSETS);
}

/** Lists the quads that have a bit in their row's word of `masks`, eight at a step. Returns the list's end. */
export function listQuads(masks: usize, rows: u64): usize {
  let end: usize = 0;
  for (; rows; rows &= rows - 1) {
    const row = i32(ctz(rows)) * 4;
    let bits = load<u32>(masks + row);
    store<u32>(row, load<u32>(row, TOUCHED) | bits, TOUCHED);
    // These count eighths of a pixel, as offsets into a row of `COLORS` do.
    const spanStart = i16x8.shl(v128.load16_splat(row, SPAN_STARTS), 3);
    const spanEnd = i16x8.shl(v128.load16_splat(row, SPAN_ENDS), 3);
    const rowStart = i16x8.splat(i16(row << 8));
    while (bits) {
      const column = ctz(bits);
      const byte = (bits >> column) & 255;
      const x = i16x8.add(v128.load8x8_u(byte * 8, BIT_OFFSETS), i16x8.splat(i16(column * 32)));
      const outLeft = i16x8.shl(i16x8.sub_sat_u(spanStart, x), 3);
      const outRight = i16x8.shl(i16x8.sub_sat_u(i16x8.add(x, v128.load(QUAD_WIDTHS)), spanEnd), 1);
      v128.store(end, i16x8.add(rowStart, x), OFFSETS);
      v128.store(end, i16x8.add(rowStart, i16x8.add(outLeft, outRight)), DETAILS);
      end += popcnt(byte) * 2;
      bits ^= byte << column;
    }
  }
  return end;
}

const QUAD_WIDTHS = memory.data<i16>([32, 32, 32, 32, 32, 32, 32, 32], 16);

/** The quad's offset in `COLORS`. */
// @inline
export function offsetOf(place: usize): usize {
  return load<u16>(place, OFFSETS);
}

/** Four times the quad's row. */
// @inline
export function rowOf(place: usize): usize {
  return load<u8>(place, DETAILS + 1);
}

/** 32 times the quad's column. */
// @inline
export function columnOf(place: usize): usize {
  return offsetOf(place) & (31 * 32);
}

/** The quad's offset in RGBA pixels whose rows are `pitch` bytes apart. */
// @inline
export function offsetIn(place: usize, pitch: i32): usize {
  return rowOf(place) * (pitch >> 2) + (columnOf(place) >> 1);
}

/** All ones in the lanes that are inside the span. */
// @inline
export function lanesOf(place: usize): v128 {
  return v128.load(load<u8>(place, DETAILS), LANE_MASKS);
}
