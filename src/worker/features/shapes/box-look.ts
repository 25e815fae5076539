import { packColor } from '../../../shared/color.js';
import { BaseLook } from '../../render/looks/base-look.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import { CLEAR, multiplyColors } from '../../render/looks/tint.js';
import type { Pen } from '../../render/pen.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { RoundedBox } from './rounded-box.js';

const box = new Box();
const rounded = new RoundedBox();

/** A rectangle or an ellipse, whose stroke lies within the node's rectangle. It needs no texture. */
export class BoxLook extends BaseLook {
  #fill = 0;
  #stroke = 0;

  override update(): void {
    const { fill, stroke } = this.node.extras;
    this.#fill = fill === null && stroke !== null ? CLEAR : packColor(fill ?? 0) | 0;
    this.#stroke = stroke === null ? CLEAR : packColor(stroke) | 0;
  }

  draw(pen: Pen): void {
    const tint = packColor(pen.tint);
    this.#measure(pen.box);
    rounded.fill = multiplyColors(this.#fill, tint);
    if (rounded.line + rounded.radiusX === 0 && fillsWholePixels(pen)) {
      pen.tint = rounded.fill;
      pen.cover(solidFrame(), pen.box);
      return;
    }
    rounded.stroke = multiplyColors(this.#stroke, tint);
    rounded.draw(pen);
  }

  hit(x: number, y: number): number {
    const { left, top, width, height } = boxOf(this.node, box);
    x -= left;
    y -= top;
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return -1;
    if (this.node.extras.hitArea === 'bounds') return 0;
    this.#measure(box);
    const { radiusX, radiusY } = rounded;
    const across = Math.max(0, radiusX - x, radiusX + x - width) / radiusX;
    const down = Math.max(0, radiusY - y, radiusY + y - height) / radiusY;
    return across * across + down * down > 1 ? -1 : 0;
  }

  #measure({ width, height }: Box): void {
    const { shape, cornerRadius, stroke, strokeWidth } = this.node.extras;
    const radius = Math.min(cornerRadius, width / 2, height / 2);
    rounded.radiusX = shape === 'ellipse' ? width / 2 : radius;
    rounded.radiusY = shape === 'ellipse' ? height / 2 : radius;
    rounded.line = stroke === null ? 0 : strokeWidth;
  }
}

/** An upright rectangle keeps hard edges, so that neighbours leave no seam, unless it could fall between pixels. */
function fillsWholePixels({ space: { matrix }, box }: Pen): boolean {
  const { a, b, c, d } = matrix;
  const across = (Math.abs(a) + Math.abs(b)) * box.width;
  const down = (Math.abs(c) + Math.abs(d)) * box.height;
  const lean =
    Math.min(Math.abs(a), Math.abs(b)) * box.width + Math.min(Math.abs(c), Math.abs(d)) * box.height;
  return lean < 0.001 && Math.min(across, down) > 0.999;
}
