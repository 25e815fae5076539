import { setTint } from './blend';
import { type Box, bottomOf, leftOf, rightOf, topOf } from './box';
import { type Clip, clipRecord, type Turn } from './clips';
import { pictureOf } from './picture';
import { COLUMN_U, COLUMN_V, paintCopied, paintMapped, paintShifted, ROW_U, ROW_V } from './sample';
import { addSlab, clearSlabs, listCoveredQuads, PIXEL_X } from './spans';
import type { Surface } from './surface';
import { openColumns, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** Paints an item into the open quads of the tile at `tileX`, `tileY`. Returns false if none were touched. */
export function paintItem(surface: Surface, slot: i32, tileX: i32, tileY: i32, blend: i32): bool {
  const area = load<Box>(surface.footprints + slot * 16);
  const left = max(leftOf(area) - tileX, 0);
  const top = max(topOf(area) - tileY, 0);
  const right = min(rightOf(area) - tileX, TILE_WIDTH);
  const bottom = min(bottomOf(area) - tileY, TILE_HEIGHT);
  const columns = (u32.MAX_VALUE << (left >> 2)) & (u32.MAX_VALUE >> ((TILE_WIDTH - right) >> 2));
  if (!(openColumns(top, bottom) & columns)) return false;

  const item = surface.item(slot);
  const picture = pictureOf(item.region);
  const determinant = f64(item.a) * item.d - f64(item.b) * item.c;
  if (!picture || !determinant || picture.minU > picture.maxU) return false;

  // The texel position of the centre of the tile's first pixel, and its change with each pixel.
  const x = f64(tileX) + 0.5 - item.x;
  const y = f64(tileY) + 0.5 - item.y;
  const across = f64(picture.width) / determinant;
  const down = f64(picture.height) / determinant;
  const uPerX = across * item.d;
  const uPerY = across * -item.c;
  const vPerX = down * -item.b;
  const vPerY = down * item.a;
  const u = uPerX * x + uPerY * y;
  const v = vPerX * x + vPerY * y;

  clearSlabs();
  addSlab(u, uPerX, uPerY, picture.minU, picture.maxU);
  addSlab(v, vPerX, vPerY, picture.minV, picture.maxV);
  addSlab(u + v, uPerX + vPerX, uPerY + vPerY, picture.minSum, picture.maxSum);
  addSlab(u - v, uPerX - vPerX, uPerY - vPerY, picture.minDifference, picture.maxDifference);
  for (let next = clipRecord<Clip>(surface, item.clip).next; next; ) {
    const turn = clipRecord<Turn>(surface, next);
    if (!addTurnSlabs(turn, f64(tileX) + 0.5 - turn.x, f64(tileY) + 0.5 - turn.y)) return false;
    next = turn.next;
  }
  const end = listCoveredQuads(left, top, right, bottom);
  if (!end) return false;

  setTint(item.color);
  // The border adds 1. Filtering starts from half a texel back, and rounds to the nearest 256th. Nearest
  // sampling leans forward by more than the tables' rounding, so that all ties fall the same way.
  const nearest = item.nearest;
  const bias = nearest ? 1 + 3.0 / 65536 : 0.5 + 1.0 / 512;
  if (item.a === f32(picture.width) && item.d === f32(picture.height) && !item.b && !item.c) {
    const fixedX = i32(floor((x + bias) * 256));
    const fixedY = i32(floor((y + bias) * 256));
    const origin = picture.texels + (fixedY >> 8) * picture.pitch + (fixedX >> 8) * 4;
    if (nearest || !((fixedX | fixedY) & 255)) paintCopied(end, blend, origin, picture.pitch);
    else paintShifted(end, blend, origin, picture.pitch, fixedX & 255, fixedY & 255);
  } else {
    const first = left & ~3;
    tabulate(COLUMN_U, COLUMN_V, first, right, 0, 0, uPerX, vPerX);
    const startU = u + bias + uPerX * first + uPerY * top;
    const startV = v + bias + vPerX * first + vPerY * top;
    tabulate(ROW_U, ROW_V, top, bottom, startU, startV, uPerY, vPerY);
    paintMapped(end, blend, picture, nearest);
  }
  return true;
}

/** Returns false for a clip with no area. */
function addTurnSlabs(turn: Turn, x: f64, y: f64): bool {
  const determinant = turn.a * turn.d - turn.b * turn.c;
  const least = min(determinant, 0);
  const most = max(determinant, 0);
  addSlab(turn.d * x - turn.c * y, turn.d, -turn.c, least, most);
  addSlab(turn.a * y - turn.b * x, -turn.b, turn.a, least, most);
  return least < most;
}

/** Fills entries `from` to `to` of two tables. Multiplying for each keeps the error from growing. */
function tabulate(us: usize, vs: usize, from: i32, to: i32, u: f64, v: f64, stepU: f64, stepV: f64): void {
  const startU = i32x4.splat(i32(i64(u * 65536)));
  const startV = i32x4.splat(i32(i64(v * 65536)));
  const perU = f32x4.splat(f32(stepU * 65536));
  const perV = f32x4.splat(f32(stepV * 65536));
  for (let at = from; at < to; at += 4) {
    const steps = f32x4.convert_i32x4_s(v128.load((at - from) * 4, PIXEL_X));
    v128.store(us + at * 4, i32x4.add(startU, i32x4.trunc_sat_f32x4_s(f32x4.mul(steps, perU))));
    v128.store(vs + at * 4, i32x4.add(startV, i32x4.trunc_sat_f32x4_s(f32x4.mul(steps, perV))));
  }
}
