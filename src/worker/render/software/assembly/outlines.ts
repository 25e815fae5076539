// The shape being painted, as up to three rounded boxes inside one another. `ShapeWord` in ../../draw-list.ts has
// the formula for how much of a pixel each covers.

import { alphaSwizzle, FULL, scale, storeQuad } from './channels';
import type { Item, Shape } from './item';
import { columnOf, rowOf } from './quads';
import { swizzle, truncate } from './relaxed';
import { SAMPLES } from './sample';
import { COUNTING } from './spans';

/** A rounded box, and the colour between it and the next one in. Its numbers are the same in every lane. */
@unmanaged
export class Outline {
  low: v128;
  high: v128;
  halfWidth: v128;
  halfHeight: v128;
  /** The centre of a corner's ellipse. */
  cornerX: v128;
  cornerY: v128;
  /** One over each radius, or both 0 for square corners. */
  curveX: v128;
  curveY: v128;
  /** No pixel that is painted reaches farther from the centre, since a clip's box cuts it there. */
  farthestX: v128;
  farthestY: v128;
  color: u32;

  /** Pairs of floats: its x and y at the tile's first pixel, and their change with each pixel across and down. */
  get placement(): usize {
    return changetype<usize>(this) + offsetof<Outline>();
  }
}

const OUTLINE_BYTES = 192;
const OUTLINES = memory.data(3 * OUTLINE_BYTES, 16);
export let outlineCount = 0;

/** From the outside in. */
// @inline
export function outlineAt(index: i32): Outline {
  return changetype<Outline>(OUTLINES + index * OUTLINE_BYTES);
}

/** Offsets into each pair of an outline's placement. */
export const X: usize = 0;
export const Y: usize = 4;

/** The last three are pairs of doubles. */
export function setShape(item: Item, origin: v128, perX: v128, perY: v128): void {
  const shape = item.shape;
  outlineCount = 0;
  if (shape.lineX > 0) {
    addOutline(shape, 0, shape.stroke);
    if (shape.overlap !== shape.stroke) addOutline(shape, 0.5, shape.overlap);
  }
  addOutline(shape, 1, item.color);
  for (let index = 0; index < outlineCount; index++) placeOutline(outlineAt(index), origin, perX, perY);
}

/** `inset` is a share of the line. */
function addOutline(shape: Shape, inset: f32, color: u32): void {
  const outline = outlineAt(outlineCount++);
  const x = inset * shape.lineX;
  const y = inset * shape.lineY;
  storeQuad(changetype<usize>(outline), color, FULL);
  outline.color = color;
  sizeOutline(outline, shape.halfWidth - x, shape.halfHeight - y, shape.radiusX - x, shape.radiusY - y);
}

export function sizeOutline(
  outline: Outline,
  halfWidth: f32,
  halfHeight: f32,
  radiusX: f32,
  radiusY: f32,
): void {
  const rounded = radiusX > 0 && radiusY > 0;
  outline.halfWidth = f32x4.splat(halfWidth);
  outline.halfHeight = f32x4.splat(halfHeight);
  outline.farthestX = f32x4.splat(Infinity);
  outline.farthestY = f32x4.splat(Infinity);
  outline.cornerX = f32x4.splat(halfWidth - radiusX);
  outline.cornerY = f32x4.splat(halfHeight - radiusY);
  outline.curveX = f32x4.splat(rounded ? 1 / radiusX : 0);
  outline.curveY = f32x4.splat(rounded ? 1 / radiusY : 0);
}

// @inline
export function placeOutline(outline: Outline, origin: v128, perX: v128, perY: v128): void {
  v128.store64_lane(outline.placement, f32x4.demote_f64x2_zero(origin), 0);
  v128.store64_lane(outline.placement + 8, f32x4.demote_f64x2_zero(perX), 0);
  v128.store64_lane(outline.placement + 16, f32x4.demote_f64x2_zero(perY), 0);
}

/** How far points of the tile lie from the outline's centre, along its `X` or `Y`. */
// @inline
export function distanceAlong(outline: Outline, axis: usize, x: v128, y: v128): v128 {
  const at = outline.placement + axis;
  const across = f32x4.mul(x, v128.load32_splat(at, 8));
  const down = f32x4.mul(y, v128.load32_splat(at, 16));
  return f32x4.abs(f32x4.add(v128.load32_splat(at), f32x4.add(across, down)));
}

