// Sorts a shape's quads, in blocks of 4×4 pixels. Those that lie between two outlines are a plain fill, or nothing if
// that is clear, and only those that an outline passes through need the formula.

import { fillPlain, fillQuads, Sampler } from './fill';
import {
  distanceAlong,
  HALF,
  intoCorner,
  type Outline,
  outlineAt,
  outlineCount,
  slackAlong,
  squaredLength,
  X,
  Y,
} from './outlines';
import { SPAN_QUADS } from './spans';
import { rowsWith, TILE_HEIGHT } from './tile';

/** For each row, the quads that lie wholly inside every outline so far. */
const INSIDE = memory.data(TILE_HEIGHT * 4, 16);
/** Likewise, those that some outline passes through. */
const EDGES = memory.data(TILE_HEIGHT * 4, 16);

/** Fills the spans, which lie from `left` up to `right`, with the shape that was set. */
export function fillShape(rows: u64, left: i32, right: i32, blend: i32): void {
  const top = i32(ctz(rows)) & ~3;
  const bottom = (67 - i32(clz(rows))) & ~3;
  left &= ~3;
  right = (right + 3) & ~3;
  for (let row = top; row < bottom; row += 4) {
    v128.store(row * 4, v128.load(row * 4, SPAN_QUADS), INSIDE);
    v128.store(row * 4, i32x4.splat(0), EDGES);
  }

  let color: u32 = 0;
  for (let index = 0; index < outlineCount; index++) {
    const outline = outlineAt(index);
    peel(outline, left, top, right, bottom);
    fillBand(rows, color, blend);
    color = outline.color;
  }
  for (let row = top; row < bottom; row += 4) v128.store(row * 4, v128.load(row * 4, INSIDE), SPAN_QUADS);
  fillBand(rows, color, blend);

  fillQuads(EDGES, rows, Sampler.Shape, 0xffffffff, blend);
}

/** Of the quads in `INSIDE`, moves those outside the outline to `SPAN_QUADS`, and those across it to `EDGES`. */
function peel(outline: Outline, left: i32, top: i32, right: i32, bottom: i32): void {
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
function testBlocks(outline: Outline, left: i32, top: i32, width: i32, height: i32): u64 {
  const toCentreX = f32(width - 1) / 2;
  const toCentreY = f32(height - 1) / 2;
  const column = f32x4.add(f32x4.splat(f32(left) + toCentreX), v128.load(BLOCK_STARTS));
  const row = f32x4.splat(f32(top) + toCentreY);
  const x = distanceAlong(X, column, row);
  const y = distanceAlong(Y, column, row);
  // An edge fades over half a pixel each way.
  const slackX = f32x4.add(slackAlong(X, toCentreX, toCentreY), v128.load32_splat(HALF));
  const slackY = f32x4.add(slackAlong(Y, toCentreX, toCentreY), v128.load32_splat(HALF));
  const reached = liesIn(outline, f32x4.sub(x, slackX), f32x4.sub(y, slackY));
  const filled = liesIn(outline, f32x4.add(x, slackX), f32x4.add(y, slackY));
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

/** Fills what is left in `SPAN_QUADS`. */
function fillBand(rows: u64, color: u32, blend: i32): void {
  let used: u64 = 0;
  for (let row = 0; row < TILE_HEIGHT; row += 4) {
    used |= rowsWith(v128.load(row * 4, SPAN_QUADS)) << row;
  }
  if (color >> 24 && rows & used) fillPlain(rows & used, color, blend);
}
