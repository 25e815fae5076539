import { packColor } from '../../../shared/color.js';
import { Column } from '../../../shared/props.js';
import type { Frame } from '../../assets/frame.js';
import { painted } from '../../assets/scratch-canvas.js';
import { Region, Texture } from '../../assets/texture.js';
import { BaseLook } from '../../render/looks/base-look.js';
import {
  type Context,
  frameOver,
  SharedFrames,
  scratchContext,
  solidFrame,
} from '../../render/looks/shared-frames.js';
import { multiplyColors } from '../../render/looks/tint.js';
import { affordable, scaleAcross, scaleDown, visiblePart } from '../../render/looks/view.js';
import type { Pen } from '../../render/pen.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { Node } from '../../scene/node.js';
import { boundsOfPath } from './path-bounds.js';

const box = new Box();
/** Stands in for the fill, then for the stroke. Unlike arguments to `pen.frame`, its cells box no numbers. */
const standIn = new Node();
standIn.block[standIn.row + Column.AnchorX] = standIn.block[standIn.row + Column.AnchorY] = 0.5;

/**
 * A rectangle, an ellipse or a path, whose stroke lies within the node's rectangle. Fill and stroke are white
 * masks under a tint, so shapes of one outline share them, and a change of colour paints nothing.
 */
export class ShapeLook extends BaseLook {
  pivotX = 0;
  pivotY = 0;

  /** The last valid shape, and the last that was asked for. */
  #shape = 'rect';
  #askedShape = 'rect';
  /** Null unless the shape is a path. */
  #bounds: Box | null = null;
  #path: Path2D | undefined;
  #lineWidth = 0;
  #radius = 0;
  #filled = false;

  readonly #masks = new SharedFrames();
  #stale = true;
  /** The scale that the masks were chosen for, and the width of a texel of theirs. */
  #scaleX = 0;
  #scaleY = 0;
  #texelX = 0;
  #texelY = 0;
  #boxWidth = 0;
  #boxHeight = 0;

  override update(): void {
    const { extras } = this.node;
    const shape = extras.shape ?? 'rect';
    const lineWidth = extras.stroke === null ? 0 : extras.strokeWidth;
    const filled = extras.fill !== null || extras.stroke === null;
    if (lineWidth !== this.#lineWidth || extras.cornerRadius !== this.#radius || filled !== this.#filled) {
      this.#lineWidth = lineWidth;
      this.#radius = extras.cornerRadius;
      this.#filled = filled;
      this.#stale = true;
    }
    this.#path = undefined;
    try {
      if (shape !== this.#askedShape) {
        this.#askedShape = shape;
        this.#bounds = shape === 'rect' || shape === 'ellipse' ? null : boundsOfPath(shape);
        this.#shape = shape;
        this.#stale = true;
      }
    } finally {
      this.#measure();
    }
  }

