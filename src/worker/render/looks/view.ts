import { packColor } from '../../../shared/color.js';
import { Box } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { State } from '../draw-list.js';
import type { Pen } from '../pen.js';

/** For `visiblePart`, where no rectangle limits it. */
export const PLANE = Object.assign(new Box(), { left: -1e300, top: -1e300, width: 2e300, height: 2e300 });

const inverse = new Matrix();
const part = new Box();

/** Device pixels for one unit of the pen's space, along its own x axis. */
export function scaleAcross({ space: { matrix } }: Pen): number {
  return Math.sqrt(matrix.a * matrix.a + matrix.b * matrix.b);
}

export function scaleDown({ space: { matrix } }: Pen): number {
  return Math.sqrt(matrix.c * matrix.c + matrix.d * matrix.d);
}

/** The part of `box` that the pen's clip may show, or null if there is none. Valid until the next call. */
export function visiblePart({ space: { matrix, clip } }: Pen, box: Box): Box | null {
  const { a, b, c, d, x, y } = inverse.copy(matrix).invert();
  const width = clip.right - clip.left;
  const height = clip.bottom - clip.top;
  const centreX = a * (clip.left + width / 2) + c * (clip.top + height / 2) + x;
  const centreY = b * (clip.left + width / 2) + d * (clip.top + height / 2) + y;
  const reachX = (Math.abs(a) * width + Math.abs(c) * height) / 2;
  const reachY = (Math.abs(b) * width + Math.abs(d) * height) / 2;
  part.left = Math.max(box.left, centreX - reachX);
  part.top = Math.max(box.top, centreY - reachY);
  part.width = Math.min(box.left + box.width, centreX + reachX) - part.left;
  part.height = Math.min(box.top + box.height, centreY + reachY) - part.top;
  // A flat matrix leaves NaN, which fails this too.
  return part.width > 0 && part.height > 0 ? part : null;
}

/** Whether an opaque item drawn now would let the one under it show through. */
export function showsLayers({ space: { alpha, state }, tint }: Pen): boolean {
  return alpha < 1 || (state & State.BlendMask) !== 0 || packColor(tint) >>> 24 !== 0;
}
