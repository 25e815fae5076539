// A stroke on a 2D context.

import type { Context } from '../../render/looks/shared-frames.js';
import type { Cap } from './line-data.js';
import { Knot, type Route, Step } from './route.js';
import { HEAD_SPREAD, MITER_LIMIT, type Stroke } from './stroke.js';
import { thin } from './thinning.js';

/** The time that a canvas takes to stroke a path grows far faster than the path, so it gets this many steps at a time. */
const STEPS_AT_ONCE = 16;

/**
 * What is taken from every coordinate. A canvas works in single precision, which at a deep zoom is too coarse for
 * points that are far from its origin.
 */
export const origin = { x: 0, y: 0 };

/** Marks the pieces that were cut, and the arrowheads. They overlap, so the context's styles must be opaque. */
export function markStroke(context: Context, stroke: Stroke, scaleX: number, scaleY: number): void {
  const { route, pieces, pieceEnd, cap, heads } = stroke;
  const pixel = 1 / Math.min(scaleX, scaleY);
  context.lineWidth = stroke.width;
  context.lineJoin = stroke.join;
  context.lineCap = cap;
  context.miterLimit = MITER_LIMIT;
  context.globalAlpha = stroke.density;
  context.beginPath();
  let steps = 0;
  for (let i = 0; i < pieceEnd; i += 2) {
    // The shaft reaches into an arrowhead, so that no seam shows between the two.
    const from = pieces[i] - (pieces[i] === stroke.from ? Math.min(pixel, heads[0].length / 2) : 0);
    const to = pieces[i + 1] + (pieces[i + 1] === stroke.to ? Math.min(pixel, heads[1].length / 2) : 0);
    const count = 1 + (route.knotAfter(to) - route.knotAfter(from)) / Knot.Stride;
    if (count > 4 * STEPS_AT_ONCE) markInParts(context, thin(route, from, to, 1 / scaleX), cap, pixel);
    else if (from === 0 && to > route.length && route.closed) {
      addPiece(context, route, 0, route.length);
      context.closePath();
    } else addPiece(context, route, from, to);
    steps += count;
    if (steps < STEPS_AT_ONCE) continue;
    flush(context);
    steps = 0;
  }
  flush(context);
  context.globalAlpha = 1;
  for (const { x, y, alongX, alongY, length } of heads) {
    if (length === 0) continue;
    const baseX = x - alongX - origin.x;
    const baseY = y - alongY - origin.y;
    context.beginPath();
    context.moveTo(x - origin.x, y - origin.y);
    context.lineTo(baseX - alongY * HEAD_SPREAD, baseY + alongX * HEAD_SPREAD);
    context.lineTo(baseX + alongY * HEAD_SPREAD, baseY - alongX * HEAD_SPREAD);
    context.fill();
  }
}

export function markFill(context: Context, route: Route): void {
  context.beginPath();
  if (route.length > 0) addPiece(context, route, 0, route.length);
  context.fill();
}

function flush(context: Context): void {
  context.stroke();
  context.beginPath();
}

/** The parts meet in the middle of steps, where there is no join, and overlap there. */
function markInParts(context: Context, route: Route, cap: Cap, pixel: number): void {
  const { knots, length } = route;
  // On the inside of a bend, the ends of two parts lean towards each other.
  const overlap = pixel + context.lineWidth / 4;
  const stride = STEPS_AT_ONCE * Knot.Stride;
  if (cap !== 'butt') {
    addPiece(context, route, 0, pixel / 16);
    addPiece(context, route, length - pixel / 16, length);
  }
  flush(context);
  context.lineCap = 'butt';
  for (let at = stride, start = 0; start < length; at += stride) {
    const middle =
      at < route.end ? (knots[at - Knot.Stride + Knot.Distance] + knots[at + Knot.Distance]) / 2 : length;
    addPiece(context, route, Math.max(0, start - overlap), Math.min(length, middle + overlap));
    flush(context);
    start = middle;
  }
  context.lineCap = cap;
}

function addPiece(context: Context, route: Route, from: number, to: number): void {
  const { knots } = route;
  const { x, y } = origin;
  const first = route.knotAfter(from);
  route.locate(from);
  context.moveTo(route.x - x, route.y - y);
  for (let at = first; at < route.end && knots[at - Knot.Stride + Knot.Distance] < to; at += Knot.Stride) {
    const step: Step = knots[at + Knot.Step];
    const end = route.shareOf(at, to);
    const { x: endX, y: endY } = route.evaluate(at, end);
    if (step === Step.Move) context.moveTo(endX - x, endY - y);
    else if (step === Step.Line) context.lineTo(endX - x, endY - y);
    else {
      const start = route.shareOf(at, from);
      const { x: firstX, y: firstY } = route.evaluate(at, start, start, end);
      route.evaluate(at, start, end, end);
      context.bezierCurveTo(firstX - x, firstY - y, route.x - x, route.y - y, endX - x, endY - y);
    }
  }
}
