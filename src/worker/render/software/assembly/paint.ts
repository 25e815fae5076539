import { blendOver, blendUnder, setTint, UNDER } from './blend';
import { type Box, bottomOf, leftOf, rightOf, topOf } from './box';
import { type Clip, clipRecord, type Turn } from './clips';
import { CLAIMED, claimOpaque, copyClaimed, writeSamples } from './output';
import { type Picture, pictureOf } from './picture';
import { listQuads } from './quads';
import { BATCH, COLUMNS, ROWS, ROWS_TO_V, sampleMapped, sampleMoved, sampleWhite } from './sample';
import { addSlabs, COUNTING, clearSlabs, findSpans, SPAN_QUADS } from './spans';
import type { Surface } from './surface';
import { openColumns, quadsBetween, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** In a narrower picture, looking for opaque quads costs more than it saves. */
const CLAIM_WIDTH = 24;

/** A quad of RGBA pixels. */
const FILL = memory.data(16, 16);

/** Paints an item into the open quads of the tile at `tileX`, `tileY`. Returns false if none were touched. */
export function paintItem(surface: Surface, slot: i32, tileX: i32, tileY: i32, blend: i32): bool {
  const area = load<Box>(surface.footprints + slot * 16);
  const left = max(leftOf(area) - tileX, 0);
  const top = max(topOf(area) - tileY, 0);
  const right = min(rightOf(area) - tileX, TILE_WIDTH);
  const bottom = min(bottomOf(area) - tileY, TILE_HEIGHT);
  if (!(openColumns(top, bottom) & quadsBetween(left, right))) return false;

  const item = surface.item(slot);
  const picture = pictureOf(item.region);
  const determinant = f64(item.a) * item.d - f64(item.b) * item.c;
  if (!picture || !determinant || picture.minU > picture.maxU) return false;

  // Pairs of u and v: the texel position of the centre of the tile's first pixel, and its change with each pixel.
  const x = f64(tileX) + 0.5 - item.x;
  const y = f64(tileY) + 0.5 - item.y;
  const size = f64x2.div(f64x2(picture.width, picture.height), f64x2.splat(determinant));
  const perX = f64x2.mul(size, f64x2(item.d, -item.b));
  const perY = f64x2.mul(size, f64x2(-item.c, item.a));
  const origin = combine(perX, x, perY, y);

  clearSlabs();
  addSlabs(
    origin,
    perX,
    perY,
    pairAt(picture, offsetof<Picture>('minU')),
    pairAt(picture, offsetof<Picture>('maxU')),
  );
  addSlabs(
    diagonals(origin),
    diagonals(perX),
    diagonals(perY),
    pairAt(picture, offsetof<Picture>('minSum')),
    pairAt(picture, offsetof<Picture>('maxSum')),
  );
  for (let next = clipRecord<Clip>(surface, item.clip).next; next; ) {
    const turn = clipRecord<Turn>(surface, next);
    if (!addTurnSlabs(turn, f64(tileX) + 0.5 - turn.x, f64(tileY) + 0.5 - turn.y)) return false;
    next = turn.next;
  }
  const rows = findSpans(left, top, right, bottom);
  if (!rows) return false;

  // The border adds 1. Filtering starts from half a texel back, and rounds to the nearest 256th. Nearest
  // sampling leans forward by more than the tables' rounding, so that all ties fall the same way.
  const nearest = item.nearest;
  const bias = nearest ? 1 + 3.0 / 65536 : 0.5 + 1.0 / 512;
  const moved = item.a === f32(picture.width) && item.d === f32(picture.height) && !item.b && !item.c;
  const fixedX = i32(floor((x + bias) * 256));
  const fixedY = i32(floor((y + bias) * 256));
  const fractionX = nearest ? 0 : fixedX & 255;
  const fractionY = nearest ? 0 : fixedY & 255;
  const firstTexel = picture.texels + (fixedY >> 8) * picture.pitch + (fixedX >> 8) * 4;
  // Plain rectangles and particles are one white texel, stretched and tinted.
  const plain = picture.width * picture.height === 1 && load<i32>(picture.texels) === -1;
  if (!plain && !moved) {
    const first = left & ~3;
    tabulate(COLUMNS + first * 8, 16, 32, right - first, f64x2.splat(0), perX);
    const corner = f64x2.add(f64x2.add(origin, f64x2.splat(bias)), combine(perX, first, perY, top));
    tabulate(ROWS + top * 4, ROWS_TO_V, 16, bottom - top, corner, perY);
  }

  let masks = SPAN_QUADS;
  if (plain && item.color >= 0xff000000) {
    v128.store(FILL, i32x4.splat(rotr(bswap(item.color), 8)));
    claimOpaque(rows, 0, 0);
    copyClaimed(rows, FILL, 0);
  } else if (item.color === 0xffffffff && picture.width >= CLAIM_WIDTH) {
    if (moved && !(fractionX | fractionY)) {
      claimOpaque(rows, picture.opaqueRuns + (fixedY >> 8) * 4, fixedX >> 8);
      copyClaimed(rows, firstTexel, picture.pitch);
    } else if (picture.opaque) {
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
      if (plain) sampleWhite(start, end);
      else if (moved) sampleMoved(start, end, firstTexel, picture.pitch, fractionX, fractionY);
      else sampleMapped(start, end, picture, nearest);
      if (masks === CLAIMED) writeSamples(start, end);
      else if (blend === UNDER) blendUnder(start, end);
      else blendOver(start, end, blend);
    }
  }
  return true;
}

// @inline
function combine(perX: v128, x: f64, perY: v128, y: f64): v128 {
  return f64x2.add(f64x2.mul(perX, f64x2.splat(x)), f64x2.mul(perY, f64x2.splat(y)));
}

/** u + v and u − v. */
// @inline
function diagonals(pair: v128): v128 {
  const v = v128.shuffle<f64>(pair, f64x2.neg(pair), 1, 3);
  return f64x2.add(v128.shuffle<f64>(pair, pair, 0, 0), v);
}

// @inline
function pairAt(picture: Picture, offset: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(changetype<usize>(picture) + offset));
}

