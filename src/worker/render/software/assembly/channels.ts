// Arithmetic on 16-bit channels. A colour runs from 0 to FULL, a factor from 0 to 32767. Four pixels take two
// vectors: `low` has the low bytes of their 16-bit halves, red and blue, and `high` has green and alpha.

import { multiplyQ15, truncate } from './relaxed';

/** Level 255, with seven bits of fraction so that deep stacks of layers gather no visible error. */
export const FULL: i16 = 255 * 128;

const HIGH_HALVES = memory.data<u8>([2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15], 16);

/**
 * A constant in every 32-bit lane, for a loop to keep in a register. V8 would rebuild a literal from scalars at
 * each use, so this disguises it with the zero at address 0.
 */
// @inline
export function held(word: i32): v128 {
  return i32x4.splat(word + load<i32>(0));
}

// @inline
export function heldFull(): v128 {
  return held(i32(FULL) * 0x10001);
}

/** Half a level. */
// @inline
export function heldHalf(): v128 {
  return held(64 * 0x10001);
}

/** The swizzle that copies each pixel's alpha from its green and alpha to both of its lanes. */
// @inline
export function alphaSwizzle(): v128 {
  return v128.load(HIGH_HALVES);
}

// @inline
export function scale(color: v128, factor: v128): v128 {
  return multiplyQ15(color, factor);
}

// @inline
export function toFactor(color: v128): v128 {
  return i16x8.add(color, i16x8.shr_u(color, 8));
}

/** The factor 1 − `color`. */
// @inline
export function inverse(color: v128, full: v128): v128 {
  return toFactor(i16x8.sub_sat_u(full, color));
}

/** Stores 0xAARRGGBB as a premultiplied quad, in which `one` stands for 1. */
export function storeQuad(at: usize, color: u32, one: f32): void {
  const alpha = (f32(color >> 24) * one) / (255 * 255);
  const levels = i32x4(color >> 16, color, color >> 8, 255);
  const floats = f32x4.convert_i32x4_s(v128.and(levels, i32x4.splat(255)));
  const words = round(f32x4.mul(floats, f32x4.splat(alpha)));
  const channels = i16x8.narrow_i32x4_s(words, words);
  v128.store(at, v128.shuffle<i32>(channels, channels, 0, 0, 0, 0));
  v128.store(at, v128.shuffle<i32>(channels, channels, 1, 1, 1, 1), 16);
}

// @inline
export function round(floats: v128): v128 {
  return truncate(f32x4.nearest(floats));
}
