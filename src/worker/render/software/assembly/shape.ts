// A shape's blocks that lie between two outlines are a plain fill, or nothing if that is clear. Only those that an
// outline passes through need the formula.

import { beginSorting, copyQuads, EDGES, INSIDE, peel } from './blocks';
import { fillPlain, fillQuads, Sampler } from './fill';
import { outlineAt, outlineCount } from './outlines';
import { SPAN_QUADS } from './spans';
import { rowsWith, TILE_HEIGHT } from './tile';

/** Fills the spans, which lie from `left` up to `right`, with the shape that was set. */
export function fillShape(rows: u64, left: i32, right: i32, blend: i32): void {
  beginSorting(rows, left, right);
  let color: u32 = 0;
  for (let index = 0; index < outlineCount; index++) {
    const outline = outlineAt(index);
    peel(outline);
    fillBand(rows, color, blend);
    color = outline.color;
  }
  copyQuads(INSIDE, SPAN_QUADS);
  fillBand(rows, color, blend);

  fillQuads(EDGES, rows, Sampler.Shape, 0xffffffff, blend);
}

/** Fills what is left in `SPAN_QUADS`. */
function fillBand(rows: u64, color: u32, blend: i32): void {
  let used: u64 = 0;
  for (let row = 0; row < TILE_HEIGHT; row += 4) {
    used |= rowsWith(v128.load(row * 4, SPAN_QUADS)) << row;
  }
  if (color >> 24 && rows & used) fillPlain(rows & used, color, blend);
}
