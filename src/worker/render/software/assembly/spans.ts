// Which pixels of the tile an item covers. Its own edges, the octagon around its visible texels and its turned
// clips are all slabs: strips between two parallel lines. On each row they leave one span.

import { held } from './channels';
import { swizzle, truncate } from './relaxed';
import { OPEN, rowsWith, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** One for a turned clip at each level of the deepest tree, the item's own two, and more to spare. */
const MAX_PAIRS = 512;
const PAIR_BYTES = 24;
/** For each pair of slabs, the x at which row 0 enters each, leaves each, and how far each drifts in a row. */
const SLABS = memory.data(MAX_PAIRS * PAIR_BYTES, 8);
let slabsEnd: usize = 0;

/** For each row: its span in pixels, and a bit for each open quad that the span reaches. */
export const SPAN_STARTS = memory.data(TILE_HEIGHT * 4 + 16, 16);
export const SPAN_ENDS = memory.data(TILE_HEIGHT * 4 + 16, 16);
export const SPAN_QUADS = memory.data(TILE_HEIGHT * 4 + 16, 16);

/** 0, 1, 2 and so on. */
export const COUNTING = memory.data(TILE_WIDTH * 4, 16);
for (let x = 0; x < TILE_WIDTH; x++) store<i32>(x * 4, x, COUNTING);

/** Pixel centres are tested this far right and down, so that left and top edges own the centres on them. */
const NUDGE = 1e-4;

export function clearSlabs(): void {
  slabsEnd = 0;
}

/** Keeps the pixels where `origin + perX * x + perY * y` lies between two bounds. All are pairs of doubles. */
export function addSlabs(origin: v128, perX: v128, perY: v128, bound: v128, otherBound: v128): void {
  if (slabsEnd === MAX_PAIRS * PAIR_BYTES) return;
  // A level slab is tilted by too little to matter, and needs no case of its own.
  const step = f64x2.div(f64x2.splat(-1), f64x2.add(perX, f64x2.mul(perY, f64x2.splat(1e-13))));
  const nudged = f64x2.add(origin, f64x2.mul(f64x2.add(perX, perY), f64x2.splat(NUDGE)));
  const x = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(nudged, bound), step));
  const otherX = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(nudged, otherBound), step));
  v128.store64_lane(slabsEnd, f32x4.pmin(x, otherX), 0, SLABS);
  v128.store64_lane(slabsEnd, f32x4.pmax(x, otherX), 0, SLABS + 8);
  v128.store64_lane(slabsEnd, f32x4.demote_f64x2_zero(f64x2.mul(perY, step)), 0, SLABS + 16);
  slabsEnd += PAIR_BYTES;
}

/** Finds the spans that lie in this part of the tile and in every slab. Returns a bit for each row with work. */
export function findSpans(left: i32, top: i32, right: i32, bottom: i32): u64 {
  const leftmost = f32x4.splat(f32(left));
  const rightmost = f32x4.splat(f32(right));
  const three = held(3);
  let rows: u64 = 0;
  for (let row = top; row < bottom; row += 4) {
    const y = f32x4.convert_i32x4_s(v128.load(row * 4, COUNTING));
    const from = f32x4.pmin(rightmost, slabsEnter(y, leftmost));
    const start = truncate(f32x4.ceil(from));
    const end = truncate(f32x4.ceil(f32x4.pmax(from, slabsLeave(y, rightmost))));
    v128.store(row * 4, start, SPAN_STARTS);
    v128.store(row * 4, end, SPAN_ENDS);

    const open = v128.and(v128.load(row * 4, OPEN), i32x4.gt_s(end, start));
    const quads = v128.and(v128.andnot(quadsBelow(i32x4.add(end, three)), quadsBelow(start)), open);
    v128.store(row * 4, quads, SPAN_QUADS);
    rows |= rowsWith(quads) << row;
  }
  // Rows are taken four at a time, so there may have been some too many.
  v128.store(bottom * 4, i32x4.splat(0), SPAN_QUADS);
  return rows & (u64.MAX_VALUE >> (64 - bottom));
}

// In this order of operands a NaN is ignored, so no matrix can take a span out of its box.

/** For four rows, the x from `from` on at which each has entered every slab. */
// @inline
export function slabsEnter(y: v128, from: v128): v128 {
  for (let pair = SLABS; pair < SLABS + slabsEnd; pair += PAIR_BYTES) {
    from = f32x4.pmax(f32x4.pmax(from, crossing(y, pair, 0)), crossing(y, pair + 4, 0));
  }
  return from;
}

/** Likewise, the x up to `to` at which each first leaves one. */
// @inline
export function slabsLeave(y: v128, to: v128): v128 {
  for (let pair = SLABS; pair < SLABS + slabsEnd; pair += PAIR_BYTES) {
    to = f32x4.pmin(f32x4.pmin(to, crossing(y, pair, 8)), crossing(y, pair + 4, 8));
  }
  return to;
}

// @inline
function crossing(y: v128, slab: usize, edge: usize): v128 {
  return f32x4.add(f32x4.mul(y, v128.load32_splat(slab, 16)), v128.load32_splat(slab + edge));
}

const FIRST_BYTES = memory.data<u32>([0, 0x04040404, 0x08080808, 0x0c0c0c0c], 16);
const BYTE_STARTS = memory.data<u32>([0x18100800, 0x08080808]);
const LOW_BITS = memory.data<u8>([0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0, 0], 16);

/** A bit for each quad that ends by `x`. There is no shift by a vector, so this looks up a byte at a time. */
// @inline
export function quadsBelow(x: v128): v128 {
  const count = swizzle(i32x4.shr_u(x, 2), v128.load(FIRST_BYTES));
  const inByte = i8x16.sub_sat_u(count, v128.load32_splat(BYTE_STARTS));
  return swizzle(v128.load(LOW_BITS), i8x16.min_u(inByte, v128.load32_splat(BYTE_STARTS, 4)));
}