/** The most that this distance can change within `x` pixels across and `y` down. */
// @inline
export function slackAlong(outline: Outline, axis: usize, x: f32, y: f32): v128 {
  const at = outline.placement + axis;
  return f32x4.splat(x * abs(load<f32>(at, 8)) + y * abs(load<f32>(at, 16)));
}

/** The formula's k, for one axis. */
// @inline
export function intoCorner(distance: v128, corner: v128, curve: v128): v128 {
  return f32x4.mul(f32x4.sub(f32x4.pmax(corner, distance), corner), curve);
}

// @inline
export function squaredLength(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
}

/** Fills `SAMPLES` for the listed quads from `start` to `end`, by the formula. */
export function sampleShape(start: usize, end: usize): void {
  const zero = f32x4.splat(0);
  for (let to: usize = 0; start < end; start += 2, to += 32) {
    const column = f32x4.convert_i32x4_s(v128.load(columnOf(start) >> 1, COUNTING));
    const row = f32x4.convert_i32x4_s(v128.load32_splat(rowOf(start), COUNTING));
    const x = distanceAlong(outlineAt(0), X, column, row);
    const y = distanceAlong(outlineAt(0), Y, column, row);
    let low = zero;
    let high = zero;
    let covered = zero;
    for (let index = outlineCount - 1; index >= 0; index--) {
      const outline = outlineAt(index);
      const cover = f32x4.pmax(covered, coverOf(outline, x, y));
      const factor = factorOf(f32x4.sub(cover, covered));
      low = i16x8.add(low, scale(outline.low, factor));
      high = i16x8.add(high, scale(outline.high, factor));
      covered = cover;
    }
    v128.store(to, low, SAMPLES);
    v128.store(to, high, SAMPLES + 16);
  }
}

/** Multiplies `SAMPLES` by how much of each pixel the outline covers. */
export function coverSamples(outline: Outline, start: usize, end: usize): void {
  for (let at: usize = 0; start < end; start += 2, at += 32) {
    const column = f32x4.convert_i32x4_s(v128.load(columnOf(start) >> 1, COUNTING));
    const row = f32x4.convert_i32x4_s(v128.load32_splat(rowOf(start), COUNTING));
    const cover = coverOf(
      outline,
      distanceAlong(outline, X, column, row),
      distanceAlong(outline, Y, column, row),
    );
    const factor = factorOf(f32x4.pmax(f32x4.splat(0), cover));
    v128.store(at, scale(v128.load(at, SAMPLES), factor), SAMPLES);
    v128.store(at, scale(v128.load(at, SAMPLES + 16), factor), SAMPLES + 16);
  }
}

// @inline
function factorOf(share: v128): v128 {
  return swizzle(truncate(f32x4.mul(share, v128.load32_splat(FACTOR_SCALE))), alphaSwizzle());
}

/** Makes a factor of 1 in the upper half of a lane. */
const FACTOR_SCALE = memory.data<f32>([32767 * 65536]);
export const HALF = memory.data<f32>([0.5]);

/** At most 1, but not kept from falling below 0. */
// @inline
function coverOf(outline: Outline, x: v128, y: v128): v128 {
  const sides = f32x4.mul(coverBetween(outline.halfWidth, x), coverBetween(outline.halfHeight, y));
  const kX = intoCorner(x, outline.cornerX, outline.curveX);
  const kY = intoCorner(y, outline.cornerY, outline.curveY);
  // Beside a straight edge, the corner's formula says no more than the side's.
  if (!v128.any_true(f32x4.pmin(kX, kY))) return sides;
  const squared = squaredLength(kX, kY);
  const slope = f32x4.sqrt(squaredLength(f32x4.mul(kX, outline.curveX), f32x4.mul(kY, outline.curveY)));
  const outside = f32x4.div(f32x4.sub(squared, f32x4.sqrt(squared)), slope);
  // Where k is 0 this is a NaN, which is ignored in this order of operands.
  return f32x4.pmin(sides, f32x4.sub(v128.load32_splat(HALF), outside));
}

/** How much of a pixel lies within `half` of the centre line. */
// @inline
function coverBetween(half: v128, distance: v128): v128 {
  const margin = v128.load32_splat(HALF);
  const thickest = f32x4.pmin(margin, half);
  const cover = f32x4.pmax(f32x4.splat(0), f32x4.add(f32x4.sub(half, distance), margin));
  return f32x4.pmin(f32x4.add(thickest, thickest), cover);
}
