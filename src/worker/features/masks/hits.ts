import { Box, boxOf } from '../../scene/geometry.js';
import type { KeptMask } from '../../scene/mask.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix } from '../../scene/placement.js';
import { isOpaque, LEAST_ALPHA } from '../input/pick.js';

const box = new Box();

/** Whether a mask, or anything in it, paints at a point of its space. `pointerEvents` plays no part. */
export function paintsAt(node: Node, point: Matrix): boolean {
  if (!node.visible || node.alpha * 255 < LEAST_ALPHA) return false;
  const { extras, group } = node;
  const mask = extras.mask as KeptMask | null;
  const admitted = mask?.admits(node, point) ?? true;
  if (!admitted && !mask?.childrenOnly) return false;
  const { left, top, width, height } = boxOf(node, box);
  const u = (point.x - left) / width;
  const v = (point.y - top) / height;
  const inside = u >= 0 && u < 1 && v >= 0 && v < 1;

  const local = new Matrix();
  const partPaints = (part: Node): boolean =>
    !(part.flags & Flag.IsMask) && paintsAt(part, local.multiply(localMatrix(part, local).invert(), point));
  if (admitted && (inside || !extras.clip) && group?.children.some(partPaints)) return true;

  const { look } = node;
  if (look?.items) {
    point = new Matrix().set(
      1,
      0,
      0,
      1,
      extras.flipX ? -point.x : point.x,
      extras.flipY ? -point.y : point.y,
    );
    for (let index = 0; index < look.items.count; index++)
      if (partPaints(look.items.item(index))) return true;
    return false;
  }
  if (look) return look.hit ? look.hit(point.x, point.y) >= 0 : inside;
  return inside && node.frame !== null && isOpaque(node, u, v);
}
