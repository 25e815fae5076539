// Which pixels of the tile an item covers. Its own edges, the octagon around its visible texels and its turned
// clips are all slabs: strips between two parallel lines. On each row they leave one span.

import { round } from './channels';
import { columnOf, listQuads, OPEN, rowOf, TILE_HEIGHT } from './tile';

/** Two for a turned clip at each level of the deepest tree, and the item's own. */
const MAX_SLABS = 1024;
/** For each slab, the x at which row 0 enters and leaves it, and how far both move with each row. */
const SLABS = memory.data(MAX_SLABS * 12, 4);
let slabsEnd: usize = 0;

/** For each row: its span, biased so that one signed comparison tests both ends, and its quads. */
const SPAN_SHIFTS = memory.data(TILE_HEIGHT * 4 + 16, 16);
const SPAN_LIMITS = memory.data(TILE_HEIGHT * 4 + 16, 16);
const SPAN_QUADS = memory.data(TILE_HEIGHT * 4 + 16, 16);

/** The x of each pixel in a row of the tile. */
export const PIXEL_X = memory.data(128 * 4, 16);
for (let x = 0; x < 128; x++) store<i32>(x * 4, x, PIXEL_X);

/** Pixel centres are tested this far right and down, so that left and top edges own the centres on them. */
const NUDGE = 1e-4;

export function clearSlabs(): void {
  slabsEnd = 0;
}

/** Keeps the pixels where `least <= origin + perX * x + perY * y <= most`. */
export function addSlab(origin: f64, perX: f64, perY: f64, least: f64, most: f64): void {
  if (slabsEnd === MAX_SLABS * 12) return;
  // A level slab is tilted by too little to matter, and needs no case of its own.
  const step = 1 / (abs(perX) > abs(perY) * 1e-12 ? perX : perY * 1e-12);
  const nudged = origin + (perX + perY) * NUDGE;
  const flipped = usize(step < 0) * 4;
  store<f32>(slabsEnd + flipped, f32((least - nudged) * step), SLABS);
  store<f32>(slabsEnd + 4 - flipped, f32((most - nudged) * step), SLABS);
  store<f32>(slabsEnd, f32(-perY * step), SLABS + 8);
  slabsEnd += 12;
}

/** Lists the open quads that lie in this part of the tile and in every slab, as `listQuads` does. */
export function listCoveredQuads(left: i32, top: i32, right: i32, bottom: i32): usize {
  const leftmost = f32x4.splat(f32(left));
  const rightmost = f32x4.splat(f32(right));
  let rows: u64 = 0;
  for (let row = top; row < bottom; row += 4) {
    const y = f32x4.convert_i32x4_s(v128.load(row * 4, PIXEL_X));
    let from = leftmost;
    let to = rightmost;
    // In this order of operands a NaN is ignored, so no matrix can take a span out of the box.
    for (let slab: usize = 0; slab < slabsEnd; slab += 12) {
      const drift = f32x4.mul(y, v128.load32_splat(slab, SLABS + 8));
      from = f32x4.pmax(from, f32x4.add(drift, v128.load32_splat(slab, SLABS)));
      to = f32x4.pmin(to, f32x4.add(drift, v128.load32_splat(slab, SLABS + 4)));
    }
    from = f32x4.pmin(rightmost, from);
    const start = round(f32x4.ceil(from));
    const end = round(f32x4.ceil(f32x4.pmax(from, to)));
    const shift = i32x4.sub(i32x4.splat(i32.MIN_VALUE), start);
    v128.store(row * 4, shift, SPAN_SHIFTS);
    v128.store(row * 4, i32x4.add(shift, end), SPAN_LIMITS);

    const before = bitsBelow(i32x4.shr_u(start, 2));
    const upTo = bitsBelow(i32x4.shr_u(i32x4.add(end, i32x4.splat(3)), 2));
    const open = v128.and(v128.load(row * 4, OPEN), i32x4.gt_s(end, start));
    const quads = v128.and(v128.andnot(upTo, before), open);
    v128.store(row * 4, quads, SPAN_QUADS);
    rows |= u64(i32x4.bitmask(i32x4.eq(quads, i32x4.splat(0))) ^ 15) << row;
  }
  return listQuads(SPAN_QUADS, rows & (u64.MAX_VALUE >> (64 - bottom)));
}

const FIRST_BYTES = memory.data<u32>([0, 0x04040404, 0x08080808, 0x0c0c0c0c], 16);
const LOW_BITS = memory.data<u8>([0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0], 16);

/** `2 ** count - 1` in each lane. There is no shift by a vector, so this looks up a byte at a time. */
// @inline
function bitsBelow(count: v128): v128 {
  const spread = i8x16.relaxed_swizzle(count, v128.load(FIRST_BYTES));
  const inByte = i8x16.min_u(i8x16.sub_sat_u(spread, i32x4.splat(0x18100800)), i8x16.splat(8));
  return i8x16.relaxed_swizzle(v128.load(LOW_BITS), inByte);
}

/** All ones in the lanes of a listed quad that are inside its row's span. */
// @inline
export function coveredLanes(quad: usize): v128 {
  const x = i32x4.add(v128.load(columnOf(quad), PIXEL_X), v128.load32_splat(rowOf(quad), SPAN_SHIFTS));
  return i32x4.gt_s(v128.load32_splat(rowOf(quad), SPAN_LIMITS), x);
}
