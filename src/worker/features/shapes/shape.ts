import { packColor } from '../../../shared/color.js';
import { BaseLook } from '../../render/looks/base-look.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import { CLEAR, multiplyColors } from '../../render/looks/tint.js';
import type { Pen } from '../../render/pen.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { PathShape } from './path.js';
import { RoundedBox } from './rounded-box.js';

const box = new Box();
const rounded = new RoundedBox();

/** A rectangle, an ellipse or a path, whose stroke lies within the node's rectangle. */
export class ShapeLook extends BaseLook {
  pivotX = 0;
  pivotY = 0;

  /** The last that was asked for. The next two fields tell the last that was valid. */
  #asked = 'rect';
  #isEllipse = false;
  #path: PathShape | null = null;
  #line = 0;
  #radius = 0;
  #fill = 0;
  #stroke = 0;

  override update(): void {
    const { shape, fill, stroke, strokeWidth, cornerRadius } = this.node.extras;
    const filled = fill !== null || stroke === null;
    this.#fill = filled ? packColor(fill ?? 0) | 0 : CLEAR;
    this.#stroke = stroke === null ? CLEAR : packColor(stroke) | 0;
    this.#line = stroke === null ? 0 : strokeWidth;
    this.#radius = cornerRadius;
    try {
      this.#take(shape ?? 'rect');
    } finally {
      this.#path?.setStyle(filled, this.#line);
      this.#measure();
    }
  }

  draw(pen: Pen): void {
    if (this.#path) {
      this.#path.draw(pen, this.#fill, this.#stroke);
      return;
    }
    const tint = packColor(pen.tint);
    const fill = multiplyColors(this.#fill, tint);
    const stroke = multiplyColors(this.#stroke, tint);
    if (this.hasHardEdges(pen)) {
      pen.tint = fill;
      pen.cover(solidFrame(), pen.box);
      return;
    }
    rounded.fill = fill;
    rounded.stroke = stroke;
    rounded.draw(pen);
  }

  /** Null for a rectangle or an ellipse. */
  get path(): PathShape | null {
    return this.#path;
  }

  /** Its corners and its line at this size. Valid until the next call. */
  roundedOver({ width, height }: Box): RoundedBox {
    const radius = Math.min(this.#radius, width / 2, height / 2);
    rounded.radiusX = this.#isEllipse ? width / 2 : radius;
    rounded.radiusY = this.#isEllipse ? height / 2 : radius;
    rounded.line = this.#line;
    return rounded;
  }

  hasHardEdges(pen: Pen): boolean {
    const { line, radiusX } = this.roundedOver(pen.box);
    return !this.#path && line + radiusX === 0 && fillsWholePixels(pen);
  }

  hit(x: number, y: number): number {
    const { hitArea, flipX, flipY } = this.node.extras;
    const { left, top, width, height } = boxOf(this.node, box);
    x = flipX ? left + width - x : x - left;
    y = flipY ? top + height - y : y - top;
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return -1;
    if (hitArea === 'bounds') return 0;
    if (this.#path) return this.#path.contains(box, x, y) ? 0 : -1;
    const { radiusX, radiusY } = this.roundedOver(box);
    const across = Math.max(0, radiusX - x, radiusX + x - width) / radiusX;
    const down = Math.max(0, radiusY - y, radiusY + y - height) / radiusY;
    return across * across + down * down > 1 ? -1 : 0;
  }

  release(): void {
    this.#path?.release();
  }

  #take(shape: string): void {
    if (shape === this.#asked) return;
    this.#asked = shape;
    const path = shape === 'rect' || shape === 'ellipse' ? null : new PathShape(shape);
    this.release();
    this.#path = path;
    this.#isEllipse = shape === 'ellipse';
  }

  #measure(): void {
    const line = this.#line;
    const bounds = this.#path?.bounds;
    this.width = bounds ? bounds.width + line : 0;
    this.height = bounds ? bounds.height + line : 0;
    // The path's own origin stays at the node's position.
    this.pivotX = bounds && this.width ? (line / 2 - bounds.left) / this.width : 0;
    this.pivotY = bounds && this.height ? (line / 2 - bounds.top) / this.height : 0;
  }
}

/** An upright rectangle keeps hard edges, so that neighbours leave no seam, unless it could fall between pixels. */
function fillsWholePixels({ space: { matrix }, box }: Pen): boolean {
  const a = Math.abs(matrix.a * box.width);
  const b = Math.abs(matrix.b * box.width);
  const c = Math.abs(matrix.c * box.height);
  const d = Math.abs(matrix.d * box.height);
  return Math.min(a + d, b + c) < 0.001 && Math.min(a + b, c + d) > 0.999;
}
