// Quads that an item fills with opaque pixels, and that nothing lies in front of, need no blending. They are claimed:
// written straight to the surface, and taken out of all further work.

import { held } from './channels';
import { truncate } from './relaxed';
import { COUNTING, quadsBelow, SPAN_ENDS, SPAN_QUADS, SPAN_STARTS, slabsEnter, slabsLeave } from './spans';
import { DAMAGED, OPEN, rowsWith, TILE_HEIGHT, TOUCHED } from './tile';

/** For each row, the quads that were claimed last. */
export const CLAIMED = memory.data(TILE_HEIGHT * 4 + 16, 16);

/**
 * Claims the quads of the spans that lie wholly in `runs`, or with none in the slabs. Returns a bit for each row with
 * any. `runs` are an image's opaque runs from the tile's first row on, which start `x` pixels to the left of the tile.
 * With a `spread` of 1, each pixel also reads the texels to its right and below.
 */
export function claimOpaque(rows: u64, runs: usize = 0, x: i32 = 0, spread: i32 = 0): u64 {
  const lowHalf = held(0xffff);
  let claimed: u64 = 0;
  for (let row = i32(ctz(rows)); rows >> row; row += 4) {
    const at = row * 4;
    const y = f32x4.convert_i32x4_s(v128.load(at, COUNTING));
    let start = v128.load(at, SPAN_STARTS);
    let end = v128.load(at, SPAN_ENDS);
    if (runs) {
      const upper = v128.load(runs + at);
      const lower = v128.load(runs + at + spread * 4);
      const runStart = v128.and(i16x8.max_u(upper, lower), lowHalf);
      const runEnd = i32x4.shr_u(i16x8.min_u(upper, lower), 16);
      start = i32x4.max_s(start, i32x4.sub(runStart, i32x4.splat(x)));
      end = i32x4.min_s(end, i32x4.sub(runEnd, i32x4.splat(x + spread)));
    } else {
      start = truncate(f32x4.ceil(slabsEnter(y, f32x4.convert_i32x4_s(start))));
      end = truncate(slabsLeave(y, f32x4.convert_i32x4_s(end)));
    }
    const whole = v128.andnot(quadsBelow(end), quadsBelow(i32x4.add(start, held(3))));
    const free = v128.andnot(v128.load(at, SPAN_QUADS), v128.load(at, TOUCHED));
    // A start too far right to convert comes out negative.
    const sound = i32x4.lt_u(start, i32x4.max_s(end, i32x4.splat(0)));
    const quads = v128.and(v128.and(whole, free), sound);
    v128.store(at, quads, CLAIMED);
    toggle(SPAN_QUADS + at, quads);
    toggle(OPEN + at, quads);
    toggle(DAMAGED + at, quads);
    claimed |= rowsWith(quads) << row;
  }
  return claimed;
}

// @inline
function toggle(at: usize, bits: v128): void {
  v128.store(at, v128.xor(v128.load(at), bits));
}
