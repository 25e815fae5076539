// Four RGBA pixels are worked on in two halves, their even bytes and their odd ones, each byte in 16 bits.

// @inline
export function evenOf(pixels: v128): v128 {
  return v128.and(pixels, i16x8.splat(255));
}

// @inline
export function oddOf(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

// @inline
export function pixelsOf(even: v128, odd: v128): v128 {
  return v128.or(even, i16x8.shl(odd, 8));
}

/** Each pixel's alpha, in both of its lanes. */
// @inline
export function alphaOf(odd: v128): v128 {
  return v128.shuffle<i16>(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7);
}

/** The product of two levels, where 255 is one. */
// @inline
export function times(a: v128, b: v128): v128 {
  const rounded = i16x8.add(i16x8.mul(a, b), i16x8.splat(128));
  return oddOf(i16x8.add(rounded, oddOf(rounded)));
}

/** `share` 256ths of the way from one level to another. */
// @inline
function mix(from: v128, to: v128, share: v128): v128 {
  const start = i16x8.add(i16x8.shl(from, 8), i16x8.splat(128));
  return oddOf(i16x8.add(start, i16x8.mul(i16x8.sub(to, from), share)));
}

// @inline
export function filter(a: v128, b: v128, c: v128, d: v128, across: v128, down: v128): v128 {
  return mix(mix(a, b, across), mix(c, d, across), down);
}

/** In place. It rounds `bytes` up to whole vectors. */
export function premultiply(pixels: usize, bytes: usize): void {
  for (let at = pixels; at < pixels + bytes; at += 16) {
    const straight = v128.load(at);
    const odd = oddOf(straight);
    const alpha = alphaOf(odd);
    const withOpaque = v128.or(odd, i32x4.splat(0xff0000));
    v128.store(at, pixelsOf(times(evenOf(straight), alpha), times(withOpaque, alpha)));
  }
}
