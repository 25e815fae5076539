// Sorts the quads of the spans by outlines, in blocks of 4×4 pixels.

import { distanceAlong, HALF, intoCorner, type Outline, slackAlong, squaredLength, X, Y } from './outlines';
import { SPAN_QUADS } from './spans';
import { rowsWith, TILE_HEIGHT } from './tile';

/** For each row, the quads that lie wholly inside every outline so far. */
export const INSIDE = memory.data(TILE_HEIGHT * 4, 16);
/** Likewise, those that some outline passes through. */
export const EDGES = memory.data(TILE_HEIGHT * 4, 16);

/** The rows and columns of the blocks being sorted. */
let top = 0;
let bottom = 0;
let left = 0;
let right = 0;

/** Starts with all of the spans, which lie from `from` up to `to`, in `INSIDE`. */
export function beginSorting(rows: u64, from: i32, to: i32): void {
  top = i32(ctz(rows)) & ~3;
  bottom = (67 - i32(clz(rows))) & ~3;
  left = from & ~3;
  right = (to + 3) & ~3;
  for (let row = top; row < bottom; row += 4) {
    v128.store(row * 4, v128.load(row * 4, SPAN_QUADS), INSIDE);
    v128.store(row * 4, i32x4.splat(0), EDGES);
  }
}

/** Copies the rows being sorted from one set of quads to another. Returns a bit for each with any. */
export function copyQuads(from: usize, to: usize): u64 {
  let used: u64 = 0;
  for (let row = top; row < bottom; row += 4) {
    const quads = v128.load(from + row * 4);
    v128.store(to + row * 4, quads);
    used |= rowsWith(quads) << row;
  }
  return used;
}

/** Of the quads in `INSIDE`, moves those outside the outline to `SPAN_QUADS`, and those across it to `EDGES`. */
export function peel(outline: Outline): void {
  // In most tiles of a large shape, one test settles all the blocks.
  const whole = testBlocks(outline, left, top, right - left, bottom - top) & (REACHED | FILLED);
  for (let row = top; row < bottom; row += 4) {
    let blocks = whole ? u64.MAX_VALUE : 0;
    if (whole === REACHED) {
      blocks = 0;
      for (let x = left & ~15; x < right; x += 16) blocks |= testBlocks(outline, x, row, 4, 4) << (x >> 2);
    }
    const inside = v128.load(row * 4, INSIDE);
    const reached = v128.and(inside, i32x4.splat(i32(blocks)));
    const filled = v128.and(reached, i32x4.splat(i32(blocks >> 32)));
    v128.store(row * 4, v128.xor(inside, reached), SPAN_QUADS);
    v128.store(row * 4, v128.or(v128.load(row * 4, EDGES), v128.xor(reached, filled)), EDGES);
    v128.store(row * 4, filled, INSIDE);
  }
}

const REACHED: u64 = 1;
const FILLED: u64 = u64(1) << 32;
const BLOCK_STARTS = memory.data<f32>([0, 4, 8, 12], 16);

/**
 * Tests a rectangle of pixels, and three more that each start a quad further right. Gives four bits from `REACHED` for
 * those that the outline may cover at all, and four from `FILLED` for those that it surely covers in full.
 */
// @inline
function testBlocks(outline: Outline, firstColumn: i32, firstRow: i32, width: i32, height: i32): u64 {
  const toCentreX = f32(width - 1) / 2;
  const toCentreY = f32(height - 1) / 2;
  const column = f32x4.add(f32x4.splat(f32(firstColumn) + toCentreX), v128.load(BLOCK_STARTS));
  const row = f32x4.splat(f32(firstRow) + toCentreY);
  const x = distanceAlong(outline, X, column, row);
  const y = distanceAlong(outline, Y, column, row);
  // An edge fades over half a pixel each way.
  const slackX = f32x4.add(slackAlong(outline, X, toCentreX, toCentreY), v128.load32_splat(HALF));
  const slackY = f32x4.add(slackAlong(outline, Y, toCentreX, toCentreY), v128.load32_splat(HALF));
  const reached = liesIn(outline, f32x4.sub(x, slackX), f32x4.sub(y, slackY));
  const farX = f32x4.pmin(f32x4.add(x, slackX), outline.farthestX);
  const farY = f32x4.pmin(f32x4.add(y, slackY), outline.farthestY);
  const filled = liesIn(outline, farX, farY);
  return u64(reached) | (u64(filled) << 32);
}

/** A bit for each point that is inside the outline. */
// @inline
function liesIn(outline: Outline, x: v128, y: v128): i32 {
  const kX = intoCorner(x, outline.cornerX, outline.curveX);
  const kY = intoCorner(y, outline.cornerY, outline.curveY);
  const inBox = v128.and(f32x4.le(x, outline.halfWidth), f32x4.le(y, outline.halfHeight));
  return i32x4.bitmask(v128.and(inBox, f32x4.le(squaredLength(kX, kY), f32x4.splat(1))));
}
