import { ClipSlot } from '../../render/clip-slot.js';
import { type Rounding, SHAPE_MARGIN } from '../../render/draw-list.js';
import type { Pen } from '../../render/pen.js';
import { type Box, boxOf } from '../../scene/geometry.js';
import type { Resource } from '../../scene/group.js';
import type { Node } from '../../scene/node.js';

export const isBox = ({ extras: { shape } }: Node): boolean =>
  shape === null || shape === 'rect' || shape === 'ellipse';

const radiusOf = ({ extras }: Node, { width, height }: Box, side: number): number =>
  extras.shape === 'ellipse' ? side / 2 : Math.min(extras.cornerRadius, width / 2, height / 2);

/** Whether a point of the node's space is in its rounded rectangle or its ellipse. */
export function boxContains(node: Node, box: Box, x: number, y: number): boolean {
  const { left, top, width, height } = box;
  x -= left;
  y -= top;
  if (!(x >= 0 && y >= 0 && x < width && y < height)) return false;
  const radiusX = radiusOf(node, box, width);
  const radiusY = radiusOf(node, box, height);
  const across = Math.max(0, radiusX - x, radiusX + x - width) / radiusX;
  const down = Math.max(0, radiusY - y, radiusY + y - height) / radiusY;
  return !(Math.hypot(across, down) > 1);
}

/** Cuts to a rectangle or an ellipse with no buffer. Its edges are those that the shape has when it is drawn. */
export class RoundedClip implements Resource {
  readonly #slot = new ClipSlot();
  readonly #rounding: Rounding = { halfWidth: 0, halfHeight: 0, radiusX: 0, radiusY: 0 };

  /** For a pen in the node's space. Items under a clip that changed need a new stamp. */
  apply(pen: Pen, node: Node): void {
    const box = boxOf(node, pen.box);
    const { a, b, c, d } = pen.space.matrix;
    // Device pixels for each unit, at right angles to the edges.
    const area = Math.abs(a * d - b * c);
    const scaleX = area / Math.sqrt(c * c + d * d);
    const scaleY = area / Math.sqrt(a * a + b * b);
    const rounding = this.#rounding;
    rounding.halfWidth = (box.width / 2) * scaleX;
    rounding.halfHeight = (box.height / 2) * scaleY;
    rounding.radiusX = radiusOf(node, box, box.width) * scaleX;
    rounding.radiusY = radiusOf(node, box, box.height) * scaleY;
    const isUpright = Math.min(Math.abs(a) + Math.abs(d), Math.abs(b) + Math.abs(c)) < 1e-6;
    const isSmooth =
      (rounding.radiusX > 0 || !isUpright) && Math.min(rounding.halfWidth, rounding.halfHeight) > 1e-4;
    if (isSmooth) {
      box.left -= SHAPE_MARGIN / scaleX;
      box.top -= SHAPE_MARGIN / scaleY;
      box.width += (2 * SHAPE_MARGIN) / scaleX;
      box.height += (2 * SHAPE_MARGIN) / scaleY;
    }
    this.#slot.apply(pen, isSmooth ? rounding : undefined);
  }

  release(): void {
    this.#slot.release();
  }
}
