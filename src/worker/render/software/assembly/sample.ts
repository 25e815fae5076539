// One loop over the listed quads for each way of reading a picture. Texel positions have 16 bits of fraction.

import { blendQuad } from './blend';
import { greenAlpha, redBlue, scale } from './channels';
import type { Picture } from './picture';
import { columnOf, QUADS, rowOf, TILE_HEIGHT } from './tile';

/** A pixel's position in the bordered picture is its row's entry plus its column's. */
export const ROW_U = memory.data(TILE_HEIGHT * 4 + 16, 16);
export const ROW_V = memory.data(TILE_HEIGHT * 4 + 16, 16);
export const COLUMN_U = memory.data(32 * 16, 16);
export const COLUMN_V = memory.data(32 * 16, 16);

const ADDRESSES = memory.data(16, 16);
const WHOLE = memory.data<i16>([256, 256, 256, 256, 256, 256, 256, 256], 16);
const FRACTIONS = memory.data<i8>([1, -1, 1, -1, 5, -1, 5, -1, 9, -1, 9, -1, 13, -1, 13, -1], 16);

/** For a picture moved by whole pixels. `origin` is the address that the tile's first pixel would read. */
export function paintCopied(end: usize, blend: i32, origin: usize, pitch: i32): void {
  for (let at: usize = 0; at < end; at += 2) {
    const quad = usize(load<u16>(at, QUADS));
    blendTexels(blend, quad, v128.load(origin + (quad >> 5) * pitch + columnOf(quad)));
  }
}

/** For a picture that is only moved, so that every pixel has the same weights, given in 256ths. */
export function paintShifted(end: usize, blend: i32, origin: usize, pitch: i32, x: i32, y: i32): void {
  const both = (x * y + 128) >> 8;
  const topLeft = i16x8.splat(i16(256 - x - y + both));
  const topRight = i16x8.splat(i16(x - both));
  const bottomLeft = i16x8.splat(i16(y - both));
  const bottomRight = i16x8.splat(i16(both));
  for (let at: usize = 0; at < end; at += 2) {
    const quad = usize(load<u16>(at, QUADS));
    const top = origin + (quad >> 5) * pitch + columnOf(quad);
    const a = v128.load(top);
    const b = v128.load(top, 4);
    const c = v128.load(top + pitch);
    const d = v128.load(top + pitch, 4);
    blendFiltered(blend, quad, a, b, c, d, topLeft, topRight, bottomLeft, bottomRight);
  }
}

/** For any transform. */
export function paintMapped(end: usize, blend: i32, picture: Picture, nearest: bool): void {
  const pitch = picture.pitch;
  const strides = i32x4.splat(((picture.width + 2) << 16) | 1);
  const lastTexel = i32x4.splat((picture.width + 2) * (picture.height + 1 + i32(nearest)) - 2);
  const texels = i32x4.splat(i32(picture.texels));
  for (let at: usize = 0; at < end; at += 2) {
    const quad = usize(load<u16>(at, QUADS));
    const u = i32x4.add(v128.load(columnOf(quad), COLUMN_U), v128.load32_splat(rowOf(quad), ROW_U));
    const v = i32x4.add(v128.load(columnOf(quad), COLUMN_V), v128.load32_splat(rowOf(quad), ROW_V));
    // Lanes outside the span can point anywhere. The minimum keeps their reads inside the picture.
    const cell = v128.shuffle<i16>(i32x4.shr_u(u, 16), v, 0, 9, 2, 11, 4, 13, 6, 15);
    const index = i32x4.min_u(i32x4.dot_i16x8_s(cell, strides), lastTexel);
    v128.store(ADDRESSES, i32x4.add(texels, i32x4.shl(index, 2)));
    const first = load<usize>(ADDRESSES);
    const second = load<usize>(ADDRESSES, 4);
    const third = load<usize>(ADDRESSES, 8);
    const fourth = load<usize>(ADDRESSES, 12);

    const topNear = pairs(first, second);
    const topFar = pairs(third, fourth);
    const a = v128.shuffle<f32>(topNear, topFar, 0, 2, 4, 6);
    if (nearest) {
      blendTexels(blend, quad, a);
      continue;
    }
    const bottomNear = pairs(first + pitch, second + pitch);
    const bottomFar = pairs(third + pitch, fourth + pitch);
    const b = v128.shuffle<f32>(topNear, topFar, 1, 3, 5, 7);
    const c = v128.shuffle<f32>(bottomNear, bottomFar, 0, 2, 4, 6);
    const d = v128.shuffle<f32>(bottomNear, bottomFar, 1, 3, 5, 7);

    const x = i8x16.relaxed_swizzle(u, v128.load(FRACTIONS));
    const y = i8x16.relaxed_swizzle(v, v128.load(FRACTIONS));
    const bottomRight = scale(x, i16x8.shl(y, 7));
    const bottomLeft = i16x8.sub(y, bottomRight);
    const topLeft = i16x8.sub(i16x8.sub(v128.load(WHOLE), x), bottomLeft);
    blendFiltered(blend, quad, a, b, c, d, topLeft, i16x8.sub(x, bottomRight), bottomLeft, bottomRight);
  }
}

/** The texel at each of two addresses, each followed by its right neighbour. */
// @inline
function pairs(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

// @inline
function blendTexels(blend: i32, quad: usize, texels: v128): void {
  blendQuad(blend, quad, i16x8.shl(redBlue(texels), 7), i16x8.shl(greenAlpha(texels), 7));
}

/** Blends the sum of four sets of texels, by weights that add up to 256. */
// @inline
function blendFiltered(
  blend: i32,
  quad: usize,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  ofA: v128,
  ofB: v128,
  ofC: v128,
  ofD: v128,
): void {
  const topRedBlue = weigh(redBlue(a), ofA, redBlue(b), ofB);
  const topGreenAlpha = weigh(greenAlpha(a), ofA, greenAlpha(b), ofB);
  blendQuad(
    blend,
    quad,
    i16x8.shr_u(i16x8.add(topRedBlue, weigh(redBlue(c), ofC, redBlue(d), ofD)), 1),
    i16x8.shr_u(i16x8.add(topGreenAlpha, weigh(greenAlpha(c), ofC, greenAlpha(d), ofD)), 1),
  );
}

// @inline
function weigh(a: v128, ofA: v128, b: v128, ofB: v128): v128 {
  return i16x8.add(i16x8.mul(a, ofA), i16x8.mul(b, ofB));
}
