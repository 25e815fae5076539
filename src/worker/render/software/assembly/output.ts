// The ways from the tile to the surface's pixels.

import { alphaSwizzle, held, heldFull, heldHalf, round, scale, storeQuad } from './channels';
import { CLAIMED } from './claims';
import { offsetIn } from './quads';
import { swizzle } from './relaxed';
import { SAMPLES } from './sample';
import { COLORS, DAMAGED, TILE_HEIGHT, TILE_QUADS, TILE_WIDTH, TOUCHED } from './tile';

/** A quad of factors, and the same as finished pixels. */
const BACKGROUND = memory.data(32, 16);
const BACKGROUND_PIXELS = memory.data(16, 16);

/** Whether pixels need dividing by their alpha. On an opaque background, none do. */
let divides = false;
let tilePixels: usize = 0;
let tilePitch = 0;

export function setBackground(color: u32, straight: bool): void {
  storeQuad(BACKGROUND, color, 32767);
  divides = straight && color < 0xff000000;
  writeRow(1, COLORS, BACKGROUND_PIXELS, BACKGROUND);
}

/** Sets the address of the tile's first pixel, and the bytes from one row to the next. */
export function setOutput(pixels: usize, pitch: i32): void {
  tilePixels = pixels;
  tilePitch = pitch;
}

/** `from` is what the tile's first pixel would read. With a `pitch` of 0, every quad is a copy of that one. */
export function copyClaimed(rows: u64, from: usize, pitch: i32): void {
  for (; rows; rows &= rows - 1) {
    const row = i32(ctz(rows));
    copyRow(load<u32>(row * 4, CLAIMED), from + row * pitch, pitch ? -1 : 0, pixelsOfRow(row));
  }
}

/** Writes `SAMPLES` out as they are, for the listed quads from `start` to `end`. */
export function writeSamples(start: usize, end: usize): void {
  const half = heldHalf();
  const pixels = tilePixels;
  const pitch = tilePitch;
  for (let from: usize = 0; start < end; start += 2, from += 32) {
    const rgba = toPixels(v128.load(from, SAMPLES), v128.load(from, SAMPLES + 16), half);
    v128.store(pixels + offsetIn(start, pitch), rgba);
  }
}

// @inline
export function pixelsOfRow(row: i32): usize {
  return tilePixels + row * tilePitch;
}

// @inline
export function toPixels(low: v128, high: v128, half: v128): v128 {
  const highLevels = i16x8.shr_u(i16x8.add_sat_s(high, half), 7);
  return v128.or(i16x8.shr_u(i16x8.add_sat_s(low, half), 7), i16x8.shl(highLevels, 8));
}

/** With a `stepMask` of 0, every quad is a copy of the first. */
function copyRow(quads: u32, from: usize, stepMask: usize, to: usize): void {
  for (; quads; quads &= quads - 1) {
    const offset = usize(ctz(quads)) * 16;
    v128.store(to + offset, v128.load(from + (offset & stepMask)));
  }
}

/** Puts the background behind the damaged quads. */
export function addBackground(): void {
  for (let quad = 0; quad < TILE_QUADS; quad++) {
    if (!((load<u32>((quad >> 5) * 4, DAMAGED) >> quad) & 1)) continue;
    const at = COLORS + quad * 32;
    const showing = showingThrough(at, heldFull(), alphaSwizzle());
    v128.store(at, i16x8.add_sat_s(v128.load(at), scale(v128.load(BACKGROUND), showing)));
    v128.store(at, i16x8.add_sat_s(v128.load(at, 16), scale(v128.load(BACKGROUND, 16), showing)), 16);
  }
}

// @inline
function showingThrough(at: usize, full: v128, alphas: v128): v128 {
  return i16x8.sub_sat_u(full, swizzle(v128.load(at, 16), alphas));
}

const NO_BACKGROUND = memory.data(32, 16);

/** Writes out the damaged quads, on the background unless they already have it, and clears the tile. */
export function writeTile(hasBackground: bool): void {
  for (let row = 0; row < TILE_HEIGHT; row++) {
    const pixels = pixelsOfRow(row);
    const damaged = load<u32>(row * 4, DAMAGED);
    const touched = load<u32>(row * 4, TOUCHED);
    copyRow(damaged & ~touched, BACKGROUND_PIXELS, 0, pixels);
    writeRow(
      damaged & touched,
      COLORS + row * TILE_WIDTH * 8,
      pixels,
      hasBackground ? NO_BACKGROUND : BACKGROUND,
    );
  }
}

function writeRow(quads: u32, colors: usize, pixels: usize, background: usize): void {
  const backgroundLow = v128.load(background);
  const backgroundHigh = v128.load(background, 16);
  const alphas = alphaSwizzle();
  const full = heldFull();
  const half = heldHalf();
  const zero = held(0);
  const alphaBits = held(divides ? 0xff000000 : 0);
  for (; quads; quads &= quads - 1) {
    const offset = usize(ctz(quads)) * 16;
    const at = colors + offset * 2;
    const showing = showingThrough(at, full, alphas);
    const low = i16x8.add_sat_s(v128.load(at), scale(backgroundLow, showing));
    const high = i16x8.add_sat_s(v128.load(at, 16), scale(backgroundHigh, showing));
    v128.store(at, zero);
    v128.store(at, zero, 16);
    let rgba = toPixels(low, high, half);
    if (v128.any_true(v128.andnot(alphaBits, rgba))) {
      rgba = unpremultiply(low, high, i32x4.shr_u(rgba, 24));
    }
    v128.store(pixels + offset, rgba);
  }
}

/** Divides by the exact alpha rather than its rounded `level`, so that faint pixels keep their hue. */
// @inline
function unpremultiply(low: v128, high: v128, level: v128): v128 {
  const alpha = swizzle(high, alphaSwizzle());
  const divisor = f32x4.convert_i32x4_s(i32x4.shr_u(alpha, 16));
  const gain = v128.and(f32x4.div(f32x4.splat(255), divisor), i32x4.gt_s(level, i32x4.splat(0)));
  low = i16x8.min_u(low, alpha);
  const red = amplify(i32x4.shl(low, 16), gain);
  const green = amplify(i32x4.shl(i16x8.min_u(high, alpha), 16), gain);
  const blue = amplify(low, gain);
  return v128.or(v128.or(red, i32x4.shl(green, 8)), v128.or(i32x4.shl(blue, 16), i32x4.shl(level, 24)));
}

/** Multiplies the upper half of each lane. */
// @inline
function amplify(channel: v128, gain: v128): v128 {
  return round(f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(channel, 16)), gain));
}
