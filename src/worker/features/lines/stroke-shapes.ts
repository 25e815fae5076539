// A straight stroke as rectangles and discs, which every renderer works out by itself. Moving them paints nothing.

import { painted } from '../../assets/scratch-canvas.js';
import { Region, Texture } from '../../assets/texture.js';
import { rasterOf, SharedRaster } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { RoundedBox } from '../shapes/rounded-box.js';
import type { Cap } from './line-data.js';
import { Knot, lengthOf } from './route.js';
import { HEAD_SPREAD, type Head, type Stroke } from './stroke.js';

/** With more than these, one image is cheaper. */
export const MOST_STEPS = 16;
const MOST_PIECES = 512;
/** In device pixels. */
const LONGEST_HEAD = 256;
/** Likewise. The ends of a longer bar are too far off for a renderer's floats, so it must be cut to the view. */
export const LONGEST_BAR = 8192;

const rounded = new RoundedBox();
const outer = new Matrix();
const turn = new Matrix();

/** One straight piece of a stroke. */
export class Bar {
  startX = 0;
  startY = 0;
  endX = 0;
  endY = 0;
  width = 0;
  cap: Cap = 'butt';
  /** Packed, and tinted already. */
  color = 0;

  /** Takes two slots, and leaves the pen's space turned along the bar. */
  draw(pen: Pen): void {
    const { startX, startY, width, cap } = this;
    const { box } = pen;
    const { matrix } = pen.space;
    const length = lengthOf(this.endX - startX, this.endY - startY);
    turn.a = turn.d = length > 0 ? (this.endX - startX) / length : 1;
    turn.b = length > 0 ? (this.endY - startY) / length : 0;
    turn.c = -turn.b;
    turn.x = startX;
    turn.y = startY;
    matrix.multiply(matrix, turn);
    box.left = cap === 'butt' ? 0 : -width / 2;
    box.top = -width / 2;
    box.width = length - 2 * box.left;
    box.height = width;
    rounded.radiusX = rounded.radiusY = cap === 'round' ? width / 2 : 0;
    rounded.fill = this.color;
    rounded.draw(pen);
  }
}

export const bar = new Bar();

/** The mask of an arrowhead, which all of about one size on screen share. */
export class HeadMask {
  readonly #shared = new SharedRaster();
  /** Its length in texels. */
  #texels = 0;

  draw(pen: Pen, { x, y, alongX, alongY, length }: Head, scale: number): void {
    const { matrix } = pen.space;
    // Multiples of five, so that the base and both corners fall between texels.
    const texels = 5 * Math.ceil(2 ** (Math.ceil(2 * Math.log2((length * scale) / 5)) / 2));
    const half = texels * HEAD_SPREAD;
    let raster = texels === this.#texels ? this.#shared.held : undefined;
    raster ??= this.#shared.take(['arrowhead', texels], () => rasterOf(paintHead(texels)));
    this.#texels = texels;
    turn.set(alongX / texels, alongY / texels, -alongY / texels, alongX / texels, x, y);
    matrix.multiply(matrix, turn);
    pen.frame(raster.frames[0], -texels - 1, -half - 1, texels + 2, 2 * half + 2);
  }

  release(): void {
    this.#shared.release();
  }
}

/** It points right, with a clear texel all round. */
function paintHead(length: number): Region {
  const half = length * HEAD_SPREAD;
  const image = painted(length + 2, 2 * half + 2, (context) => {
    context.fillStyle = '#fff';
    context.lineTo(1, 1);
    context.lineTo(1 + length, 1 + half);
    context.lineTo(1, 1 + 2 * half);
    context.fill();
  });
  return new Region(new Texture(image));
}

/** Whether `drawShapes` can draw what was cut. Shapes overlap at joins, which only an opaque stroke hides. */
export function suitsShapes(stroke: Stroke, isOpaque: boolean, scale: number): boolean {
  const { route, cap, dash, width, heads } = stroke;
  const headLength = Math.max(heads[0].length, heads[1].length);
  if (route.curved || stroke.density < 1 || stroke.pieceEnd > 2 * MOST_PIECES) return false;
  if (headLength * scale > LONGEST_HEAD) return false;
  if (route.end > 2 * Knot.Stride) return isOpaque && stroke.join === 'round';
  if (isOpaque || cap === 'butt') return true;
  for (let gap = 1; gap < dash.length; gap += 2) if (dash[gap] < width) return false;
  return headLength === 0;
}

/** `pen.tint` is the stroke's packed colour. `masks` has one for each arrowhead that the stroke has. */
export function drawShapes(
  pen: Pen,
  stroke: Stroke,
  isOpaque: boolean,
  scale: number,
  masks: readonly HeadMask[],
): void {
  const { pieces, pieceEnd, heads } = stroke;
  const { matrix } = pen.space;
  // The shaft reaches into an arrowhead, so that no seam shows between the two.
  const overlap = isOpaque ? 1 / scale : 0;
  outer.copy(matrix);
  bar.width = stroke.width;
  bar.color = pen.tint as number;
  for (let i = 0; i < pieceEnd; i += 2) {
    const from = pieces[i] - (pieces[i] === stroke.from ? Math.min(overlap, heads[0].length / 2) : 0);
    const to = pieces[i + 1] + (pieces[i + 1] === stroke.to ? Math.min(overlap, heads[1].length / 2) : 0);
    drawPiece(pen, stroke, from, to);
  }
  for (let end = 0; end < heads.length; end++) {
    if (heads[end].length === 0) continue;
    matrix.copy(outer);
    masks[end].draw(pen, heads[end], scale);
  }
}

function drawPiece(pen: Pen, stroke: Stroke, from: number, to: number): void {
  const { route, cap, width } = stroke;
  const { knots } = route;
  const first = route.knotAfter(from);
  for (let at = first; at < route.end; at += Knot.Stride) {
    const isLast = knots[at + Knot.Distance] >= to || at === route.end - Knot.Stride;
    bar.startX = route.evaluate(at, route.shareOf(at, from)).x;
    bar.startY = route.y;
    bar.endX = route.evaluate(at, route.shareOf(at, to)).x;
    bar.endY = route.y;
    if (at === first && isLast) {
      drawBar(pen, cap);
      return;
    }
    const { startX, startY, endX, endY } = bar;
    const squared = cap === 'square' ? width / 2 / lengthOf(endX - startX, endY - startY) : 0;
    if (at === first) {
      bar.startX -= (endX - startX) * squared;
      bar.startY -= (endY - startY) * squared;
    } else if (isLast) {
      bar.endX += (endX - startX) * squared;
      bar.endY += (endY - startY) * squared;
    }
    drawBar(pen, 'butt');
    if (at !== first || cap === 'round') drawDisc(pen, startX, startY);
    if (!isLast) continue;
    if (cap === 'round') drawDisc(pen, endX, endY);
    return;
  }
}

function drawBar(pen: Pen, cap: Cap): void {
  pen.space.matrix.copy(outer);
  bar.cap = cap;
  bar.draw(pen);
}

function drawDisc(pen: Pen, x: number, y: number): void {
  bar.startX = bar.endX = x;
  bar.startY = bar.endY = y;
  drawBar(pen, 'round');
}
