// Samples an upright image that is enlarged, as most are on a dense screen. Neighbouring pixels share their texels,
// so it filters down first, while there are few, and then spreads the results across.

import { held, heldHalf, scale } from './channels';
import { CLAIMED } from './claims';
import type { Image } from './image';
import { pixelsOfRow, toPixels } from './output';
import { columnOf, rowOf } from './quads';
import { swizzle } from './relaxed';
import { COLUMNS, FRACTIONS, greenAlpha, ROWS, ROWS_TO_V, SAMPLES, storeSums, weigh } from './sample';
import { TILE_HEIGHT } from './tile';

/** With this many texels to a pixel or fewer, all that a quad reads of a row is in one vector. */
export const MAGNIFIED = 0.66667;

/** For each quad: swizzles for its pixels' left and right texels, the right ones' factors, and the first's offset. */
const TAPS = memory.data(32 * 64, 64);

/** For each row: the address of its upper row of texels, and the weight of the lower in both halves of a word. */
const ROW_TEXELS = memory.data(TILE_HEIGHT * 4 + 16, 16);
const ROW_WEIGHTS = memory.data(TILE_HEIGHT * 4 + 16, 16);

/** Works out those tables from `ROWS` and `COLUMNS`, for this part of the tile. */
export function findTaps(left: i32, top: i32, right: i32, bottom: i32, image: Image, nearest: bool): void {
  const fractions = nearest ? i32x4.splat(-1) : v128.load(FRACTIONS);
  for (let at = top * 4; at < bottom * 4; at += 16) {
    const v = v128.load(at, ROWS + ROWS_TO_V);
    const row = i32x4.min_u(i32x4.shr_u(v, 16), i32x4.splat(image.height));
    v128.store(
      at,
      i32x4.add(i32x4.splat(i32(image.texels)), i32x4.mul(row, i32x4.splat(image.pitch))),
      ROW_TEXELS,
    );
    v128.store(at, swizzle(v, fractions), ROW_WEIGHTS);
  }
  const rowU = v128.load32_splat(top * 4, ROWS);
  for (let quad = left >> 2; quad * 4 < right; quad++) {
    const u = i32x4.add(v128.load(quad * 32, COLUMNS), rowU);
    const texel = i32x4.shr_s(u, 16);
    // Lanes outside the span can point anywhere. These limits keep their reads inside the image.
    const first = min(
      max(min(i32x4.extract_lane(texel, 0), i32x4.extract_lane(texel, 3)), 0),
      image.width + 1,
    );
    const lane = i32x4.min_u(i32x4.sub(texel, i32x4.splat(first)), held(3));
    const bytes = i32x4.add(i32x4.mul(lane, held(0x04040404)), held(0x03020100));
    v128.store(quad * 64, bytes, TAPS);
    v128.store(quad * 64, i32x4.add(bytes, held(0x04040404)), TAPS + 16);
    v128.store(quad * 64, i16x8.shl(swizzle(u, fractions), 7), TAPS + 32);
    store<i32>(quad * 64, first * 4, TAPS + 48);
  }
}

/** Fills `SAMPLES` for the listed quads from `start` to `end`. */
export function sampleMagnified(start: usize, end: usize, pitch: i32): void {
  const whole = held(256 * 0x10001);
  for (let place = start, at: usize = 0; place < end; place += 2, at += 32) {
    const row = rowOf(place);
    const top = load<usize>(row, ROW_TEXELS) + load<usize>(columnOf(place) * 2, TAPS + 48);
    const upper = v128.load(top);
    const lower = v128.load(top + pitch);
    const ofLower = v128.load32_splat(row, ROW_WEIGHTS);
    const ofUpper = i16x8.sub(whole, ofLower);
    const high = weigh(greenAlpha(upper), ofUpper, greenAlpha(lower), ofLower);
    storeSums(at, weigh(upper, ofUpper, lower, ofLower), high);
  }
  for (let at: usize = 0; start < end; start += 2, at += 32) {
    const taps = columnOf(start) * 2;
    const low = mixAcross(v128.load(at, SAMPLES), taps);
    const high = mixAcross(v128.load(at, SAMPLES + 16), taps);
    v128.store(at, low, SAMPLES);
    v128.store(at, high, SAMPLES + 16);
  }
}

/** Writes the claimed quads to the surface. They lie in long runs, which repay a loop for each row. */
export function writeMagnified(rows: u64, pitch: i32): void {
  const whole = held(256 * 0x10001);
  const half = heldHalf();
  for (; rows; rows &= rows - 1) {
    const row = i32(ctz(rows)) * 4;
    const upperRow = load<usize>(row, ROW_TEXELS);
    const ofLower = v128.load32_splat(row, ROW_WEIGHTS);
    const ofUpper = i16x8.sub(whole, ofLower);
    const pixels = pixelsOfRow(row >> 2);
    for (let quads = load<u32>(row, CLAIMED); quads; quads &= quads - 1) {
      const taps = usize(ctz(quads)) * 64;
      const top = upperRow + load<usize>(taps, TAPS + 48);
      const upper = v128.load(top);
      const lower = v128.load(top + pitch);
      const high = weigh(greenAlpha(upper), ofUpper, greenAlpha(lower), ofLower);
      const low = i16x8.sub(weigh(upper, ofUpper, lower, ofLower), i16x8.shl(high, 8));
      const rgba = toPixels(
        mixAcross(i16x8.shr_u(low, 1), taps),
        mixAcross(i16x8.shr_u(high, 1), taps),
        half,
      );
      v128.store(pixels + (taps >> 2), rgba);
    }
  }
}

// @inline
function mixAcross(texels: v128, taps: usize): v128 {
  const left = swizzle(texels, v128.load(taps, TAPS));
  const right = swizzle(texels, v128.load(taps, TAPS + 16));
  return i16x8.add(left, scale(i16x8.sub(right, left), v128.load(taps, TAPS + 32)));
}
