// Each loop blends `SAMPLES` into the listed quads from `start` to `end`.

import { alphaSwizzle, FULL, held, heldFull, inverse, scale, storeQuad, toFactor } from './channels';
import { MULTIPLY, NORMAL, SCREEN } from './item';
import { lanesOf, offsetOf } from './quads';
import { swizzle } from './relaxed';
import { SAMPLES } from './sample';
import { COLORS, OPEN, TILE_QUADS } from './tile';

/** Not one of the list's blends: normal blending for an item behind all that is painted so far. */
export const UNDER = -1;

/** Whatever lies behind this much alpha cannot change a channel by half a level. */
export const OPAQUE = i32(FULL) - 64;

/** The item's tint and alpha, as a quad of factors. */
const TINT = memory.data(32, 16);
let tint: u32 = 0;

// @inline
export function setTint(color: u32): void {
  if (color !== tint) storeQuad(TINT, color, 32767);
  tint = color;
}

export function blendSamples(start: usize, end: usize, blend: i32): void {
  if (blend === UNDER) blendUnder(start, end);
  else blendOver(start, end, blend);
}

function blendUnder(start: usize, end: usize): void {
  const tintLow = v128.load(TINT);
  const tintHigh = v128.load(TINT, 16);
  const alphas = alphaSwizzle();
  const full = heldFull();
  const opaque = held(OPAQUE << 16);
  for (let from: usize = 0; start < end; start += 2, from += 32) {
    const at = offsetOf(start);
    const oldHigh = v128.load(at, COLORS + 16);
    const showing = v128.and(inverse(swizzle(oldHigh, alphas), full), lanesOf(start));
    const low = i16x8.add(v128.load(at, COLORS), scale(scale(v128.load(from, SAMPLES), tintLow), showing));
    const high = i16x8.add(oldHigh, scale(scale(v128.load(from, SAMPLES + 16), tintHigh), showing));
    v128.store(at, low, COLORS);
    v128.store(at, high, COLORS + 16);
    store<u8>(at >> 5, i32x4.bitmask(i32x4.sub(high, opaque)) - 1, CLOSING);
  }
}

/** For each quad that `blendUnder` has been through, a byte that is negative if the quad is now opaque. */
const CLOSING = memory.data(TILE_QUADS, 16);

/** Closes those of the quads in `masks` that `blendUnder` has just made opaque. */
export function closeOpaque(masks: usize, rows: u64): void {
  for (; rows; rows &= rows - 1) {
    const row = usize(ctz(rows)) * 4;
    const opaque =
      i8x16.bitmask(v128.load(row * 8, CLOSING)) | (i8x16.bitmask(v128.load(row * 8, CLOSING + 16)) << 16);
    store<u32>(row, load<u32>(row, OPEN) ^ (opaque & load<u32>(masks + row)), OPEN);
  }
}

function blendOver(start: usize, end: usize, blend: i32): void {
  const tintLow = v128.load(TINT);
  const tintHigh = v128.load(TINT, 16);
  const alphas = alphaSwizzle();
  const full = heldFull();
  for (let from: usize = 0; start < end; start += 2, from += 32) {
    const at = offsetOf(start);
    const lanes = lanesOf(start);
    let low = v128.and(scale(v128.load(from, SAMPLES), tintLow), lanes);
    let high = v128.and(scale(v128.load(from, SAMPLES + 16), tintHigh), lanes);
    let oldLow = v128.load(at, COLORS);
    let oldHigh = v128.load(at, COLORS + 16);
    if (blend === NORMAL) {
      const showing = inverse(swizzle(high, alphas), full);
      oldLow = scale(oldLow, showing);
      oldHigh = scale(oldHigh, showing);
    } else if (blend === SCREEN) {
      oldLow = scale(oldLow, inverse(low, full));
      oldHigh = scale(oldHigh, inverse(high, full));
    } else if (blend === MULTIPLY) {
      const showing = inverse(swizzle(high, alphas), full);
      const bare = inverse(swizzle(oldHigh, alphas), full);
      oldLow = scale(oldLow, i16x8.add_sat_s(showing, toFactor(low)));
      oldHigh = scale(oldHigh, i16x8.add_sat_s(showing, toFactor(high)));
      low = scale(low, bare);
      high = scale(high, bare);
    }
    v128.store(at, i16x8.min_u(i16x8.add(low, oldLow), full), COLORS);
    v128.store(at, i16x8.min_u(i16x8.add(high, oldHigh), full), COLORS + 16);
  }
}
