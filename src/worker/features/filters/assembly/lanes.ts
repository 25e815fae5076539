// Pixels are premultiplied RGBA, and a pitch is the bytes from one row to the next. A pass may read and write up to
// seven pixels past the end of a row. Four pixels make two vectors of 16-bit lanes: red and blue, green and alpha.

// @inline
export function evenBytes(pixels: v128): v128 {
  return v128.and(pixels, i16x8.splat(255));
}

// @inline
export function oddBytes(pixels: v128): v128 {
  return i16x8.shr_u(pixels, 8);
}

/** Puts the two halves together again, from 256ths of a level. */
// @inline
export function joinBytes(even: v128, odd: v128): v128 {
  const half = i16x8.splat(128);
  return v128.or(i16x8.shr_u(i16x8.add(even, half), 8), v128.andnot(i16x8.add(odd, half), i16x8.splat(255)));
}
