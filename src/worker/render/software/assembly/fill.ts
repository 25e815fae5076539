// Chooses the cheapest loops that can fill an item's spans.

import { blendSamples, closeOpaque, setTint, UNDER } from './blend';
import { CLAIMED, claimOpaque } from './claims';
import type { Image } from './image';
import type { Item } from './item';
import { sampleMagnified, writeMagnified } from './magnify';
import { sampleShape } from './outlines';
import { copyClaimed, writeSamples } from './output';
import { listQuads } from './quads';
import { isOnRim, roundSamples } from './rounding';
import { BATCH, sampleAligned, sampleMapped, sampleMoved, sampleWhite } from './sample';
import { clearSlabs, SPAN_QUADS } from './spans';

/** Which loop gives the samples. */
export const enum Sampler {
  White,
  Shape,
  Aligned,
  Moved,
  Magnified,
  Mapped,
}

/** In a narrower item, looking for opaque quads costs more than it saves. */
const CLAIM_WIDTH: f32 = 24;

/** A quad of RGBA pixels. */
const FILL = memory.data(16, 16);

// What the image's loops read.
let image: Image = changetype<Image>(0);
let nearest = false;
let firstTexel: usize = 0;
let fractionX = 0;
let fractionY = 0;

/** Plain rectangles and particles are one white texel, stretched and tinted. */
// @inline
export function isPlain(image: Image): bool {
  return image.width * image.height === 1 && load<i32>(image.texels) === -1;
}

export function isOnlyMoved(item: Item, image: Image): bool {
  return item.a === f32(image.width) && item.d === f32(image.height) && !item.b && !item.c;
}

/** Whether to look for quads that the item's image makes opaque. */
export function mayClaim(item: Item, blend: i32): bool {
  return item.color === 0xffffffff && blend === UNDER && abs(item.a) + abs(item.c) >= CLAIM_WIDTH;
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
    clearSlabs();
    copyClaimed(claimOpaque(rows), FILL, 0);
  }
  fillQuads(SPAN_QUADS, rows, Sampler.White, color, blend);
}

/** `x` and `y` lead from the item's corner to the centre of the tile's first pixel. */
export function fillMoved(rows: u64, item: Item, source: Image, x: f64, y: f64, blend: i32): void {
  const fixedX = i32(floor((x + biasOf(item)) * 256));
  const fixedY = i32(floor((y + biasOf(item)) * 256));
  image = source;
  fractionX = item.nearest ? 0 : fixedX & 255;
  fractionY = item.nearest ? 0 : fixedY & 255;
  firstTexel = image.texels + (fixedY >> 8) * image.pitch + (fixedX >> 8) * 4;
  const filters = (fractionX | fractionY) !== 0;
  if (mayClaim(item, blend)) {
    const claimed = claimOpaque(rows, image.opaqueRuns + (fixedY >> 8) * 4, fixedX >> 8, i32(filters));
    if (filters) fillQuads(CLAIMED, claimed, Sampler.Moved, item.color, blend);
    else copyClaimed(claimed, firstTexel, image.pitch);
  }
  fillQuads(SPAN_QUADS, rows, filters ? Sampler.Moved : Sampler.Aligned, item.color, blend);
}

/** For a sampler that goes by tables. `claimed` has a bit for each row with quads that were claimed. */
export function fillMapped(
  rows: u64,
  claimed: u64,
  item: Item,
  source: Image,
  sampler: Sampler,
  blend: i32,
): void {
  image = source;
  nearest = item.nearest;
  if (sampler === Sampler.Magnified) writeMagnified(claimed, image.pitch);
  else fillQuads(CLAIMED, claimed, sampler, item.color, blend);
  fillQuads(SPAN_QUADS, rows, sampler, item.color, blend);
}

/** Samples the quads that have a bit in their row's word of `masks`, and blends them unless they are claimed. */
export function fillQuads(masks: usize, rows: u64, sampler: Sampler, tint: u32, blend: i32): void {
  const claimed = masks === CLAIMED;
  const length = listQuads(masks, rows);
  if (!length) return;
  setTint(tint);
  for (let start: usize = 0; start < length; start += BATCH * 2) {
    const end = min(start + BATCH * 2, length);
    if (sampler === Sampler.Mapped) sampleMapped(start, end, image, nearest);
    else if (sampler === Sampler.Magnified) sampleMagnified(start, end, image.pitch);
    else if (sampler === Sampler.Moved)
      sampleMoved(start, end, firstTexel, image.pitch, fractionX, fractionY);
    else if (sampler === Sampler.Aligned) sampleAligned(start, end, firstTexel, image.pitch);
    else if (sampler === Sampler.Shape) sampleShape(start, end);
    else if (!start || isOnRim) sampleWhite(start, end);
    if (isOnRim) roundSamples(start, end);
    if (claimed) writeSamples(start, end);
    else blendSamples(start, end, blend);
  }
  if (!claimed && blend === UNDER) closeOpaque(masks, rows);
}
