// The one tile being painted. Work is done in quads: four pixels side by side, one to a 32-bit lane.

/** 32 quads, so that a row of them is one word of bits. */
export const TILE_WIDTH = 128;
export const TILE_HEIGHT = 32;
export const TILE_QUADS = 32 * TILE_HEIGHT;

/** Premultiplied colour so far. A quad is two vectors of 16-bit channels: red and blue, green and alpha. */
export const COLORS = memory.data(TILE_QUADS * 32, 64);

/** For each row, a bit for each quad that is to be painted and is not yet opaque. */
export const OPEN = memory.data(TILE_HEIGHT * 4 + 16, 16);

/** The quads that the next loop will visit, as 16-bit `row * 32 + column`. */
export const QUADS = memory.data(TILE_QUADS * 2 + 16, 16);

/** For each value of a byte, the positions of its set bits. */
const BIT_POSITIONS = memory.data(256 * 16, 16);
for (let byte = 0; byte < 256; byte++) {
  for (let bits = byte, at = byte * 16; bits; bits &= bits - 1, at += 2) {
    store<u16>(at, ctz(bits), BIT_POSITIONS);
  }
}

/**
 * Fills `QUADS` from a word of bits for each of the `rows`, and returns the list's length in bytes. Looping
 * over a flat list spares the painting loops a mispredicted branch at the end of every short row.
 */
export function listQuads(masks: usize, rows: u64): usize {
  let end: usize = 0;
  for (; rows; rows &= rows - 1) {
    const row = i32(ctz(rows));
    let bits = load<u32>(masks + row * 4);
    do {
      const column = ctz(bits);
      const byte = (bits >> column) & 255;
      const positions = v128.load(byte * 16, BIT_POSITIONS);
      v128.store(end, i16x8.add(positions, i16x8.splat(i16(row * 32 + column))), QUADS);
      end += popcnt(byte) * 2;
      bits ^= byte << column;
    } while (bits);
  }
  return end;
}

/** The columns that are open in any of these rows, and perhaps in the next three. */
// @inline
export function openColumns(top: i32, bottom: i32): u32 {
  let open = i32x4.splat(0);
  for (let row = top; row < bottom; row += 4) open = v128.or(open, v128.load(row * 4, OPEN));
  const halves = i64x2.extract_lane(open, 0) | i64x2.extract_lane(open, 1);
  return u32(halves | (halves >> 32));
}

/** A quad's offset in a table with a word for each row. */
// @inline
export function rowOf(quad: usize): usize {
  return (quad >> 5) << 2;
}

/** A quad's offset in a table with a vector for each column. */
// @inline
export function columnOf(quad: usize): usize {
  return (quad & 31) << 4;
}