/** Returns false for a clip with no area. */
function addTurnSlabs(turn: Turn, x: f64, y: f64): bool {
  const determinant = turn.a * turn.d - turn.b * turn.c;
  const perX = f64x2(turn.d, -turn.b);
  const perY = f64x2(-turn.c, turn.a);
  addSlabs(combine(perX, x, perY, y), perX, perY, f64x2.splat(0), f64x2.splat(determinant));
  return determinant !== 0;
}

/** Writes `length` values of u, in vectors `gap` apart, and of v `toV` after them. Multiplying keeps the error from growing. */
function tabulate(at: usize, toV: usize, gap: usize, length: i32, start: v128, step: v128): void {
  const one = f64x2.splat(65536);
  const fixed = i32x4.trunc_sat_f64x2_s_zero(f64x2.mul(start, one));
  const steps = f32x4.demote_f64x2_zero(f64x2.mul(step, one));
  const startU = v128.shuffle<i32>(fixed, fixed, 0, 0, 0, 0);
  const startV = v128.shuffle<i32>(fixed, fixed, 1, 1, 1, 1);
  const stepU = v128.shuffle<f32>(steps, steps, 0, 0, 0, 0);
  const stepV = v128.shuffle<f32>(steps, steps, 1, 1, 1, 1);
  for (let done = 0; done < length; done += 4, at += gap) {
    const count = f32x4.convert_i32x4_s(v128.load(done * 4, COUNTING));
    v128.store(at, i32x4.add(startU, i32x4.relaxed_trunc_f32x4_s(f32x4.mul(count, stepU))));
    v128.store(at + toV, i32x4.add(startV, i32x4.relaxed_trunc_f32x4_s(f32x4.mul(count, stepV))));
  }
}
