import type { Color } from '../../../shared/color.js';
import type { DrawnLook, Pen } from '../../render/pen.js';
import { Box, boxOf } from '../../scene/geometry.js';
import type { LookKind } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import { PathPoint, tracePath } from '../../scene/svg-path.js';
import { boundsOfPath } from '../shapes/path-bounds.js';
import { ShapeLook } from '../shapes/shape.js';
import { lengthOf, type Route } from './route.js';
import { type Stroke, tracing } from './stroke.js';
import { type Stroked, StrokeRaster } from './stroke-raster.js';

/** A quarter of an ellipse is this many curves. */
const ARCS = 8;
const ARC_ANGLE = Math.PI / 2 / ARCS;
const HANDLE = (4 / 3) * Math.tan(ARC_ANGLE / 4);

const box = new Box();

/** A shape of whose outline only a part is drawn. It is measured and hit as the whole shape is. */
export class OutlineLook extends ShapeLook implements DrawnLook, Stroked {
  strokePaint: Color = 0;
  fillPaint: Color | null = null;
  readonly #raster: StrokeRaster;
  /** The last that was valid, and its points and their bounds if it is a path. */
  #shape = 'rect';
  #path: { readonly points: readonly number[]; readonly bounds: Box } | null = null;

  constructor(node: Node, kind: LookKind) {
    super(node, kind);
    this.#raster = new StrokeRaster(node, kind, this);
  }

  override update(): void {
    const { shape, stroke, fill } = this.node.extras;
    this.strokePaint = stroke ?? 0;
    this.fillPaint = fill;
    tracing.forget(this);
    this.#raster.invalidate();
    super.update();
    this.#take(shape ?? 'rect');
  }

  override draw(pen: Pen): void {
    this.#raster.drawAround(pen, 0);
  }

  override release(): void {
    super.release();
    this.#raster.release();
    tracing.forget(this);
  }

  trace(): Stroke {
    if (tracing.holds(this)) return tracing.stroke;
    const { strokeWidth, cornerRadius, drawn } = this.node.extras;
    const { width, height } = boxOf(this.node, box);
    const isEllipse = this.#shape === 'ellipse';
    const path = this.#path;
    const stroke = tracing.begin(this);
    const line = path ? strokeWidth : Math.min(strokeWidth, width / 2, height / 2);
    const radius = Math.max(0, Math.min(cornerRadius, width / 2, height / 2) - line / 2);
    // The whole stroke lies within the rectangle.
    box.left += line / 2;
    box.top += line / 2;
    box.width -= line;
    box.height -= line;
    stroke.route.clear();
    if (path) fitPath(stroke.route, path.points, path.bounds, box);
    else traceBox(stroke.route, box, isEllipse ? box.width / 2 : radius, isEllipse ? box.height / 2 : radius);
    stroke.width = line;
    stroke.cap = path ? 'round' : 'butt';
    stroke.join = path || isEllipse || cornerRadius > line / 4 ? 'round' : 'miter';
    stroke.dash = [];
    stroke.trim(0, stroke.route.length, drawn);
    return stroke;
  }

  #take(shape: string): void {
    if (shape === this.#shape) return;
    const isPath = shape !== 'rect' && shape !== 'ellipse';
    this.#path = isPath ? { points: tracePath(shape), bounds: boundsOfPath(shape) } : null;
    this.#shape = shape;
  }
}

/** Clockwise, from the left end of the top side. For an ellipse that is its top. */
function traceBox(route: Route, { left, top, width, height }: Box, radiusX: number, radiusY: number): void {
  route.moveTo(left + radiusX, top);
  for (let corner = 0; corner < 4; corner++) {
    const x = corner < 2 ? left + width - radiusX : left + radiusX;
    const y = corner === 0 || corner === 3 ? top + radiusY : top + height - radiusY;
    let sin = [0, 1, 0, -1][corner];
    let cos = [1, 0, -1, 0][corner];
    route.lineTo(x + radiusX * sin, y - radiusY * cos);
    for (let arc = 1; arc <= ARCS && radiusX > 0; arc++) {
      const firstX = x + radiusX * (sin + HANDLE * cos);
      const firstY = y - radiusY * (cos - HANDLE * sin);
      sin = Math.sin((corner * ARCS + arc) * ARC_ANGLE);
      cos = Math.cos((corner * ARCS + arc) * ARC_ANGLE);
      const secondX = x + radiusX * (sin - HANDLE * cos);
      const secondY = y - radiusY * (cos + HANDLE * sin);
      route.curveTo(firstX, firstY, secondX, secondY, x + radiusX * sin, y - radiusY * cos);
    }
  }
}

/** Stretches a traced path over the box. Its headings make curves again of the chords between its points. */
function fitPath(
  route: Route,
  points: readonly number[],
  bounds: Box,
  { left, top, width, height }: Box,
): void {
  const a = bounds.width ? width / bounds.width : 1;
  const d = bounds.height ? height / bounds.height : 1;
  const x = left + width / 2 - a * (bounds.left + bounds.width / 2);
  const y = top + height / 2 - d * (bounds.top + bounds.height / 2);
  for (let at = 0; at < points.length; at += PathPoint.Stride) {
    const before = Math.max(0, at - PathPoint.Stride);
    const startX = points[before + PathPoint.X];
    const startY = points[before + PathPoint.Y];
    const endX = points[at + PathPoint.X];
    const endY = points[at + PathPoint.Y];
    const from = points[before + PathPoint.Heading];
    const to = points[at + PathPoint.Heading];
    const third = lengthOf(endX - startX, endY - startY) / 3;
    if (points[at + PathPoint.Distance] === points[before + PathPoint.Distance]) {
      if (at === 0 || third > 0) route.moveTo(a * endX + x, d * endY + y);
    } else {
      route.curveTo(
        a * (startX + third * Math.cos(from)) + x,
        d * (startY + third * Math.sin(from)) + y,
        a * (endX - third * Math.cos(to)) + x,
        d * (endY - third * Math.sin(to)) + y,
        a * endX + x,
        d * endY + y,
      );
    }
  }
}
