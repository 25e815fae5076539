import { alphaOf, evenOf, filter, oddOf, pixelsOf, times } from './texels';

// As `Blend` in the draw list.
const NORMAL = 0;
const ADD = 1;
const SCREEN = 3;

/** Premultiplied, with a vector to spare at the end. */
let target: usize = 0;
export let columns = 0;
export let rows = 0;

/** Premultiplied, with a row and a texel to spare at the end, which are read but have no weight. */
let texels: usize = 0;
export let imageWidth = 0;
export let imageHeight = 0;
let nearest = false;
let blend = NORMAL;
let tintEven = i32x4(0, 0, 0, 0);
let tintOdd = i32x4(0, 0, 0, 0);

/** Clears the pixels, which the triangles are then drawn on. */
export function setTarget(pixels: usize, width: i32, height: i32): void {
  target = pixels;
  columns = width;
  rows = height;
  memory.fill(pixels, 0, width * height * 4);
}

/** `color` is 0xAARRGGBB, and `state` has an item's blend and sampling. */
export function setBrush(image: usize, width: i32, height: i32, color: u32, state: i32): void {
  texels = image;
  imageWidth = width;
  imageHeight = height;
  blend = state & 3;
  nearest = (state & 4) !== 0;
  const alpha = i16x8.splat(i16(color >> 24));
  tintEven = times(i32x4.splat(rotl<u32>(color, 16) & 0xff00ff), alpha);
  tintOdd = times(i32x4.splat(((color >> 8) & 255) | 0xff0000), alpha);
}

/** Draws pixels `left` to `right` of a row. The first shows texel `u`, `v`, and each is a step farther. */
// @inline
export function fillSpan(row: i32, left: i32, right: i32, u: f32, v: f32, stepU: f32, stepV: f32): void {
  const lastU = f32x4.splat(f32(imageWidth - 1));
  const lastV = f32x4.splat(f32(imageHeight - 1));
  const count = f32x4.splat(f32(right - left));
  const pitch = imageWidth * 4;
  let lanes = f32x4(0, 1, 2, 3);
  let to = target + (row * columns + left) * 4;
  for (let x = left; x < right; x += 4, to += 16, lanes = f32x4.add(lanes, f32x4.splat(4))) {
    const fixedU = toFixed(f32x4.add(f32x4.splat(u), f32x4.mul(lanes, f32x4.splat(stepU))), lastU);
    const fixedV = toFixed(f32x4.add(f32x4.splat(v), f32x4.mul(lanes, f32x4.splat(stepV))), lastV);
    const rowStarts = i32x4.add(
      i32x4.mul(i32x4.shr_u(fixedV, 8), i32x4.splat(pitch)),
      i32x4.splat(i32(texels)),
    );
    const from = i32x4.add(rowStarts, i32x4.shl(i32x4.shr_u(fixedU, 8), 2));
    const first = usize(i32x4.extract_lane(from, 0));
    const second = usize(i32x4.extract_lane(from, 1));
    const third = usize(i32x4.extract_lane(from, 2));
    const fourth = usize(i32x4.extract_lane(from, 3));
    const upperFront = pairs(first, second);
    const upperBack = pairs(third, fourth);
    const lowerFront = pairs(first + pitch, second + pitch);
    const lowerBack = pairs(third + pitch, fourth + pitch);
    const a = v128.shuffle<i32>(upperFront, upperBack, 0, 2, 4, 6);
    const b = v128.shuffle<i32>(upperFront, upperBack, 1, 3, 5, 7);
    const c = v128.shuffle<i32>(lowerFront, lowerBack, 0, 2, 4, 6);
    const d = v128.shuffle<i32>(lowerFront, lowerBack, 1, 3, 5, 7);
    const across = fractionOf(fixedU);
    const down = fractionOf(fixedV);
    // No blend changes a pixel under a transparent one, so the lanes past the span are made that.
    const inside = f32x4.lt(lanes, count);
    const even = times(
      filter(evenOf(a), evenOf(b), evenOf(c), evenOf(d), across, down),
      v128.and(tintEven, inside),
    );
    const odd = times(
      filter(oddOf(a), oddOf(b), oddOf(c), oddOf(d), across, down),
      v128.and(tintOdd, inside),
    );
    const under = v128.load(to);
    v128.store(to, v128.any_true(under) ? blended(even, odd, under) : pixelsOf(even, odd));
  }
}

/** From texels to 256ths past the first texel's centre, within the image. A NaN gives way to its edge. */
// @inline
function toFixed(place: v128, last: v128): v128 {
  const start = nearest
    ? f32x4.floor(f32x4.add(place, f32x4.splat(0.001)))
    : f32x4.sub(place, f32x4.splat(0.5));
  const clamped = f32x4.pmin(last, f32x4.pmax(f32x4.splat(0), start));
  // From 2¹⁵ to 2¹⁶ a float counts 256ths, so adding that rounds, and leaves the answer in the low bits.
  return v128.and(f32x4.add(clamped, f32x4.splat(32768)), i32x4.splat(0x7fffff));
}

// @inline
function fractionOf(fixed: v128): v128 {
  return evenOf(v128.shuffle<i16>(fixed, fixed, 0, 0, 2, 2, 4, 4, 6, 6));
}

/** Two texels from each address. */
// @inline
function pairs(first: usize, second: usize): v128 {
  return v128.load_lane<u64>(second, v128.load64_zero(first), 1);
}

// @inline
function blended(even: v128, odd: v128, under: v128): v128 {
  if (blend === ADD) return i8x16.add_sat_u(pixelsOf(even, odd), under);
  const alpha = alphaOf(odd);
  const underAlpha = alphaOf(oddOf(under));
  return pixelsOf(
    blendedHalf(even, alpha, evenOf(under), underAlpha),
    blendedHalf(odd, alpha, oddOf(under), underAlpha),
  );
}

// @inline
function blendedHalf(over: v128, alpha: v128, under: v128, underAlpha: v128): v128 {
  const full = i16x8.splat(255);
  const kept = times(under, i16x8.sub(full, blend === SCREEN ? over : alpha));
  const added =
    blend === NORMAL || blend === SCREEN ? over : times(over, i16x8.add(under, i16x8.sub(full, underAlpha)));
  return i16x8.min_u(i16x8.add(added, kept), full);
}
