import { type Color, isGradient, packColor } from '../../../shared/color.js';
import { type Painting, painted } from '../../assets/scratch-canvas.js';
import { CanvasLook } from '../../render/looks/canvas-look.js';
import { paintWith } from '../../render/looks/paints.js';
import type { RasterWindow } from '../../render/looks/raster-window.js';
import type { Context } from '../../render/looks/shared-frames.js';
import { multiplyColors } from '../../render/looks/tint.js';
import { scaleAcross, scaleDown } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import { Box } from '../../scene/geometry.js';
import type { LookKind } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import type { Stroke } from './stroke.js';
import { markFill, markStroke, origin } from './stroke-marks.js';

/** What a `StrokeRaster` paints. */
export interface Stroked {
  readonly strokePaint: Color;
  readonly fillPaint: Color | null;
  /** Valid until anything else is traced. */
  trace(): Stroke;
}

const shifted = new Box();
const same = (a: Box, b: Box): boolean =>
  a.left === b.left && a.top === b.top && a.width === b.width && a.height === b.height;

/**
 * Any stroke, as an image of what shows. It is a white mask under a tint unless it has a fill or a gradient, so it is
 * no darker where it overlaps itself, and a change of colour paints nothing.
 */
export class StrokeRaster extends CanvasLook {
  readonly #subject: Stroked;
  /** What gradients are laid over. */
  readonly #box = new Box();
  /** Null for a mask. */
  #strokePaint: Color | null = null;
  #fillPaint: Color | null = null;
  #window!: RasterWindow;

  constructor(node: Node, kind: LookKind, subject: Stroked) {
    super(node, kind);
    this.#subject = subject;
  }

  invalidate(): void {
    this.stale = true;
  }

  /** For a stroke that lies within `reach` of `pen.box`. */
  drawAround(pen: Pen, reach: number): void {
    const { strokePaint, fillPaint } = this.#subject;
    const { box } = pen;
    const painted = fillPaint !== null || isGradient(strokePaint) ? strokePaint : null;
    this.stale ||= painted !== this.#strokePaint || fillPaint !== this.#fillPaint || !same(box, this.#box);
    this.#strokePaint = painted;
    this.#fillPaint = fillPaint;
    Object.assign(this.#box, box);
    // A clear texel all round keeps the edges smooth between pixels and under rotation.
    const marginX = reach + 2 / scaleAcross(pen);
    const marginY = reach + 2 / scaleDown(pen);
    this.ink.left = box.left - marginX;
    this.ink.top = box.top - marginY;
    this.ink.width = box.width + 2 * marginX;
    this.ink.height = box.height + 2 * marginY;
    if (painted === null) pen.tint = multiplyColors(packColor(strokePaint), packColor(pen.tint));
    this.draw(pen);
  }

  protected override rasterize(window: RasterWindow): Painting {
    const { columns, rows, scaleX, scaleY, box } = window;
    this.#window = window;
    origin.x = box.left;
    origin.y = box.top;
    this.#subject.trace().cut(box, Math.max(scaleX, scaleY));
    return painted(columns, rows, (context) => {
      context.scale(scaleX, scaleY);
      this.paint(context);
    });
  }

  protected paint(context: Context): void {
    const stroke = this.#subject.trace();
    const { scaleX, scaleY, box } = this.#window;
    const mask = (target: Context): void => {
      target.fillStyle = target.strokeStyle = '#fff';
      markStroke(target, stroke, scaleX, scaleY);
    };
    if (this.#strokePaint === null) {
      mask(context);
      return;
    }
    Object.assign(shifted, this.#box);
    shifted.left -= origin.x;
    shifted.top -= origin.y;
    paintWith(context, this.#strokePaint, shifted, (target) => {
      const paint = target.fillStyle;
      mask(target);
      target.fillStyle = paint;
      target.globalCompositeOperation = 'source-in';
      target.fillRect(0, 0, box.width, box.height);
    });
    context.globalCompositeOperation = 'destination-over';
    if (this.#fillPaint !== null)
      paintWith(context, this.#fillPaint, shifted, (target) => markFill(target, stroke.route));
  }
}
