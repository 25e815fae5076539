import { alphaOf, FULL, full, inverse, round, scale, storeQuad } from './channels';
import { COLORS, columnOf, QUADS } from './tile';

const BACKGROUND = memory.data(32, 16);

export function setBackground(color: u32): void {
  storeQuad(BACKGROUND, color, FULL);
}

/** Puts the background behind the listed quads. */
export function addBackground(end: usize): void {
  for (let at: usize = 0; at < end; at += 2) {
    const colors = usize(load<u16>(at, QUADS)) << 5;
    const showing = inverse(alphaOf(v128.load(colors, COLORS + 16)));
    v128.store(colors, withBackground(colors, 0, showing), COLORS);
    v128.store(colors, withBackground(colors, 16, showing), COLORS + 16);
  }
}

// @inline
function withBackground(colors: usize, half: usize, showing: v128): v128 {
  const sum = i16x8.add(v128.load(colors + half, COLORS), scale(v128.load(half, BACKGROUND), showing));
  return i16x8.min_u(sum, full());
}

/** Writes the listed quads out as RGBA, on the background unless they have it, and clears them. */
export function writeQuads(end: usize, pixels: usize, pitch: i32, straight: bool, hasBackground: bool): void {
  const wanted = i32x4.splat(hasBackground ? 0 : -1);
  const toLevel = i16x8.splat(256);
  const zero = i32x4.splat(0);
  for (let at: usize = 0; at < end; at += 2) {
    const quad = usize(load<u16>(at, QUADS));
    const colors = quad << 5;
    const showing = v128.and(inverse(alphaOf(v128.load(colors, COLORS + 16))), wanted);
    const redBlue = withBackground(colors, 0, showing);
    const greenAlpha = withBackground(colors, 16, showing);
    v128.store(colors, zero, COLORS);
    v128.store(colors, zero, COLORS + 16);
    let rgba = v128.or(scale(redBlue, toLevel), i16x8.shl(scale(greenAlpha, toLevel), 8));
    if (
      straight &&
      v128.any_true(rgba) &&
      (i8x16.bitmask(i8x16.eq(rgba, i8x16.splat(-1))) & 0x8888) !== 0x8888
    ) {
      rgba = unpremultiply(redBlue, greenAlpha, i32x4.shr_u(rgba, 24));
    }
    v128.store(pixels + (quad >> 5) * pitch + columnOf(quad), rgba);
  }
}

/** Divides by the exact alpha rather than the rounded one, so that faint pixels keep their hue. */
// @inline
function unpremultiply(redBlue: v128, greenAlpha: v128, level: v128): v128 {
  const alpha = alphaOf(greenAlpha);
  const divisor = f32x4.convert_i32x4_s(i32x4.max_s(i32x4.shr_u(alpha, 16), i32x4.splat(1)));
  const gain = v128.and(f32x4.div(f32x4.splat(255), divisor), i32x4.gt_s(level, i32x4.splat(0)));
  redBlue = i16x8.min_u(redBlue, alpha);
  const red = amplify(v128.and(redBlue, i32x4.splat(0xffff)), gain);
  const green = amplify(v128.and(i16x8.min_u(greenAlpha, alpha), i32x4.splat(0xffff)), gain);
  const blue = amplify(i32x4.shr_u(redBlue, 16), gain);
  return v128.or(v128.or(red, i32x4.shl(green, 8)), v128.or(i32x4.shl(blue, 16), i32x4.shl(level, 24)));
}

// @inline
function amplify(channel: v128, gain: v128): v128 {
  return round(f32x4.mul(f32x4.convert_i32x4_s(channel), gain));
}
