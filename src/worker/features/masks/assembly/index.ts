/** Multiplies premultiplied RGBA pixels by the alpha of as many others, or by one less that. */
export function applyMatte(contents: usize, matte: usize, to: usize, bytes: usize, invert: bool): void {
  const flip = i32x4.splat(invert ? -1 : 0);
  const half = i16x8.splat(128);
  for (let at: usize = 0; at < bytes; at += 16) {
    const pixels = v128.load(contents + at);
    const levels = v128.xor(v128.load(matte + at), flip);
    const alphas = i8x16.shuffle(levels, levels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
    const low = divideBy255(i16x8.add(i16x8.extmul_low_i8x16_u(pixels, alphas), half));
    const high = divideBy255(i16x8.add(i16x8.extmul_high_i8x16_u(pixels, alphas), half));
    v128.store(to + at, i8x16.narrow_i16x8_u(low, high));
  }
}

// @inline
function divideBy255(products: v128): v128 {
  return i16x8.shr_u(i16x8.add(products, i16x8.shr_u(products, 8)), 8);
}
