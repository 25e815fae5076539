import { evenBytes, joinBytes, oddBytes } from './lanes';

/** Copies the rectangle at `left`, `top` of a picture of `columns` by `rows`, outside which all is clear. */
export function crop(
  from: usize,
  fromPitch: i32,
  to: usize,
  toPitch: i32,
  width: i32,
  height: i32,
  left: i32,
  top: i32,
  columns: i32,
  rows: i32,
): void {
  const start = max(0, -left);
  const end = min(width, columns - left);
  memory.fill(to, 0, toPitch * height);
  if (start >= end) return;
  for (let y = max(0, -top); y < min(height, rows - top); y++)
    memory.copy(
      to + y * toPitch + start * 4,
      from + (y + top) * fromPitch + (start + left) * 4,
      (end - start) * 4,
    );
}

/** Each pixel is the mean of four. */
export function halve(from: usize, fromPitch: i32, to: usize, toPitch: i32, width: i32, height: i32): void {
  for (let y = 0; y < height; y++, from += 2 * fromPitch, to += toPitch) {
    for (let x = 0; x < width * 4; x += 16) {
      const upper = from + 2 * x;
      const lower = upper + fromPitch;
      const a = v128.load(upper);
      const b = v128.load(upper, 16);
      const c = v128.load(lower);
      const d = v128.load(lower, 16);
      const even = meanOfPairs(i16x8.add(evenBytes(a), evenBytes(c)), i16x8.add(evenBytes(b), evenBytes(d)));
      const odd = meanOfPairs(i16x8.add(oddBytes(a), oddBytes(c)), i16x8.add(oddBytes(b), oddBytes(d)));
      v128.store(to + x, joinBytes(even, odd));
    }
  }
}

/** From eight sums of two pixels, four means in 256ths. */
// @inline
function meanOfPairs(left: v128, right: v128): v128 {
  const firsts = v128.shuffle<i32>(left, right, 0, 2, 4, 6);
  const seconds = v128.shuffle<i32>(left, right, 1, 3, 5, 7);
  return i16x8.shl(i16x8.add(firsts, seconds), 6);
}

/** Bilinear. The first sample's place and the steps are in 65,536ths of a pixel. */
export function resample(
  from: usize,
  fromPitch: i32,
  to: usize,
  toPitch: i32,
  width: i32,
  height: i32,
  startX: i32,
  startY: i32,
  stepX: i32,
  stepY: i32,
): void {
  const half = i16x8.splat(128);
  const signs = i16x8(-1, -1, -1, -1, 1, 1, 1, 1);
  const leftOnly = i16x8(256, 256, 256, 256, 0, 0, 0, 0);
  for (let y = 0, v = startY; y < height; y++, v += stepY, to += toPitch) {
    const row = from + (v >> 16) * fromPitch;
    const down = i16x8.splat(i16((v >> 8) & 255));
    for (let x = 0, u = startX; x < width; x++, u += stepX) {
      const at = row + (u >> 16) * 4;
      const across = i16x8.add(leftOnly, i16x8.mul(signs, i16x8.splat(i16((u >> 8) & 255))));
      const lowerWeights = i16x8.shr_u(i16x8.add(i16x8.mul(across, down), half), 8);
      const upper = i16x8.mul(v128.load8x8_u(at), i16x8.sub(across, lowerWeights));
      const both = i16x8.add(upper, i16x8.mul(v128.load8x8_u(at + fromPitch), lowerWeights));
      const sum = i16x8.add(both, v128.shuffle<i64>(both, both, 1, 0));
      const levels = i16x8.shr_u(i16x8.add(sum, half), 8);
      v128.store32_lane(to + x * 4, i8x16.narrow_i16x8_u(levels, levels), 0);
    }
  }
}
