// One loop for each way of reading an image. Each fills `SAMPLES` for the listed quads from `start` to `end`.

import { held, heldFull, scale } from './channels';
import type { Image } from './image';
import { columnOf, offsetIn, rowOf } from './quads';
import { swizzle } from './relaxed';
import { TILE_HEIGHT } from './tile';

/** Quads are sampled and then blended this many at a time, which keeps the samples in the nearest cache. */
export const BATCH = 64;
export const SAMPLES = memory.data(BATCH * 32, 64);

/** A pixel's place in the bordered image, with 16 bits of fraction, is its row's entry plus its column's. */
export const ROWS = memory.data(TILE_HEIGHT * 8 + 32, 16);
export const ROWS_TO_V = TILE_HEIGHT * 4 + 16;
/** A vector of u and one of v for each quad. */
export const COLUMNS = memory.data(32 * 32, 16);

/** The swizzle that puts the top eight bits of a position's fraction in both halves of its lane. */
export const FRACTIONS = memory.data<i8>([1, -1, 1, -1, 5, -1, 5, -1, 9, -1, 9, -1, 13, -1, 13, -1], 16);

/** The address of each lane's top left texel, at the same offsets as the samples. */
const ADDRESSES = memory.data(BATCH * 32, 64);

export function sampleWhite(start: usize, end: usize): void {
  const white = heldFull();
  for (let to: usize = 0; to < (end - start) * 16; to += 16) v128.store(to, white, SAMPLES);
}

/** For an image on whole pixels. `origin` is the address that the tile's first pixel would read. */
export function sampleAligned(start: usize, end: usize, origin: usize, pitch: i32): void {
  for (let to: usize = 0; start < end; start += 2, to += 32) {
    storeTexels(to, v128.load(origin + offsetIn(start, pitch)));
  }
}

/** For an image that is only moved, by a further `x` and `y` 256ths of a texel. Every pixel has the same weights. */
export function sampleMoved(start: usize, end: usize, origin: usize, pitch: i32, x: i32, y: i32): void {
  const across = i16x8.splat(i16(x));
  const down = i16x8.splat(i16(y));
  const ofD = scale(across, i16x8.shl(down, 7));
  const ofC = i16x8.sub(down, ofD);
  const ofB = i16x8.sub(across, ofD);
  const ofA = i16x8.sub(i16x8.sub(i16x8.splat(256), across), ofC);
  for (let to: usize = 0; start < end; start += 2, to += 32) {
    const top = origin + offsetIn(start, pitch);
    const bottom = top + pitch;
    storeFiltered(
      to,
      v128.load(top),
      v128.load(top, 4),
      v128.load(bottom),
      v128.load(bottom, 4),
      ofA,
      ofB,
      ofC,
      ofD,
    );
  }
}

/** For any transform. Two short loops beat one long one, whose chain of dependent steps stalls the processor. */
export function sampleMapped(start: usize, end: usize, image: Image, nearest: bool): void {
  const strides = i32x4.splat(((image.width + 2) << 16) | 1);
  const lastTexel = i32x4.splat((image.width + 2) * (image.height + 1 + i32(nearest)) - 2);
  const texels = i32x4.splat(i32(image.texels));
  const fractions = v128.load(FRACTIONS);
  let filled: usize = 0;
  for (; start < end; start += 2, filled += 32) {
    const row = ROWS + rowOf(start);
    const column = columnOf(start);
    const u = i32x4.add(v128.load(column, COLUMNS), v128.load32_splat(row));
    const v = i32x4.add(v128.load(column, COLUMNS + 16), v128.load32_splat(row + ROWS_TO_V));
    const cell = v128.shuffle<i16>(i32x4.shr_u(u, 16), v, 0, 9, 2, 11, 4, 13, 6, 15);
    // Lanes outside the span can point anywhere. The minimum keeps their reads inside the image.
    const index = i32x4.min_u(i32x4.dot_i16x8_s(cell, strides), lastTexel);
    v128.store(filled, i32x4.add(texels, i32x4.shl(index, 2)), ADDRESSES);
    v128.store(filled, swizzle(u, fractions), SAMPLES);
    v128.store(filled, swizzle(v, fractions), SAMPLES + 16);
  }

  const pitch = image.pitch;
  const whole = held(256 * 0x10001);
  for (let at: usize = 0; at < filled; at += 32) {
    const first = load<usize>(at, ADDRESSES);
    const second = load<usize>(at, ADDRESSES + 4);
    const third = load<usize>(at, ADDRESSES + 8);
    const fourth = load<usize>(at, ADDRESSES + 12);
    const topNear = pairs(first, second);
    const topFar = pairs(third, fourth);
    const a = v128.shuffle<f32>(topNear, topFar, 0, 2, 4, 6);
    if (nearest) {
      storeTexels(at, a);
      continue;
    }
    const bottomNear = pairs(first + pitch, second + pitch);
    const bottomFar = pairs(third + pitch, fourth + pitch);
    const b = v128.shuffle<f32>(topNear, topFar, 1, 3, 5, 7);
    const c = v128.shuffle<f32>(bottomNear, bottomFar, 0, 2, 4, 6);
    const d = v128.shuffle<f32>(bottomNear, bottomFar, 1, 3, 5, 7);

    const across = v128.load(at, SAMPLES);
    const down = v128.load(at, SAMPLES + 16);
    const ofD = scale(across, i16x8.shl(down, 7));
    const ofC = i16x8.sub(down, ofD);
    const ofB = i16x8.sub(across, ofD);
    const ofA = i16x8.sub(i16x8.sub(whole, across), ofC);
    storeFiltered(at, a, b, c, d, ofA, ofB, ofC, ofD);
  }
}

/** The texel at each of two addresses, each followed by its right neighbour. */
// @inline
function pairs(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

// @inline
function storeTexels(at: usize, texels: v128): void {
  v128.store(at, i16x8.shr_u(i16x8.shl(texels, 8), 1), SAMPLES);
  v128.store(at, i16x8.shl(greenAlpha(texels), 7), SAMPLES + 16);
}

/** Stores the sum of the top left, top right, bottom left and bottom right texels, by weights that make 256. */
// @inline
function storeFiltered(
  at: usize,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  ofA: v128,
  ofB: v128,
  ofC: v128,
  ofD: v128,
): void {
  const high = i16x8.add(
    weigh(greenAlpha(a), ofA, greenAlpha(b), ofB),
    weigh(greenAlpha(c), ofC, greenAlpha(d), ofD),
  );
  storeSums(at, i16x8.add(weigh(a, ofA, b, ofB), weigh(c, ofC, d, ofD)), high);
}

/** Weighing whole 16-bit lanes and taking out what their high bytes added is quicker than masking each. */
// @inline
export function storeSums(at: usize, ofLanes: v128, ofHighBytes: v128): void {
  v128.store(at, i16x8.shr_u(i16x8.sub(ofLanes, i16x8.shl(ofHighBytes, 8)), 1), SAMPLES);
  v128.store(at, i16x8.shr_u(ofHighBytes, 1), SAMPLES + 16);
}

// @inline
export function weigh(a: v128, ofA: v128, b: v128, ofB: v128): v128 {
  return i16x8.add(i16x8.mul(a, ofA), i16x8.mul(b, ofB));
}

// @inline
export function greenAlpha(texels: v128): v128 {
  return i16x8.shr_u(texels, 8);
}
