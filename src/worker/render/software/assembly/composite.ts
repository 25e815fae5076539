import { UNDER } from './blend';
import { type Box, bottomOf, box, leftOf, rightOf, topOf } from './box';
import { takeDamage } from './damage';
import { present } from './host';
import { addBackground, setBackground, setOutput, writeTile } from './output';
import { paintItem } from './paint';
import type { Surface } from './surface';
import { DAMAGED, OPEN, openColumns, quadsBetween, TILE_HEIGHT, TILE_WIDTH, TOUCHED } from './tile';

/** Repaints what is damaged. `blended` says that some item may have a blend other than normal. */
export function composite(surface: Surface, background: u32, blended: bool): void {
  const pitch = surface.width * 4;
  setBackground(background, surface.forCanvas);
  for (let band = 0; band < surface.bands; band++) {
    const pixels = surface.pixels + (surface.forCanvas ? 0 : band * TILE_HEIGHT * pitch);
    // Damage that carries straight on into the next tile is presented with it.
    let pending: Box = 0;
    for (let column = 0; column < surface.columns; column++) {
      const damage = takeDamage(surface, column, band);
      if (!damage) continue;
      const x = column * TILE_WIDTH;
      setOutput(pixels + x * 4, pitch);
      paintTile(surface, column, band, damage, blended);

      const area = damage + box(x, 0, x, 0);
      if (leftOf(area) === rightOf(pending) && !((area ^ pending) & box(0, 0xffff, 0, 0xffff))) {
        pending += box(0, 0, rightOf(area) - leftOf(area), 0);
      } else {
        presentArea(surface, band, pending);
        pending = area;
      }
    }
    presentArea(surface, band, pending);
  }
}

function presentArea(surface: Surface, band: i32, area: Box): void {
  if (!area || !surface.forCanvas) return;
  const left = leftOf(area);
  const top = topOf(area);
  present(band * TILE_HEIGHT, left, top, rightOf(area) - left, bottomOf(area) - top);
}

/**
 * Normal blending is associative, so those items go front to back, and stop once nothing can show through.
 * The other blends need what is behind them: from the lowest such item up, painting goes back to front.
 */
function paintTile(surface: Surface, column: i32, band: i32, damage: Box, blended: bool): void {
  const x = column * TILE_WIDTH;
  const y = band * TILE_HEIGHT;
  const count = surface.count;
  const inColumn = surface.members + column * surface.memberPitch;
  const inBand = surface.members + (surface.columns + band) * surface.memberPitch;
  memory.fill(DAMAGED, 0, TILE_HEIGHT * 4);
  for (let row = topOf(damage); row < bottomOf(damage); row++) {
    store<u32>(row * 4, quadsBetween(leftOf(damage), rightOf(damage)), DAMAGED);
  }
  memory.copy(OPEN, DAMAGED, TILE_HEIGHT * 4);

  let split = blended ? memberFrom(inColumn, inBand, 0, count) : count;
  while (split < count && !surface.item(split).blend) split = memberFrom(inColumn, inBand, split + 1, count);
  // Nothing may go straight to the surface if more is to be blended over it.
  memory.fill(TOUCHED, split < count ? 255 : 0, TILE_HEIGHT * 4);

  for (
    let slot = memberBefore(inColumn, inBand, split);
    slot >= 0;
    slot = memberBefore(inColumn, inBand, slot)
  ) {
    if (paintItem(surface, slot, x, y, UNDER) && !openColumns(0, TILE_HEIGHT)) break;
  }

  if (split < count) {
    memory.copy(OPEN, DAMAGED, TILE_HEIGHT * 4);
    addBackground();
    for (let slot = split; slot < count; slot = memberFrom(inColumn, inBand, slot + 1, count)) {
      paintItem(surface, slot, x, y, surface.item(slot).blend);
    }
  }

  writeTile(split < count);
}

/** The first slot from `slot` on that is in both sets, or else `count`. */
function memberFrom(inColumn: usize, inBand: usize, slot: i32, count: i32): i32 {
  for (; slot < count; slot = (slot | 63) + 1) {
    const members = sharedWord(inColumn, inBand, slot) >> slot;
    if (members) return slot + i32(ctz(members));
  }
  return count;
}

/** The last slot before `end` that is in both sets, or else -1. */
function memberBefore(inColumn: usize, inBand: usize, end: i32): i32 {
  for (let slot = end - 1; slot >= 0; slot = (slot & ~63) - 1) {
    const members = sharedWord(inColumn, inBand, slot) << ~slot;
    if (members) return slot - i32(clz(members));
  }
  return -1;
}

// @inline
function sharedWord(inColumn: usize, inBand: usize, slot: i32): u64 {
  return load<u64>(inColumn + (slot >> 6) * 8) & load<u64>(inBand + (slot >> 6) * 8);
}
