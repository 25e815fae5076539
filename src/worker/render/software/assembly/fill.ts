// Chooses the cheapest loops that can fill an item's spans.

import { blendSamples, setTint } from './blend';
import type { Image } from './image';
import type { Item } from './item';
import { CLAIMED, claimOpaque, copyClaimed, writeSamples } from './output';
import { listQuads } from './quads';
import { BATCH, sampleMapped, sampleMoved, sampleWhite } from './sample';
import { SPAN_QUADS } from './spans';

/** In a narrower image, looking for opaque quads costs more than it saves. */
const CLAIM_WIDTH = 24;

/** A quad of RGBA pixels. */
const FILL = memory.data(16, 16);

/** Plain rectangles and particles are one white texel, stretched and tinted. */
// @inline
export function isPlain(image: Image): bool {
  return image.width * image.height === 1 && load<i32>(image.texels) === -1;
}

export function isOnlyMoved(item: Item, image: Image): bool {
  return item.a === f32(image.width) && item.d === f32(image.height) && !item.b && !item.c;
}

/**
 * What to add to a texel position before cutting it to fixed point. The border adds 1. Filtering starts from half
 * a texel back, and rounds to the nearest 256th. Nearest sampling leans forward by more than the tables' rounding,
 * so that all ties fall the same way.
 */
export function biasOf(item: Item): f64 {
  return item.nearest ? 1 + 3.0 / 65536 : 0.5 + 1.0 / 512;
}

/** Fills the spans with one colour. */
export function fillPlain(rows: u64, color: u32, blend: i32): void {
  if (color >= 0xff000000) {
    v128.store(FILL, i32x4.splat(rotr(bswap(color), 8)));
    claimOpaque(rows, 0, 0);
    copyClaimed(rows, FILL, 0);
  }
  setTint(color);
  const length = listQuads(SPAN_QUADS, rows);
  sampleWhite(0, min(length, BATCH * 2));
  for (let start: usize = 0; start < length; start += BATCH * 2) {
    blendSamples(start, min(start + BATCH * 2, length), blend);
  }
}

/** `x` and `y` lead from the item's corner to the centre of the tile's first pixel. */
export function fillSpans(rows: u64, item: Item, image: Image, x: f64, y: f64, blend: i32): void {
  if (isPlain(image)) {
    fillPlain(rows, item.color, blend);
    return;
  }
  const nearest = item.nearest;
  const moved = isOnlyMoved(item, image);
  const fixedX = i32(floor((x + biasOf(item)) * 256));
  const fixedY = i32(floor((y + biasOf(item)) * 256));
  const fractionX = nearest ? 0 : fixedX & 255;
  const fractionY = nearest ? 0 : fixedY & 255;
  const firstTexel = image.texels + (fixedY >> 8) * image.pitch + (fixedX >> 8) * 4;

  let masks = SPAN_QUADS;
  if (item.color === 0xffffffff && image.width >= CLAIM_WIDTH) {
    if (moved && !(fractionX | fractionY)) {
      claimOpaque(rows, image.opaqueRuns + (fixedY >> 8) * 4, fixedX >> 8);
      copyClaimed(rows, firstTexel, image.pitch);
    } else if (image.opaque) {
      claimOpaque(rows, 0, 0);
      masks = CLAIMED;
    }
  }

  setTint(item.color);
  // One round for the quads that are blended, after one for any claimed quads that still need sampling.
  for (; masks; masks = masks === CLAIMED ? SPAN_QUADS : 0) {
    const length = listQuads(masks, rows);
    for (let start: usize = 0; start < length; start += BATCH * 2) {
      const end = min(start + BATCH * 2, length);
      if (moved) sampleMoved(start, end, firstTexel, image.pitch, fractionX, fractionY);
      else sampleMapped(start, end, image, nearest);
      if (masks === CLAIMED) writeSamples(start, end);
      else blendSamples(start, end, blend);
    }
  }
}
