import { alphaOf, FULL, full, inverse, scale, storeQuad, toFactor } from './channels';
import { MULTIPLY, NORMAL, SCREEN } from './item';
import { coveredLanes } from './spans';
import { COLORS, OPEN, rowOf } from './tile';

/** Not one of the list's blends: normal blending for an item behind all that is painted so far. */
export const UNDER = -1;

/** Whatever lies behind this much alpha cannot change a channel by half a level. */
const OPAQUE: i32 = (i32(FULL) - 64) << 16;
const OPAQUES = memory.data<i32>([OPAQUE, OPAQUE, OPAQUE, OPAQUE], 16);

/** The item's tint and alpha, as a quad of factors. */
const TINT = memory.data(32, 16);
let tint: u32 = 0;

// @inline
export function setTint(color: u32): void {
  if (color !== tint) storeQuad(TINT, color, 32767);
  tint = color;
}

/** Blends four samples into a quad of the tile. */
// @inline
export function blendQuad(blend: i32, quad: usize, redBlue: v128, greenAlpha: v128): void {
  const at = quad << 5;
  const oldRedBlue = v128.load(at, COLORS);
  const oldGreenAlpha = v128.load(at, COLORS + 16);
  const oldAlpha = alphaOf(oldGreenAlpha);
  const lanes = coveredLanes(quad);
  if (blend === UNDER) {
    const showing = v128.and(inverse(oldAlpha), lanes);
    redBlue = i16x8.add(oldRedBlue, scale(redBlue, scale(showing, v128.load(TINT))));
    greenAlpha = i16x8.add(oldGreenAlpha, scale(greenAlpha, scale(showing, v128.load(TINT, 16))));
    const closed = i32(!i32x4.bitmask(i32x4.sub(greenAlpha, v128.load(OPAQUES))));
    store<u32>(rowOf(quad), load<u32>(rowOf(quad), OPEN) ^ (closed << i32(quad)), OPEN);
  } else {
    redBlue = v128.and(scale(redBlue, v128.load(TINT)), lanes);
    greenAlpha = v128.and(scale(greenAlpha, v128.load(TINT, 16)), lanes);
    const alpha = alphaOf(greenAlpha);
    redBlue = over(blend, redBlue, alpha, oldRedBlue, oldAlpha);
    greenAlpha = over(blend, greenAlpha, alpha, oldGreenAlpha, oldAlpha);
  }
  v128.store(at, redBlue, COLORS);
  v128.store(at, greenAlpha, COLORS + 16);
}

// @inline
function over(blend: i32, color: v128, alpha: v128, old: v128, oldAlpha: v128): v128 {
  if (blend === NORMAL) {
    old = scale(old, inverse(alpha));
  } else if (blend === SCREEN) {
    old = scale(old, inverse(color));
  } else if (blend === MULTIPLY) {
    old = scale(old, i16x8.add_sat_s(inverse(alpha), toFactor(color)));
    color = scale(color, inverse(oldAlpha));
  }
  return i16x8.min_u(i16x8.add(color, old), full());
}
