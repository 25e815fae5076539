// Chromium does not smooth a clip on an OffscreenCanvas. There, the items that reach a rounded edge are painted again,
// fainter each time, through rings a fraction of a pixel wide. Unlike a buffer, that keeps their blends.

import { keepsBitmaps, pixelsPainted } from '../../assets/scratch-canvas.js';
import type { Painter, Pass, RoundedClips } from '../../render/canvas2d/painter.js';
import {
  type Clip,
  type DrawList,
  Item,
  type Rounding,
  SHAPE_MARGIN,
  State,
  type TurnedClip,
} from '../../render/draw-list.js';
import type { Context } from '../../render/looks/shared-frames.js';
import { Bounds } from '../../scene/bounds.js';

/** Levels of coverage above none. */
const LEVELS = 4;
/** How far inside the edge a pixel's centre must be, to have this level. */
const insetFor = (level: number): number => (level - 0.5) / LEVELS - 0.5;

const radii = { x: 0, y: 0 };
const item = new Bounds();
let smoothsClips: boolean | undefined;

class RimPass implements Pass {
  cover = 1;
  /** Null for the pass that paints the inside. */
  edge: TurnedClip | null = null;
  list: DrawList | null = null;

  skips(at: number): boolean {
    const { edge, list } = this;
    if (!edge || !list) return false;
    const { left, top, right, bottom } = list.measure(at / Item.Words, item);
    return (
      holds(edge, left, top) &&
      holds(edge, right, top) &&
      holds(edge, left, bottom) &&
      holds(edge, right, bottom)
    );
  }
}
const pass = new RimPass();

export const paintRoundedRun: RoundedClips['paintRun'] = (painter, context, list, start) => {
  const { words } = list;
  const index = words[start + Item.State] >> State.ClipShift;
  let end = start;
  while (
    end < list.count * Item.Words &&
    (!words[end + Item.Region] || words[end + Item.State] >> State.ClipShift === index)
  )
    end += Item.Words;
  const { turned } = list.clips[index] as Clip;
  smoothsClips ??= keepsBitmaps() || probeClips();
  pass.list = list;
  paintPass(painter, context, start, end, turned, null, LEVELS);
  for (let edge = turned; edge && !smoothsClips; edge = edge.parent) {
    for (let level = 1; level < LEVELS && edge.rounding; level++)
      paintPass(painter, context, start, end, turned, edge, level);
  }
  pass.list = null;
  return end;
};

/** Paints the ring of one level around `edge`, or else the inside of the whole chain. No two passes share a pixel. */
function paintPass(
  painter: Painter,
  context: Context,
  start: number,
  end: number,
  chain: TurnedClip | null,
  edge: TurnedClip | null,
  level: number,
): void {
  pass.edge = edge;
  pass.cover = level / LEVELS;
  context.save();
  let inset = smoothsClips ? 0 : insetFor(LEVELS);
  for (let turned = chain; turned; turned = turned.parent) {
    const { a, b, c, d, x, y, rounding } = turned;
    if (!rounding) continue;
    const across = 2 * (rounding.halfWidth + SHAPE_MARGIN);
    const down = 2 * (rounding.halfHeight + SHAPE_MARGIN);
    context.setTransform(a / across, b / across, c / down, d / down, x + (a + c) / 2, y + (b + d) / 2);
    context.beginPath();
    if (turned === edge) {
      addOutline(context, rounding, insetFor(level));
      addOutline(context, rounding, insetFor(level + 1));
      inset = 0;
    } else addOutline(context, rounding, inset);
    context.clip('evenodd');
  }
  painter.paintItems(pass.list as DrawList, start, end, pass);
  context.restore();
}

function addOutline(
  context: Context,
  { halfWidth, halfHeight, radiusX, radiusY }: Rounding,
  inset: number,
): void {
  const right = Math.max(0, halfWidth - inset);
  const bottom = Math.max(0, halfHeight - inset);
  radii.x = Math.max(0, radiusX - inset);
  radii.y = Math.max(0, radiusY - inset);
  context.roundRect(-right, -bottom, 2 * right, 2 * bottom, radii);
}

/** Whether a point lies a pixel or more inside a rounded clip. */
function holds({ a, b, c, d, x, y, rounding }: TurnedClip, pointX: number, pointY: number): boolean {
  const { halfWidth, halfHeight, radiusX, radiusY } = rounding as Rounding;
  const area = a * d - b * c;
  const u = ((pointX - x) * d - (pointY - y) * c) / area;
  const v = ((pointY - y) * a - (pointX - x) * b) / area;
  const across = Math.max(0, Math.abs(2 * u - 1) * (halfWidth + SHAPE_MARGIN) + 1 - halfWidth + radiusX);
  const down = Math.max(0, Math.abs(2 * v - 1) * (halfHeight + SHAPE_MARGIN) + 1 - halfHeight + radiusY);
  return (across && across / radiusX) ** 2 + (down && down / radiusY) ** 2 <= 1;
}

/** Whether the edge of a round clip leaves any pixel partly covered. */
function probeClips(): boolean {
  const { data } = pixelsPainted(8, 8, (context) => {
    context.arc(0, 0, 7, 0, 2 * Math.PI);
    context.clip();
    context.fillRect(0, 0, 8, 8);
  });
  return data.some((level) => level > 0 && level < 255);
}