  draw(pen: Pen): void {
    const { left, top, width, height } = pen.box;
    const { fill, stroke } = this.node.extras;
    const isPlain = this.#shape === 'rect' && this.#filled && this.#radius + this.#lineWidth === 0;
    if (isPlain) this.release();
    else {
      const rescaled =
        Math.abs(scaleAcross(pen) / this.#scaleX - 1) + Math.abs(scaleDown(pen) / this.#scaleY - 1);
      if (this.#stale || !(rescaled < 1e-6) || width !== this.#boxWidth || height !== this.#boxHeight) {
        if (!visiblePart(pen, pen.box)) return;
        this.#chooseMasks(pen);
      }
    }
    const masks = this.#masks.frames;
    const { block, row } = standIn;
    pen.reserve(2);
    block[row + Column.X] = left + width / 2;
    block[row + Column.Y] = top + height / 2;
    for (let i = 0; i < (masks?.length ?? 1); i++) {
      const frame = masks?.[i] ?? solidFrame();
      const color = i === 0 && this.#filled ? fill : stroke;
      standIn.frame = frame;
      standIn.tint = multiplyColors(packColor(color ?? 0), packColor(pen.tint));
      block[row + Column.ScaleX] = masks ? this.#texelX : width / frame.width;
      block[row + Column.ScaleY] = masks ? this.#texelY : height / frame.height;
      pen.sprite(standIn);
    }
  }

  hit(x: number, y: number): number {
    const { hitArea, flipX, flipY } = this.node.extras;
    const { left, top, width, height } = boxOf(this.node, box);
    x = flipX ? left + width - x : x - left;
    y = flipY ? top + height - y : y - top;
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return -1;
    if (hitArea === 'bounds') return 0;
    if (!this.#bounds) {
      const radiusX = this.#cornerRadius(width, height);
      const radiusY = this.#cornerRadius(height, width);
      const across = Math.max(0, radiusX - x, radiusX + x - width) / radiusX;
      const down = Math.max(0, radiusY - y, radiusY + y - height) / radiusY;
      return across * across + down * down > 1 ? -1 : 0;
    }
    const context = scratchContext();
    if (!context) return 0;
    this.#path ??= this.#outline(width, height, context);
    setLine(context, this.#lineWidth);
    const inFill = this.#filled && context.isPointInPath(this.#path, x, y);
    return inFill || (this.#lineWidth > 0 && context.isPointInStroke(this.#path, x, y)) ? 0 : -1;
  }

  release(): void {
    this.#masks.release();
    this.#stale = true;
  }

  #measure(): void {
    const lineWidth = this.#lineWidth;
    const bounds = this.#bounds;
    this.width = bounds ? bounds.width + lineWidth : 0;
    this.height = bounds ? bounds.height + lineWidth : 0;
    // The path's own origin stays at the node's position.
    this.pivotX = bounds && this.width ? (lineWidth / 2 - bounds.left) / this.width : 0;
    this.pivotY = bounds && this.height ? (lineWidth / 2 - bounds.top) / this.height : 0;
  }

  #cornerRadius(side: number, otherSide: number): number {
    return Math.min(side / 2, this.#shape === 'rect' ? Math.min(this.#radius, otherSide / 2) : Infinity);
  }

  /** The middle of the stroke, in a rectangle at 0, 0. Sets the context up to stroke it. */
  #outline(width: number, height: number, context: Context): Path2D {
    const path = new Path2D();
    const bounds = this.#bounds;
    // Two strokes that meet already cover a box.
    const line = bounds ? this.#lineWidth : Math.min(this.#lineWidth, width / 2, height / 2);
    setLine(context, line);
    if (bounds) {
      const a = bounds.width ? (width - line) / bounds.width : 1;
      const d = bounds.height ? (height - line) / bounds.height : 1;
      const e = (width - a * bounds.width) / 2 - a * bounds.left;
      const f = (height - d * bounds.height) / 2 - d * bounds.top;
      path.addPath(new Path2D(this.#shape), { a, d, e, f });
    } else {
      const x = Math.max(0, this.#cornerRadius(width, height) - line / 2);
      const y = Math.max(0, this.#cornerRadius(height, width) - line / 2);
      context.lineJoin = 'miter';
      path.roundRect(line / 2, line / 2, width - line, height - line, { x, y });
    }
    return path;
  }

  #chooseMasks(pen: Pen): void {
    const { width, height } = pen.box;
    this.#scaleX = scaleAcross(pen);
    this.#scaleY = scaleDown(pen);
    const across = width * roundScaleUp(this.#scaleX);
    const down = height * roundScaleUp(this.#scaleY);
    const columns = Math.ceil(affordable(across, down) - 1e-3) || 1;
    const rows = Math.ceil(affordable(down, across) - 1e-3) || 1;
    const same = !this.#stale && width === this.#boxWidth && height === this.#boxHeight;
    if (!same || width / columns !== this.#texelX || height / rows !== this.#texelY) {
      this.#takeMasks(width, height, columns, rows);
    }
  }

  #takeMasks(width: number, height: number, columns: number, rows: number): void {
    const mask = (verb: 'fill' | 'stroke'): Frame => {
      // A clear texel all round keeps the edge smooth between pixels and under rotation.
      const pixels = painted(columns + 2, rows + 2, (context) => {
        context.setTransform(columns / width, 0, 0, rows / height, 1, 1);
        context.fillStyle = context.strokeStyle = '#fff';
        (context[verb] as (path: Path2D) => void)(this.#outline(width, height, context));
      });
      return frameOver(new Region(new Texture(pixels)));
    };
    const line = this.#lineWidth;
    const radius = this.#radius;
    // In proportion to the size, so that equal shapes in different units share too.
    const measures = [line / width, line / height, radius / width, radius / height];
    this.#masks.take([columns, rows, measures, this.#filled, this.#shape], () => [
      ...(this.#filled ? [mask('fill')] : []),
      ...(line > 0 ? [mask('stroke')] : []),
    ]);
    this.#boxWidth = width;
    this.#boxHeight = height;
    this.#texelX = width / columns;
    this.#texelY = height / rows;
    this.#stale = false;
  }
}

function setLine(context: Context, width: number): void {
  context.lineWidth = width;
  context.lineJoin = context.lineCap = 'round';
}

/** Four steps to each doubling, which hold the usual pixel ratios exactly. */
function roundScaleUp(scale: number): number {
  const step = 2 ** (Math.floor(Math.log2(scale)) - 2);
  return Math.ceil(scale / step - 1e-6) * step;
}
