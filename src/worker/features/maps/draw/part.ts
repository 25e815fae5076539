import { packColor } from '../../../../shared/color.js';
import type { Frame } from '../../../assets/frame.js';
import { State } from '../../../render/draw-list.js';
import { lattice } from '../../../render/looks/lattice.js';
import type { Pen } from '../../../render/pen.js';
import type { Bounds } from '../../../scene/bounds.js';
import { BLENDS } from '../../../scene/plain.js';
import type { Layer } from '../model/layers.js';
import type { TilePainter } from './tile-painter.js';

/**
 * One or more layers that are drawn in one way. Its space is the map's, after the shift of parallax and the scale of
 * its layers. Their offsets are its own business.
 */
export interface Part {
  /** The first, whose parallax, scale and blend all share. */
  readonly layer: Layer;
  readonly isAnimated: boolean;
  /** Adds all that it may paint. */
  includeIn(out: Bounds): void;
  /** It may leave the pen's space and tint changed. */
  draw(pen: Pen, painter: TilePainter): void;
  hit(x: number, y: number): boolean;
  release(): void;
}

/** Moves the pen into a layer of a part, and takes on its opacity and tint. */
export function enterLayer(pen: Pen, layer: Layer): void {
  const { matrix } = pen.space;
  const x = layer.offsetX / layer.scale;
  const y = layer.offsetY / layer.scale;
  matrix.x += matrix.a * x + matrix.c * y;
  matrix.y += matrix.b * x + matrix.d * y;
  pen.space.alpha *= layer.opacity;
  if (layer.tint !== 0xffffff) pen.tint = multiply(packColor(pen.tint), layer.tint);
}

/** Draws a frame over `pen.box`, so that it meets its like in the next map. */
export function coverAbutting(pen: Pen, frame: Frame): void {
  const { left, top, width, height } = pen.box;
  const { edges } = lattice;
  edges.left = left;
  edges.top = top;
  edges.right = left + width;
  edges.bottom = top + height;
  lattice.begin(pen);
  lattice.draw(pen, frame);
  lattice.end(pen);
}

export function applyBlend({ space, list }: Pen, { blend }: Layer): void {
  if (blend === 'normal') return;
  space.state = (space.state & ~State.BlendMask) | BLENDS.indexOf(blend);
  list.blends |= 1 << BLENDS.indexOf(blend);
}

/** A packed colour under a tint. */
export function multiply(packed: number, rgb: number): number {
  let product = packed & ~0xffffff;
  for (let shift = 0; shift < 24; shift += 8)
    product |= Math.round((((packed >> shift) & 255) * ((rgb >> shift) & 255)) / 255) << shift;
  return product >>> 0;
}
