// A filter comes before a sprite's tint and alpha. So where it needs no buffer, the sprite is drawn without those, and
// its slots are then given the filter and them.
import { packColor } from '../../../shared/color.js';
import { EntryKind, Item, ShapeWord, State } from '../../render/draw-list.js';
import type { DrawContents } from '../../render/layers/layer-kind.js';
import type { Pen } from '../../render/pen.js';
import { Precedence } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import { transformColor } from './css/color-matrices.js';
import type { ColorStep } from './css/filter.js';

const color = new Float32Array(4);

export function drawInOwnColors(pen: Pen, node: Node, drawContents: DrawContents): void {
  const { space, tint } = pen;
  const { alpha } = space;
  space.alpha = 1;
  drawContents(pen, node, true);
  space.alpha = alpha;
  pen.tint = tint;
}

/** Gives the colour word at `at` these matrices, if any, and then the pen's tint and alpha. */
export function tintSlot(pen: Pen, at: number, matrices?: Float32Array): void {
  const { words } = pen.list;
  const word = words[at];
  if (word >>> 24 === 0) return;
  for (let channel = 0; channel < 3; channel++) color[channel] = ((word >> (16 - 8 * channel)) & 255) / 255;
  color[3] = (word >>> 24) / 255;
  if (matrices) transformColor(matrices, color);
  const tint = packColor(pen.tint);
  let tinted = Math.round(color[3] * pen.space.alpha * (255 - (tint >>> 24)));
  for (let channel = 0; channel < 3; channel++)
    tinted = (tinted << 8) | Math.round(color[channel] * ((tint >> (16 - 8 * channel)) & 255));
  words[at] = tinted;
}

/** A rectangle or an ellipse in flat colours, which are all in its slots. */
export function isFlatShape({ look, extras: { shape } }: Node): boolean {
  return (
    look?.kind?.precedence === Precedence.Shape && (shape === null || shape === 'rect' || shape === 'ellipse')
  );
}

export function drawRecoloredShape(
  pen: Pen,
  node: Node,
  { matrices }: ColorStep,
  drawContents: DrawContents,
): void {
  const slot = pen.cursor;
  const at = slot * Item.Words;
  drawInOwnColors(pen, node, drawContents);
  const { words } = pen.list;
  if (pen.cursor === slot || words[at + Item.Region] === 0) return;
  tintSlot(pen, at + Item.Color, matrices);
  if ((words[at + Item.State] & State.KindMask) !== EntryKind.Shape) return;
  tintSlot(pen, at + Item.Words + ShapeWord.Stroke, matrices);
  tintSlot(pen, at + Item.Words + ShapeWord.Overlap, matrices);
}
