import { isBar, paintBar } from './bar';
import { type Box, bottomOf, leftOf, rightOf, topOf } from './box';
import { claimOpaque } from './claims';
import { type Clip, clipRecord, type Turn } from './clips';
import { biasOf, fillMapped, fillMoved, fillPlain, isOnlyMoved, isPlain, mayClaim, Sampler } from './fill';
import { hasCore, type Image, imageOf } from './image';
import { SHAPE_MARGIN } from './item';
import { findTaps, MAGNIFIED } from './magnify';
import { placeOutline, setShape } from './outlines';
import { truncate } from './relaxed';
import { addRounding, clearRoundings, roundingCount, takeInside, takeRim } from './rounding';
import { COLUMNS, ROWS, ROWS_TO_V } from './sample';
import { fillShape } from './shape';
import { addSlabs, COUNTING, clearSlabs, findSpans } from './spans';
import type { Surface } from './surface';
import { openColumns, quadsBetween, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** Paints an item into the open quads of the tile at `tileX`, `tileY`. Returns false if none were touched. */
export function paintItem(surface: Surface, slot: i32, tileX: i32, tileY: i32, blend: i32): bool {
  const area = load<Box>(surface.footprints + slot * 16);
  const left = max(leftOf(area) - tileX, 0);
  const top = max(topOf(area) - tileY, 0);
  const right = min(rightOf(area) - tileX, TILE_WIDTH);
  const bottom = min(bottomOf(area) - tileY, TILE_HEIGHT);
  if (!(openColumns(top, bottom) & quadsBetween(left, right))) return false;

  const item = surface.item(slot);
  const determinant = f64(item.a) * item.d - f64(item.b) * item.c;
  const image = imageOf(item.region) as Image;
  const isShape = item.isShape;
  if (!determinant || !(isShape || (image && !image.isClear))) return false;

  // Pairs of u and v: the position of the centre of the tile's first pixel, and its change with each pixel. They count
  // texels from an image's corner, or pixels from a shape's centre.
  const x = f64(tileX) + 0.5 - item.x;
  const y = f64(tileY) + 0.5 - item.y;
  const reach = f64x2(item.shape.halfWidth + SHAPE_MARGIN, item.shape.halfHeight + SHAPE_MARGIN);
  const size = isShape ? f64x2.add(reach, reach) : f64x2(image.width, image.height);
  const scale = f64x2.div(size, f64x2.splat(determinant));
  const perX = f64x2.mul(scale, f64x2(item.d, -item.b));
  const perY = f64x2.mul(scale, f64x2(-item.c, item.a));
  let origin = combine(perX, x, perY, y);

  clearSlabs();
  clearRoundings();
  if (isShape) {
    origin = f64x2.sub(origin, reach);
    if (isBar(item, blend) && !clipRecord<Clip>(surface, item.clip).next) {
      paintBar(item, left, top, right, bottom, origin, perX, perY);
      return true;
    }
    addSlabs(origin, perX, perY, f64x2.neg(reach), reach);
  } else {
    addOctagon(origin, perX, perY, image.least, image.most);
  }
  for (let next = clipRecord<Clip>(surface, item.clip).next; next; ) {
    const turn = clipRecord<Turn>(surface, next);
    if (!addTurnSlabs(turn, f64(tileX) + 0.5 - turn.x, f64(tileY) + 0.5 - turn.y)) return false;
    next = turn.next;
  }
  let rows = findSpans(left, top, right, bottom);
  if (!rows) return false;
  if (roundingCount) rows = takeInside(rows, left, right) || takeRim();

  for (; rows; rows = takeRim()) {
    if (isShape) {
      setShape(item, origin, perX, perY);
      fillShape(rows, left, right, blend);
    } else if (isPlain(image)) {
      fillPlain(rows, item.color, blend);
    } else if (isOnlyMoved(item, image)) {
      fillMoved(rows, item, image, x, y, blend);
    } else {
      const first = left & ~3;
      const corner = f64x2.add(origin, combine(perX, first, perY, top));
      tabulate(COLUMNS + first * 8, 16, 32, right - first, f64x2.splat(0), perX);
      tabulate(
        ROWS + top * 4,
        ROWS_TO_V,
        16,
        bottom - top,
        f64x2.add(corner, f64x2.splat(biasOf(item))),
        perY,
      );
      const magnified = !item.b && !item.c && abs(f64x2.extract_lane(perX, 0)) <= MAGNIFIED;
      if (magnified) findTaps(left, top, right, bottom, image, item.nearest);

      let claimed: u64 = 0;
      if (mayClaim(item, blend) && (image.opaque || hasCore(image))) {
        clearSlabs();
        if (!image.opaque) addOctagon(origin, perX, perY, image.coreLeast, image.coreMost);
        claimed = claimOpaque(rows);
      }
      fillMapped(rows, claimed, item, image, magnified ? Sampler.Magnified : Sampler.Mapped, blend);
    }
  }
  return true;
}

// @inline
function combine(perX: v128, x: f64, perY: v128, y: f64): v128 {
  return f64x2.add(f64x2.mul(perX, f64x2.splat(x)), f64x2.mul(perY, f64x2.splat(y)));
}

/** u + v and u − v. */
// @inline
function diagonals(pair: v128): v128 {
  const v = v128.shuffle<f64>(pair, f64x2.neg(pair), 1, 3);
  return f64x2.add(v128.shuffle<f64>(pair, pair, 0, 0), v);
}

function addOctagon(origin: v128, perX: v128, perY: v128, least: v128, most: v128): void {
  addSlabs(origin, perX, perY, f64x2.promote_low_f32x4(least), f64x2.promote_low_f32x4(most));
  addSlabs(diagonals(origin), diagonals(perX), diagonals(perY), upperPair(least), upperPair(most));
}

// @inline
function upperPair(floats: v128): v128 {
  return f64x2.promote_low_f32x4(v128.shuffle<f64>(floats, floats, 1, 1));
}

/** Returns false for a clip with no area. */
function addTurnSlabs(turn: Turn, x: f64, y: f64): bool {
  const determinant = turn.a * turn.d - turn.b * turn.c;
  const perX = f64x2(turn.d, -turn.b);
  const perY = f64x2(-turn.c, turn.a);
  const origin = combine(perX, x, perY, y);
  addSlabs(origin, perX, perY, f64x2.splat(0), f64x2.splat(determinant));
  if (turn.isRounded) {
    const outline = turn.outline;
    const half = f64x2.promote_low_f32x4(
      v128.shuffle<f32>(outline.halfWidth, outline.halfHeight, 0, 4, 0, 4),
    );
    const reach = f64x2.add(half, f64x2.splat(SHAPE_MARGIN));
    const scale = f64x2.div(reach, f64x2.splat(determinant / 2));
    placeOutline(
      outline,
      f64x2.sub(f64x2.mul(origin, scale), reach),
      f64x2.mul(perX, scale),
      f64x2.mul(perY, scale),
    );
    addRounding(outline);
  }
  return determinant !== 0;
}

/** Writes `length` values of u, in vectors `gap` apart, and of v `toV` after them. Products do not drift as sums do. */
function tabulate(at: usize, toV: usize, gap: usize, length: i32, start: v128, step: v128): void {
  const one = f64x2.splat(65536);
  const fixed = i32x4.trunc_sat_f64x2_s_zero(f64x2.mul(start, one));
  const steps = f32x4.demote_f64x2_zero(f64x2.mul(step, one));
  const startU = v128.shuffle<i32>(fixed, fixed, 0, 0, 0, 0);
  const startV = v128.shuffle<i32>(fixed, fixed, 1, 1, 1, 1);
  const stepU = v128.shuffle<f32>(steps, steps, 0, 0, 0, 0);
  const stepV = v128.shuffle<f32>(steps, steps, 1, 1, 1, 1);
  for (let done = 0; done < length; done += 4, at += gap) {
    const count = f32x4.convert_i32x4_s(v128.load(done * 4, COUNTING));
    v128.store(at, i32x4.add(startU, truncate(f32x4.mul(count, stepU))));
    v128.store(at + toV, i32x4.add(startV, truncate(f32x4.mul(count, stepV))));
  }
}
