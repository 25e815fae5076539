import type { FontUnits } from '../../../shared/protocol.js';

/** A quoted family, or a length that is relative to the page. */
const RELATIVE =
  /"[^"]*"|'[^']*'|(?<![\w.])(\d*\.?\d+)(?:[sld]?(vw|vh|vi|vb|vmin|vmax)\b|(r?em|r?ex|r?ch)\b|%)/gi;

/** A worker knows nothing of the page, so it would take `rem` and `em` for 10 pixels and `vw` for none. */
export function inPixels(font: string, { rem, em, vw, vh }: FontUnits): string {
  const viewport = { vw, vh, vi: vw, vb: vh, vmin: Math.min(vw, vh), vmax: Math.max(vw, vh) };
  // Half an em is what CSS assumes where it cannot measure an x or a 0.
  const units = { ...viewport, rem, em, rex: rem / 2, rch: rem / 2, ex: em / 2, ch: em / 2, '%': em / 100 };
  return font.replace(RELATIVE, (whole, amount?: string, ofViewport?: string, ofFont?: string) => {
    const unit = (ofViewport ?? ofFont ?? '%').toLowerCase() as keyof typeof units;
    return amount ? `${Number(amount) * units[unit]}px` : whole;
  });
}
