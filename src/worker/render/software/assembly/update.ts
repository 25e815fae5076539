import { type Box, bottomOf, box, leftOf, rightOf, topOf } from './box';
import { type Clip, clipRecord } from './clips';
import { addDamage } from './damage';
import { freshImageOf } from './image';
import type { Item } from './item';
import { truncate } from './relaxed';
import type { Surface } from './surface';
import { TILE_HEIGHT, TILE_WIDTH } from './tile';

/** Takes note of slots whose words have been copied in. A shape's two slots always come together. */
export function takeItems(surface: Surface, start: i32, end: i32): void {
  for (let slot = start; slot < end; slot++) {
    const item = surface.item(slot);
    let area: Box = 0;
    let hash: u64 = 0;
    const seed = item.region ? seedOf(item) : 0;
    if (seed) {
      area = boundsOf(item, clipRecord<Clip>(surface, item.clip));
      hash = hashOf(changetype<usize>(item), seed);
    }

    const footprint = surface.footprints + slot * 16;
    const oldArea = load<Box>(footprint);
    addDamage(surface, oldArea, -load<u64>(footprint, 8));
    addDamage(surface, area, hash);
    store<Box>(footprint, area);
    store<u64>(footprint, hash, 8);
    if (tilesOf(area) !== tilesOf(oldArea)) {
      toggleMember(surface, slot, oldArea);
      toggleMember(surface, slot, area);
    }
  }
}

/** Stands for all that decides an item's pixels besides its own words. 0 if it paints none. */
// @inline
function seedOf(item: Item): u64 {
  if (item.isShape) return hashOf(changetype<usize>(item.shape), 0) | 1;
  const image = freshImageOf(item.region);
  return image && item.color >> 24 ? image.serial : 0;
}

/** The pixels whose centres lie within the bounds of the item and of its clip. */
// @inline
function boundsOf(item: Item, clip: Clip): Box {
  const sides = v128.load(changetype<usize>(item));
  const back = f32x4.pmin(sides, f32x4.splat(0));
  const forth = f32x4.sub(sides, back);
  let edges = v128.load64_splat(changetype<usize>(item), offsetof<Item>('x'));
  edges = f32x4.add(edges, v128.shuffle<f64>(back, forth, 0, 2));
  edges = f32x4.add(edges, v128.shuffle<f64>(back, forth, 1, 3));
  edges = f32x4.ceil(f32x4.sub(edges, f32x4.splat(0.5)));
  // In this order of operands, a NaN gives way to the clip.
  edges = f32x4.pmax(v128.load64_splat(changetype<usize>(clip), offsetof<Clip>('left')), edges);
  edges = f32x4.pmin(v128.load64_splat(changetype<usize>(clip), offsetof<Clip>('right')), edges);
  edges = truncate(edges);
  const area: Box = i64x2.extract_lane(i16x8.narrow_i32x4_u(edges, edges), 0);
  return leftOf(area) < rightOf(area) && topOf(area) < bottomOf(area) ? area : 0;
}

// @inline
function hashOf(item: usize, seed: u64): u64 {
  let hash = mix(seed, 0);
  hash = mix(hash, load<u64>(item));
  hash = mix(hash, load<u64>(item, 8));
  hash = mix(hash, load<u64>(item, 16));
  hash = mix(hash, load<u64>(item, 24));
  return mix(mix(hash, load<u64>(item, 32)), 0);
}

// @inline
function mix(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15);
  return product ^ (product >> 32);
}

/** The box, grown to whole tiles. */
// @inline
function tilesOf(area: Box): Box {
  const far = box(0, 0, TILE_WIDTH - 1, TILE_HEIGHT - 1);
  return (area + far) & ~(far | (far >> 32));
}

function toggleMember(surface: Surface, slot: i32, area: Box): void {
  const pitch = surface.memberPitch;
  const columns = surface.members + (slot >> 5) * 4;
  const bands = columns + surface.columns * pitch;
  toggleLines(columns, pitch, 1 << slot, leftOf(area), rightOf(area), TILE_WIDTH);
  toggleLines(bands, pitch, 1 << slot, topOf(area), bottomOf(area), TILE_HEIGHT);
}

// @inline
function toggleLines(words: usize, pitch: i32, bit: u32, from: u32, to: u32, size: u32): void {
  for (let line = from / size; line * size < to; line++) {
    store<u32>(words + line * pitch, load<u32>(words + line * pitch) ^ bit);
  }
}
