import { type Color, isGradient, packColor } from '../../../shared/color.js';
import { Column } from '../../../shared/props.js';
import { multiplyColors } from '../../render/looks/tint.js';
import { scaleAcross, scaleDown, showsLayers, visiblePart } from '../../render/looks/view.js';
import { Dependence, type DrawnLook, type Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { HIT_SLACK, type LookKind } from '../../scene/look.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import type { BarStyle } from './bar-table.js';
import { isUnmoved } from './ends.js';
import type { LineData } from './line-data.js';
import { Link } from './links.js';
import { lengthOf } from './route.js';
import { HEAD_SPREAD, headLengthFor, MITER_LIMIT, type Stroke, tracing } from './stroke.js';
import { type Stroked, StrokeRaster } from './stroke-raster.js';
import { bar, drawShapes, HeadMask, LONGEST_BAR, MOST_STEPS, suitsShapes } from './stroke-shapes.js';
import { tracePoints } from './trace-points.js';

/** A rectangle with no width could not be placed by its anchor. */
const THINNEST = 1e-9;
const NO_MASKS: readonly HeadMask[] = [];

const placing = new Matrix();
const onStage = new Matrix();
const bounds = new Bounds();
const box = new Box();
const style: BarStyle = { width: 0, cap: 'butt', color: 0, leastScale: 0 };

/**
 * A line or a link. A straight one is drawn as shapes where those give the same picture, and any other as a raster.
 * Its stroke is laid out in the node's own space, which with `fixedWidth` is first scaled to the units of the stage.
 */
export class LineLook implements DrawnLook, Stroked {
  width = 0;
  height = 0;
  pivotX = 0;
  pivotY = 0;
  margin = 0;
  strokePaint: Color = 0;
  fillPaint: Color | null = null;

  readonly #node: Node;
  #line!: LineData;
  #link: Link | null = null;
  #points!: readonly number[];
  #thickness = 0;
  #drawn = 0;
  #dashOffset = 0;
  /** The stroke's, packed. */
  #color = 0;
  /** Whether it is one plain bar from point to point, and else whether shapes may still do. */
  #isBar = false;
  #isSimple = false;
  /** How far the stroke may reach from its route. */
  #reach = 0;
  /** From its own space to that of the stroke. */
  #scaleX = 1;
  #scaleY = 1;
  #raster: StrokeRaster | null = null;
  #masks = NO_MASKS;

  constructor(
    node: Node,
    readonly kind: LookKind,
  ) {
    this.#node = node;
  }

  /** A link that comes onto the stage has yet to follow its sprites. */
  get outdated(): boolean {
    return this.#link?.isFollowing === false;
  }

  update(): void {
    if (this.#node.flags & Flag.InRuns) {
      this.#link?.table.read(this.#link);
      this.reshape();
      return;
    }
    const { stroke, fill, strokeWidth, drawn, dashOffset } = this.#node.extras;
    const line = this.#node.extras.line as LineData;
    this.strokePaint = stroke ?? 0;
    this.fillPaint = line.closed ? fill : null;
    const thickness = stroke === null && this.fillPaint !== null ? 0 : strokeWidth;
    const isNew =
      line !== this.#line ||
      thickness !== this.#thickness ||
      drawn !== this.#drawn ||
      dashOffset !== this.#dashOffset;
    if (line !== this.#line) this.#take(line);
    this.#thickness = thickness;
    this.#drawn = drawn;
    this.#dashOffset = dashOffset;
    this.#classify();
    tracing.forget(this);
    if (this.#link?.join() || isNew) this.reshape();
  }

  /** Its points have moved. Its rectangle is around them and the stroke, with their origin at the node's position. */
  reshape(): void {
    const points = this.#points;
    tracing.forget(this);
    this.#raster?.invalidate();
    if (points.length === 0 || this.#link?.isLoose)
      bounds.left = bounds.top = bounds.right = bounds.bottom = 0;
    else if (this.#line.smooth) {
      const { route } = tracing.begin(null);
      tracePoints(route, points, this.#line, IDENTITY);
      route.measure(bounds);
    } else measure(points);
    const border = this.#border;
    this.width = Math.max(THINNEST, bounds.right - bounds.left + border);
    this.height = Math.max(THINNEST, bounds.bottom - bounds.top + border);
    this.pivotX = (border / 2 - bounds.left) / this.width;
    this.pivotY = (border / 2 - bounds.top) / this.height;
  }

  draw(pen: Pen): void {
    if (this.#link?.isLoose) {
      this.#link.dieWithEnds();
      return;
    }
    const { a, b, c, d } = pen.space.matrix;
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    if (!(scale > 0)) return;
    const isShort = (this.width + this.height) * scale < LONGEST_BAR;
    if (this.#isBar && isShort && !this.#line.fixedWidth) this.#drawBar(pen);
    else this.#drawStroke(pen);
    if (this.#line.fixedWidth) this.#widenMargin();
    if (this.#isBar && this.#link) this.#offerToTable(this.#link);
  }

  drawRun(pen: Pen, siblings: readonly Node[], from: number, limit: number, inherited: number): number {
    const link = this.#link as Link;
    return link.table.draw(pen, siblings, from, limit, inherited, link.row);
  }

  hit(x: number, y: number, slack = 0): number {
    const node = this.#node;
    const { hitArea, flipX, flipY } = node.extras;
    const { left, top, width, height } = boxOf(node, box);
    const outside = Math.max(left - x, top - y, x - left - width, y - top - height);
    if (this.#link?.isLoose) return -1;
    if (hitArea === 'bounds') return outside <= 0 ? 0 : -1;
    if (!(outside <= this.margin + slack)) return -1;
    if (this.#line.fixedWidth) {
      this.#rescale(stageMatrix(node, onStage));
      slack = HIT_SLACK;
    }
    x = (flipX ? 2 * left + width - x : x) * this.#scaleX;
    y = (flipY ? 2 * top + height - y : y) * this.#scaleY;
    const stroke = this.trace();
    return stroke.touches(x, y, slack) || (this.fillPaint !== null && stroke.route.encloses(x, y)) ? 0 : -1;
  }

  release(): void {
    this.#dropRaster();
    this.#dropMasks();
    this.#link?.leave();
    tracing.forget(this);
  }

  trace(): Stroke {
    if (tracing.holds(this)) return tracing.stroke;
    const line = this.#line;
    const stroke = tracing.begin(this);
    tracePoints(stroke.route, this.#points, line, this.#fit());
    stroke.width = this.#thickness;
    stroke.cap = line.cap;
    stroke.join = line.join;
    stroke.dash = line.dash;
    stroke.dashOffset = this.#dashOffset;
    const end = stroke.route.length - line.insetAtEnd;
    stroke.trim(line.insetAtStart, end, this.#drawn, line.arrowAtStart, line.arrowAtEnd);
    return stroke;
  }

  /** What the stroke adds to the sides of its rectangle. */
  get #border(): number {
    return this.#line.fixedWidth ? 0 : this.#thickness;
  }

  #take(line: LineData): void {
    this.#link?.leave();
    this.#line = line;
    this.#link = line.sprites.length > 0 ? new Link(this.#node, line, this) : null;
    this.#points = this.#link?.points ?? line.coordinates;
    if (!line.fixedWidth) this.#scaleX = this.#scaleY = 1;
    if (!(line.arrowAtStart || line.arrowAtEnd)) this.#dropMasks();
  }

  #classify(): void {
    const line = this.#line;
    const { extras, block, row } = this.#node;
    const count = line.coordinates.length / 2;
    const hasArrow = line.arrowAtStart || line.arrowAtEnd;
    const isTinted = this.fillPaint === null && !isGradient(this.strokePaint);
    const isWhole = this.#drawn >= 1 && line.dash.length + line.insetAtStart + line.insetAtEnd === 0;
    const isUnfitted =
      (extras.width ?? extras.height) === null &&
      Number.isNaN(block[row + Column.AnchorX]) &&
      Number.isNaN(block[row + Column.AnchorY]);
    this.#color = isTinted ? packColor(this.strokePaint) | 0 : 0;
    this.#isSimple = isTinted && count <= (line.smooth ? 2 : MOST_STEPS + 1);
    this.#isBar = isTinted && count === 2 && isWhole && isUnfitted && !(hasArrow || line.closed);
    this.#reach = Math.max(
      hasArrow ? headLengthFor(this.#thickness) * HEAD_SPREAD : 0,
      (this.#thickness * (line.join === 'miter' ? MITER_LIMIT : Math.SQRT2)) / 2,
    );
    this.margin = line.fixedWidth ? this.margin || 8 * this.#reach : this.#reach;
  }

  /** From its points to the space of the stroke, by way of any size and anchor that the node has been given. */
  #fit(): Matrix {
    const { left, top, width, height } = boxOf(this.#node, box);
    const border = this.#border;
    const across = this.width - border > THINNEST ? (width - border) / (this.width - border) : 1;
    const down = this.height - border > THINNEST ? (height - border) / (this.height - border) : 1;
    placing.a = across * this.#scaleX;
    placing.d = down * this.#scaleY;
    placing.x = (left + width / 2 - across * (0.5 - this.pivotX) * this.width) * this.#scaleX;
    placing.y = (top + height / 2 - down * (0.5 - this.pivotY) * this.height) * this.#scaleY;
    return placing;
  }

  #rescale({ a, b, c, d }: Matrix): void {
    const scaleX = lengthOf(a, b);
    const scaleY = lengthOf(c, d);
    if (!(Math.abs(scaleX / this.#scaleX - 1) + Math.abs(scaleY / this.#scaleY - 1) > 1e-9)) return;
    if (!(scaleX * scaleY > 0)) return;
    this.#scaleX = scaleX;
    this.#scaleY = scaleY;
    tracing.forget(this);
    this.#raster?.invalidate();
  }

  #drawBar(pen: Pen): void {
    const points = this.#points;
    if (this.#raster) this.#dropRaster();
    bar.startX = points[0];
    bar.startY = points[1];
    bar.endX = points[2];
    bar.endY = points[3];
    bar.width = this.#thickness;
    bar.cap = this.#line.cap;
    bar.color = multiplyColors(this.#color, packColor(pen.tint));
    bar.draw(pen);
  }

  #drawStroke(pen: Pen): void {
    if (this.#line.fixedWidth) this.#enterStageUnits(pen);
    if (this.#isSimple && this.#drawAsShapes(pen)) this.#dropRaster();
    else {
      this.#raster ??= new StrokeRaster(this.#node, this.kind, this);
      this.#raster.drawAround(pen, this.#reach);
    }
  }

  #enterStageUnits(pen: Pen): void {
    const { box } = pen;
    const { matrix } = pen.space;
    pen.dependence |= Dependence.Zoom;
    this.#rescale(stageMatrix(this.#node, onStage));
    matrix.a /= this.#scaleX;
    matrix.b /= this.#scaleX;
    matrix.c /= this.#scaleY;
    matrix.d /= this.#scaleY;
    box.left = box.left * this.#scaleX - this.#thickness / 2;
    box.top = box.top * this.#scaleY - this.#thickness / 2;
    box.width = box.width * this.#scaleX + this.#thickness;
    box.height = box.height * this.#scaleY + this.#thickness;
  }

  /** Returns false, having drawn nothing, if shapes will not do. */
  #drawAsShapes(pen: Pen): boolean {
    const stroke = this.trace();
    const scale = Math.max(scaleAcross(pen), scaleDown(pen));
    const reach = this.#reach;
    box.left = pen.box.left - reach;
    box.top = pen.box.top - reach;
    box.width = pen.box.width + 2 * reach;
    box.height = pen.box.height + 2 * reach;
    const visible = visiblePart(pen, box);
    if (!visible) return true;
    stroke.cut(visible, scale);
    const isOpaque = this.#color >>> 24 === 0 && !showsLayers(pen);
    if (!suitsShapes(stroke, isOpaque, scale)) return false;
    if (this.#masks === NO_MASKS && (this.#line.arrowAtStart || this.#line.arrowAtEnd))
      this.#masks = [new HeadMask(), new HeadMask()];
    pen.tint = multiplyColors(this.#color, packColor(pen.tint));
    drawShapes(pen, stroke, isOpaque, scale, this.#masks);
    return true;
  }

  /** A fixed width grows in the node's units as the scale falls, and its bounds must follow. They do so in large steps. */
  #widenMargin(): void {
    const needed = this.#reach / Math.min(this.#scaleX, this.#scaleY);
    if (needed <= this.margin && 64 * needed >= this.margin) return;
    this.#node.touch();
    this.margin = 8 * needed;
  }

  #offerToTable(link: Link): void {
    const node = this.#node;
    const isAlone = node.group === null && isUnmoved(node);
    if (!isAlone || node.flags & (Flag.Moved | Flag.FlipX | Flag.FlipY) || link.ends.includes(null)) return;
    if (this.#thickness === 0) return;
    style.width = this.#thickness;
    style.cap = this.#line.cap;
    style.color = multiplyColors(this.#color, packColor(node.tint));
    style.leastScale = this.#line.fixedWidth ? this.#reach / this.margin : 0;
    link.enterTable(style);
  }

  #dropRaster(): void {
    this.#raster?.release();
    this.#raster = null;
  }

  #dropMasks(): void {
    for (const mask of this.#masks) mask.release();
    this.#masks = NO_MASKS;
  }
}

function measure(points: readonly number[]): void {
  bounds.clear();
  for (let i = 0; i < points.length; i += 2) {
    bounds.left = Math.min(bounds.left, points[i]);
    bounds.right = Math.max(bounds.right, points[i]);
    bounds.top = Math.min(bounds.top, points[i + 1]);
    bounds.bottom = Math.max(bounds.bottom, points[i + 1]);
  }
}
