// A bar is a thin shape with no line and square corners, such as a link. All of it is edge and it has only a quad or two
// in each row, so sorting and listing those would cost more than painting them. This does it all in one pass.

import { OPAQUE, UNDER } from './blend';
import { alphaSwizzle, FULL, held, heldFull, inverse, scale, storeQuad } from './channels';
import type { Item } from './item';
import { swizzle, truncate } from './relaxed';
import { COUNTING } from './spans';
import { COLORS, OPEN, quadsBetween, TILE_HEIGHT, TILE_WIDTH, TOUCHED } from './tile';

/** In pixels, from its middle. */
const THICKEST: f32 = 3;
const PAINT = memory.data(32, 16);
let paint: u32 = 0;

/** For each quad of the tile's first row, its x in the bar's space and then its y. */
const PLACES = memory.data(TILE_WIDTH * 8, 16);
/** For each row, the pixel at which the bar starts, and a table further on the one at which it ends. */
const ROW_SPANS = memory.data(2 * (TILE_HEIGHT * 4 + 16), 16);
const TO_ENDS = TILE_HEIGHT * 4 + 16;

// @inline
export function isBar(item: Item, blend: i32): bool {
  const shape = item.shape;
  return blend === UNDER && shape.halfHeight <= THICKEST && shape.lineX === 0 && shape.radiusX === 0;
}

/** Blends the bar under this part of the tile. The last three are pairs of doubles, as for `setShape`. */
export function paintBar(
  item: Item,
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  origin: v128,
  perX: v128,
  perY: v128,
): void {
  if (item.color !== paint) storeQuad(PAINT, item.color, FULL);
  paint = item.color;
  const halfWidth = item.shape.halfWidth;
  const halfHeight = item.shape.halfHeight;
  tabulateColumns(left, right, f32x4.demote_f64x2_zero(origin), f32x4.demote_f64x2_zero(perX));
  tabulateRows(left, top, right, bottom, halfHeight + 0.5, origin, perX, perY);

  // `coverBetween` of outlines.ts, with its constants worked out beforehand.
  const reachX = f32x4.splat(halfWidth + 0.5);
  const reachY = f32x4.splat(halfHeight + 0.5);
  const mostX = f32x4.splat(min<f32>(1, 2 * halfWidth));
  const mostY = f32x4.splat(min<f32>(1, 2 * halfHeight));
  const down = f32x4.demote_f64x2_zero(perY);
  const zero = held(0);
  const toFactor = f32x4.convert_i32x4_s(held(32767 << 16));
  const full = heldFull();
  const opaque = held(OPAQUE << 16);
  for (let row = top; row < bottom; row++) {
    const start = load<i32>(row * 4, ROW_SPANS);
    const end = load<i32>(row * 4, ROW_SPANS + TO_ENDS);
    if (start >= end) continue;
    let quads = load<u32>(row * 4, OPEN) & quadsBetween(start, end);
    store<u32>(row * 4, load<u32>(row * 4, TOUCHED) | quads, TOUCHED);
    const shift = f32x4.mul(down, f32x4.convert_i32x4_s(v128.load32_splat(row * 4, COUNTING)));
    const shiftX = first(shift);
    const shiftY = second(shift);
    for (; quads; quads &= quads - 1) {
      const column = usize(ctz(quads)) * 32;
      const x = f32x4.abs(f32x4.add(v128.load(column, PLACES), shiftX));
      const y = f32x4.abs(f32x4.add(v128.load(column, PLACES + 16), shiftY));
      const coverX = f32x4.pmin(f32x4.pmax(zero, f32x4.sub(reachX, x)), mostX);
      const coverY = f32x4.pmin(f32x4.pmax(zero, f32x4.sub(reachY, y)), mostY);
      const cover = truncate(f32x4.mul(f32x4.mul(coverX, toFactor), coverY));
      const at = usize(row) * TILE_WIDTH * 8 + column;
      const oldHigh = v128.load(at, COLORS + 16);
      const showing = swizzle(scale(inverse(oldHigh, full), cover), alphaSwizzle());
      const high = i16x8.add(oldHigh, scale(v128.load(PAINT, 16), showing));
      v128.store(at, i16x8.add(v128.load(at, COLORS), scale(v128.load(PAINT), showing)), COLORS);
      v128.store(at, high, COLORS + 16);
      if (!i32x4.bitmask(i32x4.sub(high, opaque)))
        store<u32>(row * 4, load<u32>(row * 4, OPEN) ^ (quads & -quads), OPEN);
    }
  }
}

/** A pixel that is left of `left` or from `right` on is placed far from the bar. */
// @inline
function tabulateColumns(left: i32, right: i32, origin: v128, across: v128): void {
  for (let x = left & ~3; x < right; x += 4) {
    const pixels = v128.load(x * 4, COUNTING);
    const isCut = v128.or(i32x4.lt_s(pixels, i32x4.splat(left)), i32x4.ge_s(pixels, i32x4.splat(right)));
    const column = f32x4.convert_i32x4_s(pixels);
    const y = f32x4.add(second(origin), f32x4.mul(column, second(across)));
    v128.store(x * 8, f32x4.add(first(origin), f32x4.mul(column, first(across))), PLACES);
    v128.store(x * 8, v128.bitselect(f32x4.splat(1e30), y, isCut), PLACES + 16);
  }
}

/** Finds the pixels of each row that are within `reach` of the bar's middle line. */
// @inline
function tabulateRows(
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  reach: f32,
  origin: v128,
  perX: v128,
  perY: v128,
): void {
  // A level bar is tilted by too little to matter, and needs no case of its own.
  const down = f64x2.extract_lane(perY, 1);
  const step = -1 / (f64x2.extract_lane(perX, 1) + down * 1e-13);
  const middle = f64x2.extract_lane(origin, 1) * step;
  const enters = f32x4.splat(f32(middle - abs(reach * step)));
  const leaves = f32x4.splat(f32(middle + abs(reach * step)));
  const drift = f32x4.splat(f32(down * step));
  const leftmost = f32x4.splat(f32(left));
  const rightmost = f32x4.splat(f32(right));
  for (let row = top; row < bottom; row += 4) {
    const shift = f32x4.mul(drift, f32x4.convert_i32x4_s(v128.load(row * 4, COUNTING)));
    // In this order of operands a NaN is ignored, so no matrix can take a span out of its box.
    const start = f32x4.pmin(rightmost, f32x4.pmax(leftmost, f32x4.add(enters, shift)));
    const end = f32x4.pmax(leftmost, f32x4.pmin(rightmost, f32x4.add(leaves, shift)));
    v128.store(row * 4, truncate(f32x4.ceil(start)), ROW_SPANS);
    v128.store(row * 4, truncate(f32x4.ceil(end)), ROW_SPANS + TO_ENDS);
  }
}

// @inline
function first(pair: v128): v128 {
  return v128.shuffle<f32>(pair, pair, 0, 0, 0, 0);
}

// @inline
function second(pair: v128): v128 {
  return v128.shuffle<f32>(pair, pair, 1, 1, 1, 1);
}
