import { CanvasLook } from '../../render/looks/canvas-look.js';
import { paintWith } from '../../render/looks/paints.js';
import type { Context } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import { Box } from '../../scene/geometry.js';
import { ShapeLook } from '../shapes/shape.js';

/** A shape whose fill or stroke is a gradient, which is painted where a plain one is worked out by the renderer. */
export class GradientShapeLook extends CanvasLook {
  pivotX = 0;
  pivotY = 0;
  /** Its size, outline and hits are those of a plain one. */
  readonly #plain = new ShapeLook(this.node, this.kind);
  readonly #box = new Box();

  override update(): void {
    const plain = this.#plain;
    this.stale = true;
    try {
      plain.update();
    } finally {
      this.width = plain.width;
      this.height = plain.height;
      this.pivotX = plain.pivotX;
      this.pivotY = plain.pivotY;
    }
  }

  hit(x: number, y: number): number {
    return this.#plain.hit(x, y);
  }

  override draw(pen: Pen): void {
    const { left, top, width, height } = pen.box;
    const { matrix } = pen.space;
    const { ink } = this;
    matrix.x += matrix.a * left + matrix.c * top;
    matrix.y += matrix.b * left + matrix.d * top;
    // A clear texel all round keeps the edges smooth. A plain upright rectangle leaves no seam without one.
    const margin = this.#plain.hasHardEdges(pen)
      ? 0
      : 1 / Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    this.stale ||= (margin === 0) !== (ink.left === 0);
    this.#box.width = width;
    this.#box.height = height;
    ink.left = ink.top = -margin;
    ink.width = width + 2 * margin;
    ink.height = height + 2 * margin;
    super.draw(pen);
  }

  protected paint(context: Context): void {
    const { fill, stroke, strokeWidth } = this.node.extras;
    const box = this.#box;
    if (fill !== null) paintWith(context, fill, box, this.#fill, true);
    if (stroke !== null && strokeWidth > 0) paintWith(context, stroke, box, this.#stroke, fill === null);
  }

  /** It reaches the middle of the stroke. */
  readonly #fill = (context: Context): void => {
    const { path } = this.#plain;
    // With hard edges its last texels are filled whole, or a neighbour would meet it in a seam.
    if (this.ink.left === 0) context.fillRect(0, 0, 2 * this.#box.width + 1, 2 * this.#box.height + 1);
    else context.fill(path ? path.outlineOver(context, this.#box) : this.#rounded(new Path2D(), 0.5));
  };

  readonly #stroke = (context: Context): void => {
    const { path } = this.#plain;
    if (path) context.stroke(path.outlineOver(context, this.#box));
    else context.fill(this.#rounded(this.#rounded(new Path2D(), 0), 1), 'evenodd');
  };

  /** Adds the outline that lies this share of the stroke's width in from the edge. */
  #rounded(outline: Path2D, share: number): Path2D {
    const { width, height } = this.#box;
    const { line, radiusX, radiusY } = this.#plain.roundedOver(this.#box);
    const inset = Math.min(line, width / 2, height / 2) * share;
    const radii = { x: Math.max(0, radiusX - inset), y: Math.max(0, radiusY - inset) };
    outline.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, radii);
    return outline;
  }
}
