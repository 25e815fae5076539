import { evenBytes, joinBytes, oddBytes } from './lanes';

const ROW_BYTES = 20;

/** Puts straight colours through `count` matrices of 20 floats, clamping after each. Clear pixels stay clear. */
export function recolor(
  from: usize,
  fromPitch: i32,
  to: usize,
  toPitch: i32,
  width: i32,
  height: i32,
  matrices: usize,
  count: i32,
): void {
  const full = f32x4.splat(255);
  for (let y = 0; y < height; y++, from += fromPitch, to += toPitch) {
    for (let x = 0; x < width * 4; x += 16) {
      const pixels = v128.load(from + x);
      if (!v128.any_true(pixels)) {
        v128.store(to + x, pixels);
        continue;
      }
      const opacity = channel(pixels, 24);
      const gain = f32x4.div(f32x4.splat(1), f32x4.pmax(opacity, f32x4.splat(1)));
      let red = f32x4.mul(channel(pixels, 0), gain);
      let green = f32x4.mul(channel(pixels, 8), gain);
      let blue = f32x4.mul(channel(pixels, 16), gain);
      let alpha = f32x4.mul(opacity, f32x4.splat(1.0 / 255));
      for (let index = 0, at = matrices; index < count; index++, at += 4 * ROW_BYTES) {
        const nextRed = applyRow(at, red, green, blue, alpha);
        const nextGreen = applyRow(at + ROW_BYTES, red, green, blue, alpha);
        const nextBlue = applyRow(at + 2 * ROW_BYTES, red, green, blue, alpha);
        alpha = applyRow(at + 3 * ROW_BYTES, red, green, blue, alpha);
        red = nextRed;
        green = nextGreen;
        blue = nextBlue;
      }
      alpha = v128.and(f32x4.mul(alpha, full), f32x4.gt(opacity, f32x4.splat(0)));
      const low = v128.or(level(f32x4.mul(red, alpha), 0), level(f32x4.mul(green, alpha), 8));
      v128.store(to + x, v128.or(low, v128.or(level(f32x4.mul(blue, alpha), 16), level(alpha, 24))));
    }
  }
}

// @inline
function channel(pixels: v128, shift: i32): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(pixels, shift), i32x4.splat(255)));
}

/** Adding 2²³ leaves the rounded number in a float's lowest bits, sooner than a conversion does. */
// @inline
function level(value: v128, shift: i32): v128 {
  return i32x4.shl(v128.and(f32x4.add(value, f32x4.splat(8388608)), i32x4.splat(255)), shift);
}

// @inline
function applyRow(row: usize, red: v128, green: v128, blue: v128, alpha: v128): v128 {
  const first = f32x4.add(
    f32x4.mul(red, v128.load32_splat(row)),
    f32x4.mul(green, v128.load32_splat(row, 4)),
  );
  const second = f32x4.add(
    f32x4.mul(blue, v128.load32_splat(row, 8)),
    f32x4.mul(alpha, v128.load32_splat(row, 12)),
  );
  const sum = f32x4.add(f32x4.add(first, second), v128.load32_splat(row, 16));
  return f32x4.pmin(f32x4.pmax(sum, f32x4.splat(0)), f32x4.splat(1));
}

/** Puts `front` over a colour that takes the alpha of `from`. */
export function underlay(
  from: usize,
  fromPitch: i32,
  to: usize,
  toPitch: i32,
  width: i32,
  height: i32,
  front: usize,
  frontPitch: i32,
  color: i32,
): void {
  const colorEven = evenBytes(i32x4.splat(color));
  const colorOdd = oddBytes(i32x4.splat(color));
  for (let y = 0; y < height; y++, from += fromPitch, to += toPitch, front += frontPitch) {
    for (let x = 0; x < width * 4; x += 16) {
      const over = v128.load(front + x);
      const product = i16x8.mul(i32x4.shr_u(v128.load(from + x), 24), i32x4.shr_u(v128.not(over), 24));
      // From 255² parts to 256, in both lanes of each pixel.
      const share = i32x4.shr_u(i32x4.add(i32x4.mul(product, i32x4.splat(258)), i32x4.splat(32768)), 16);
      const shares = v128.or(share, i32x4.shl(share, 16));
      const under = joinBytes(i16x8.mul(colorEven, shares), i16x8.mul(colorOdd, shares));
      v128.store(to + x, i8x16.add_sat_u(over, under));
    }
  }
}
