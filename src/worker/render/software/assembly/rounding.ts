// Under rounded clips an item is filled twice: as usual in the blocks that lie inside them all, and then, with each
// sample multiplied by their coverage, in those that an outline passes through.

import { beginSorting, copyQuads, EDGES, INSIDE, peel } from './blocks';
import { coverSamples, type Outline } from './outlines';
import { SPAN_QUADS } from './spans';
import { TILE_HEIGHT, TOUCHED } from './tile';

/** One for each level of the deepest tree, and as many for masks. */
const MOST_ROUNDINGS = 512;
const ROUNDINGS = memory.data(MOST_ROUNDINGS * 4, 4);
export let roundingCount = 0;

/** For each row, the quads that are left for the second fill. */
const RIM = memory.data(TILE_HEIGHT * 4 + 16, 16);
let rimRows: u64 = 0;
export let isOnRim = false;

// @inline
export function clearRoundings(): void {
  roundingCount = 0;
  rimRows = 0;
  isOnRim = false;
}

/** For an outline that has been placed in the tile. */
export function addRounding(outline: Outline): void {
  if (roundingCount < MOST_ROUNDINGS) store<Outline>(roundingCount++ * 4, outline, ROUNDINGS);
}

/** Cuts the spans to the quads for the first fill, and returns a bit for each row with any. */
export function takeInside(rows: u64, left: i32, right: i32): u64 {
  beginSorting(rows, left, right);
  for (let index = 0; index < roundingCount; index++) peel(load<Outline>(index * 4, ROUNDINGS));
  memory.fill(RIM, 0, TILE_HEIGHT * 4);
  rimRows = rows & copyQuads(EDGES, RIM);
  return rows & copyQuads(INSIDE, SPAN_QUADS);
}

/** Likewise for the second. It gives them once. */
// @inline
export function takeRim(): u64 {
  const rows = rimRows;
  if (!rows) return 0;
  rimRows = 0;
  isOnRim = true;
  for (let at = 0; at < TILE_HEIGHT * 4; at += 16) {
    const quads = v128.load(at, RIM);
    v128.store(at, quads, SPAN_QUADS);
    // This keeps them from being claimed.
    v128.store(at, v128.or(v128.load(at, TOUCHED), quads), TOUCHED);
  }
  return rows;
}

export function roundSamples(start: usize, end: usize): void {
  for (let index = 0; index < roundingCount; index++)
    coverSamples(load<Outline>(index * 4, ROUNDINGS), start, end);
}
