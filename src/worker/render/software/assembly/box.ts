/** Left, top, right and bottom in whole pixels, 16 bits each from the lowest. Every empty box is 0. */
export type Box = u64;

// @inline
export function box(left: u64, top: u64, right: u64, bottom: u64): Box {
  return left | (top << 16) | (right << 32) | (bottom << 48);
}

// @inline
export function leftOf(box: Box): i32 {
  return i32(box) & 0xffff;
}

// @inline
export function topOf(box: Box): i32 {
  return i32(box) >>> 16;
}

// @inline
export function rightOf(box: Box): i32 {
  return i32(box >> 32) & 0xffff;
}

// @inline
export function bottomOf(box: Box): i32 {
  return i32(box >> 48);
}
