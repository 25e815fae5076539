// Arithmetic on 16-bit channels. A colour runs from 0 to FULL, a factor from 0 to 32767.

/** Level 255, with seven bits of fraction so that deep stacks of layers gather no visible error. */
export const FULL: i16 = 255 * 128;

// V8 rebuilds a vector literal from scalars wherever it is used. A load is cheaper.
const FULLS = memory.data<i16>([FULL, FULL, FULL, FULL, FULL, FULL, FULL, FULL], 16);
const LOW_BYTES = memory.data<i16>([255, 255, 255, 255, 255, 255, 255, 255], 16);
const HIGH_HALVES = memory.data<u8>([2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15], 16);

// @inline
export function full(): v128 {
  return v128.load(FULLS);
}

/** Red and blue of four RGBA pixels, from 0 to 255. */
// @inline
export function redBlue(pixels: v128): v128 {
  return v128.and(pixels, v128.load(LOW_BYTES));
}

// @inline
export function greenAlpha(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

/** Each pixel's alpha, in both of its lanes. */
// @inline
export function alphaOf(greenAlpha: v128): v128 {
  return i8x16.relaxed_swizzle(greenAlpha, v128.load(HIGH_HALVES));
}

// @inline
export function scale(color: v128, factor: v128): v128 {
  return i16x8.relaxed_q15mulr_s(color, factor);
}

// @inline
export function toFactor(color: v128): v128 {
  return i16x8.add(color, i16x8.shr_u(color, 8));
}

/** The factor 1 − `color`. */
// @inline
export function inverse(color: v128): v128 {
  return toFactor(i16x8.sub_sat_u(full(), color));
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

/** The nearest integers to floats within ±2²², quicker than by the saturating conversion. */
// @inline
export function round(floats: v128): v128 {
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(floats, magic), magic);
}
