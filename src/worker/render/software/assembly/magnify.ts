// Samples an upright image that is enlarged, as most are on a dense screen. Neighbouring pixels share their texels,
// so it filters down first, while there are few, and then spreads the results across.

import { held, scale } from './channels';
import type { Image } from './image';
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
    const lefts = v128.load(taps, TAPS);
    const rights = v128.load(taps, TAPS + 16);
    const factors = v128.load(taps, TAPS + 32);
    v128.store(at, mixAcross(v128.load(at, SAMPLES), lefts, rights, factors), SAMPLES);
    v128.store(at, mixAcross(v128.load(at, SAMPLES + 16), lefts, rights, factors), SAMPLES + 16);
  }
}

// @inline
function mixAcross(texels: v128, lefts: v128, rights: v128, factors: v128): v128 {
  const left = swizzle(texels, lefts);
  return i16x8.add(left, scale(i16x8.sub(swizzle(texels, rights), left), factors));
}
